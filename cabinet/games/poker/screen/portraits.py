"""The faces of Poker TRACS's agents: an owl, a robot and a fox."""

from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import styles

_LINE = "#1a100a"


def _both(*elements: str) -> str:
    """The right half of a face, and its mirror image."""
    half = "".join(elements)
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


def _medal(ground: svg.Paint, *elements: str) -> Art:
    return Art.centred(
        124, 124, svg.circle(0, 0, 56, ground, stroke=styles.BRASS, width=6), *elements
    )


_OWL = _medal(
    svg.linear("#5a4a9c", "#241a52"),
    svg.path(
        "M-36-42L-16-30Q0-35 16-30L36-42Q44-10 39 14Q32 46 0 48Q-32 46-39 14Q-44-10-36-42Z",
        svg.linear("#a8703a", "#5e3616"),
        stroke=_LINE,
    ),
    _both(
        svg.circle(17, -2, 19, "#fbecc8", stroke=_LINE, width=1.5),
        svg.circle(17, -2, 11, "#ffb21e"),
        svg.circle(17, -1, 6, _LINE),
        svg.path("M5-5A12 12 0 0 1 29-5Z", "#7a4a20", stroke=_LINE, width=1.5),
        svg.path("M4 33l6 5l6-5M17 26l5 4l5-5", "", stroke="#fbecc8"),
    ),
    svg.path("M0 6L7 13L0 28L-7 13Z", "#ffb21e", stroke=_LINE, width=1.5),
)
_ROBOT = _medal(
    svg.linear("#1f8ca0", "#0a3644"),
    svg.path("M0-28V-42", "", stroke="#dfe6ea", width=4),
    svg.circle(0, -43, 6, "#ff5040", stroke=_LINE, width=1.5),
    _both(svg.rect(Box(30, -8, 13, 24), "#f0b030", radius=4, stroke=_LINE, width=1.5)),
    svg.rect(Box(-34, -29, 68, 67), svg.linear("#f4f8fa", "#8c9aa4"), radius=14, stroke=_LINE),
    svg.rect(Box(-27, -17, 54, 25), "#10202a", radius=12),
    svg.rect(Box(-18, 17, 36, 12), "#10202a", radius=4),
    _both(
        svg.circle(13, -4.5, 7, "#5ff5ff"), svg.path("M3.5 18v10M11 18v10", "", stroke="#c8d2d8")
    ),
)
_FOX = _medal(
    svg.linear("#a01c28", "#40060e"),
    _both(
        svg.path("M8-24L37-48Q44-26 35-6Z", "#f07818", stroke=_LINE),
        svg.path("M20-24L34-38Q37-26 32-16Z", _LINE),
    ),
    svg.path(
        "M0-28Q26-28 35-8L47 12Q22 26 8 43Q0 49-8 43Q-22 26-47 12L-35-8Q-26-28 0-28Z",
        svg.linear("#ff9a2e", "#e2620e"),
        stroke=_LINE,
    ),
    _both(
        svg.path("M44 12Q22 25 7 42L0 44Q4 10 44 12Z", "#fff6e6"),
        svg.path("M9 3Q16-8 29-7Q24 5 9 3Z", "#fff36a", stroke=_LINE),
        svg.circle(18, -2, 3.5, _LINE),
        svg.path("M8-6L28-15", "", stroke=_LINE, width=3),
    ),
    svg.path("M-7 35H7L0 44Z", _LINE, stroke=_LINE, width=4),
)
PORTRAITS = {"Hoot": _OWL, "Cog": _ROBOT, "Blaze": _FOX}
