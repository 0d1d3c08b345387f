"""The colours and lettering that every screen shares."""

from cabinet.ui import svg
from cabinet.ui.art import Style

INK = "#17110f"
CREAM = "#fff4dc"
GOLD = "#ffd75e"
RED = "#d81e2c"

BRASS = svg.linear("#fff3bd", (0.18, "#e9bd55"), (0.5, "#a8731d"), (0.8, "#e2b04a"), "#7a4e10")
GLASS = svg.linear("#020203", "#17131a")  # The dark window of a meter or a chart.

# A tint for `widgets.halo`.
GOLD_LIGHT = (255, 196, 70)

TITLE = Style("slab", 84, "#fffbe0", fade="#f0a51f", outline="#3a1204", shadow=True)
HEADING = Style("narrow", 56, GOLD, shadow=True)
LABEL = Style("narrow", 40, CREAM)
BODY = Style("body", 38, CREAM)
FIGURE = Style("narrow", 76, "#fff2b8", fade="#ffb52b")
