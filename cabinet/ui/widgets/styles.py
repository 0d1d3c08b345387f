"""The gradients and lettering that every screen shares."""

from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Style

BRASS = svg.linear(
    "@brass-highlight",
    (0.18, "@brass"),
    (0.5, "@brass-shade"),
    (0.8, "@brass-reflection"),
    "@brass-foot",
)
GLASS = svg.linear("@glass-top", "@glass-foot")  # The dark window of a meter or a chart.


TITLE = Style("slab", 84, "@title-top", fade="@title-foot", outline="@title-outline", shadow=True)
HEADING = Style("narrow", 56, "@gold", shadow=True)
LABEL = Style("narrow", 40, "@cream")
BODY = Style("body", 38, "@cream")
FIGURE = Style("narrow", 76, "@figure-top", fade="@figure-foot")
