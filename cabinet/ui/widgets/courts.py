"""The twelve court figures, each assembled from the drawings of the theme.

A drawing uses stand-in colours for cloth, hair and skin, which each figure replaces with its own.
"""

from cabinet import theme
from cabinet.ui.engine import svg

_STAND_INS = ("#c8202f", "#1f4fa8", "#b9772b", "#f8d5b0")
_CLOTH = {
    "h": ("#c8202f", "#1f4fa8"),
    "d": ("#e2541b", "#8c1538"),
    "s": ("#2148a0", "#b01c30"),
    "c": ("#1b7a4b", "#4b2a86"),
}
_ROBES = {"K": "mantle", "Q": "gown", "J": "doublet"}
_WHITE, _BLOND, _AUBURN, _BROWN, _DARK = "#ece9e4", "#f0c75a", "#c2591f", "#96602e", "#574650"
_FAIR, _OLIVE, _DEEP = "#fadcbc", "#eec091", "#c98f5f"
_LEFT, _RIGHT = 1, -1

# The parts of the head, what is held, hair, skin, and which way the figure looks.
_FIGURES = {
    "Kh": ("face beard crown-points", "sword", _BLOND, _FAIR, _LEFT),
    "Kd": ("face beard crown-arched", "axe", _AUBURN, _FAIR, _RIGHT),
    "Ks": ("face beard crown-points", "sword", _WHITE, _OLIVE, _RIGHT),
    "Kc": ("face beard crown-arched", "sceptre", _WHITE, _DEEP, _LEFT),
    "Qh": ("face tresses coronet", "rose", _BLOND, _FAIR, _LEFT),
    "Qd": ("face tresses tiara", "tulip", _DARK, _DEEP, _LEFT),
    "Qs": ("face tresses coronet", "sceptre", _DARK, _OLIVE, _RIGHT),
    "Qc": ("face tresses tiara", "fan", _AUBURN, _FAIR, _RIGHT),
    "Jh": ("profile bob cap", "laurel", _BROWN, _FAIR, _LEFT),
    "Jd": ("face bob hat", "sword", _BLOND, _OLIVE, _LEFT),
    "Js": ("profile bob hat", "pennant", _BLOND, _FAIR, _RIGHT),
    "Jc": ("face bob cap", "axe", _DARK, _DEEP, _RIGHT),
}


def _elements(source: str) -> str:
    return source[source.index(">") + 1 : source.rindex("</svg>")]


# Read at import, so that no frame waits for the disk.
DRAWINGS = {file.stem: _elements(file.read_text()) for file in theme.folder("cards").glob("*.svg")}


def figure(card: str) -> str:
    """The upper half of a court card as SVG, standing on y = 0."""
    head, held, hair, skin, facing = _FIGURES[card]
    features = "".join(DRAWINGS[part] for part in head.split())
    half = (
        DRAWINGS[_ROBES[card[0]]]
        + f'<g transform="translate(1 -110) scale({facing} 1)">{features}</g>'
        + svg.group(DRAWINGS[held], DRAWINGS["hand"], x=83, y=-38)
    )
    for stand_in, colour in zip(_STAND_INS, (*_CLOTH[card[1]], hair, skin), strict=True):
        half = half.replace(stand_in, colour)
    return half
