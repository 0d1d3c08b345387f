"""The pictures beside the first page's rows, drawn in white to be tinted."""

from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art


def _drawn(outline: str) -> Art:
    return Art.centred(64, 64, svg.path(outline, "", stroke="#ffffff", width=4.5))


ICONS = {
    "chart": _drawn("M-26 -26V26H26M-13 16V2M2 16V-10M17 16V-22"),
    "recall": _drawn("M-22 -10A24 24 0 1 1 -22 10M-26 -24V-8H-10M0 -12V2L10 8"),
    "log": _drawn("M-20 -27H20V27H-20ZM-10 -13H10M-10 0H10M-10 13H3"),
    "cards": _drawn("M-8 -26H24V20H-8ZM-16 -16H-25V28H8M8 -14L16 -3L8 8L0 -3Z"),
    "sliders": _drawn("M-26 -18H26M-26 0H26M-26 18H26M-12 -25V-11M12 -7V7M-4 11V25"),
    "pulse": _drawn("M-28 2H-14L-6 -22L5 24L13 2H28"),
}
