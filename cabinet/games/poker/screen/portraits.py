"""The faces of Poker TRACS's agents: an owl, a robot and a fox."""

from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import styles

_LINE = "@poker.line"


def _mirrored(*elements: str) -> str:
    """The right half of a face, and its mirror image."""
    half = "".join(elements)
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


def _portrait(ground: svg.Paint, *elements: str) -> Art:
    disc = svg.circle(0, 0, 56, ground, stroke=styles.BRASS, width=6)
    return Art.centred(124, 124, disc, *elements)


_OWL = _portrait(
    svg.linear("@poker.owl-ground-top", "@poker.owl-ground-foot"),
    svg.path(
        "M-36-42L-16-30Q0-35 16-30L36-42Q44-10 39 14Q32 46 0 48Q-32 46-39 14Q-44-10-36-42Z",
        svg.linear("@poker.owl-top", "@poker.owl-foot"),
        stroke=_LINE,
    ),
    _mirrored(
        svg.circle(17, -2, 19, "@poker.owl-face", stroke=_LINE, width=1.5),
        svg.circle(17, -2, 11, "@poker.owl-eyes-and-beak"),
        svg.circle(17, -1, 6, _LINE),
        svg.path("M5-5A12 12 0 0 1 29-5Z", "@poker.owl-eyelids", stroke=_LINE, width=1.5),
        svg.path("M4 33l6 5l6-5M17 26l5 4l5-5", "", stroke="@poker.owl-face"),
    ),
    svg.path("M0 6L7 13L0 28L-7 13Z", "@poker.owl-eyes-and-beak", stroke=_LINE, width=1.5),
)
_METAL = svg.linear("@poker.robot-top", "@poker.robot-foot")
_ROBOT = _portrait(
    svg.linear("@poker.robot-ground-top", "@poker.robot-ground-foot"),
    svg.path("M0-28V-42", "", stroke="@poker.robot-aerial", width=4),
    svg.circle(0, -43, 6, "@poker.robot-lamp", stroke=_LINE, width=1.5),
    _mirrored(
        svg.rect(Box(30, -8, 13, 24), "@poker.robot-ears", radius=4, stroke=_LINE, width=1.5)
    ),
    svg.rect(Box(-34, -29, 68, 67), _METAL, radius=14, stroke=_LINE),
    svg.rect(Box(-27, -17, 54, 25), "@poker.robot-visor", radius=12),
    svg.rect(Box(-18, 17, 36, 12), "@poker.robot-visor", radius=4),
    _mirrored(
        svg.circle(13, -4.5, 7, "@poker.robot-eyes"),
        svg.path("M3.5 18v10M11 18v10", "", stroke="@poker.robot-teeth"),
    ),
)
_FOX = _portrait(
    svg.linear("@poker.fox-ground-top", "@poker.fox-ground-foot"),
    _mirrored(
        svg.path("M8-24L37-48Q44-26 35-6Z", "@poker.fox-ears", stroke=_LINE),
        svg.path("M20-24L34-38Q37-26 32-16Z", _LINE),
    ),
    svg.path(
        "M0-28Q26-28 35-8L47 12Q22 26 8 43Q0 49-8 43Q-22 26-47 12L-35-8Q-26-28 0-28Z",
        svg.linear("@poker.fox-top", "@poker.fox-foot"),
        stroke=_LINE,
    ),
    _mirrored(
        svg.path("M44 12Q22 25 7 42L0 44Q4 10 44 12Z", "@poker.fox-cheeks"),
        svg.path("M9 3Q16-8 29-7Q24 5 9 3Z", "@poker.fox-eyes", stroke=_LINE),
        svg.circle(18, -2, 3.5, _LINE),
        svg.path("M8-6L28-15", "", stroke=_LINE, width=3),
    ),
    svg.path("M-7 35H7L0 44Z", _LINE, stroke=_LINE, width=4),
)
PORTRAITS = (_OWL, _ROBOT, _FOX)  # In the order of AGENTS.
