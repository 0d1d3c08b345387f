"""A page's rows. Those that do not fit go on further sheets, which follow the selection."""

from functools import cache
from math import ceil

from cabinet.front.view import Page, Row
from cabinet.name_characters import letters_wide
from cabinet.theme import rgb
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Align, Art, Style
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.screens.menu import look

_MOST_H = {False: 84, True: 104}
_HEADS_H, _PAD, _GAP, _MARK_W = 54, 28, 26, 40
_AVERAGE_EMS = 0.52
_LARGE = look.BODY.sized(54)
_MOODS = {"": look.ACCENT, "good": look.GOOD, "bad": look.BAD, "changed": "@menu.changed"}
_ICON_PATHS = {
    "chart": "M-26 -26V26H26M-13 16V2M2 16V-10M17 16V-22",
    "recall": "M-22 -10A24 24 0 1 1 -22 10M-26 -24V-8H-10M0 -12V2L10 8",
    "log": "M-20 -27H20V27H-20ZM-10 -13H10M-10 0H10M-10 13H3",
    "cards": "M-8 -26H24V20H-8ZM-16 -16H-25V28H8M8 -14L16 -3L8 8L0 -3Z",
    "sliders": "M-26 -18H26M-26 0H26M-26 18H26M-12 -25V-11M12 -7V7M-4 11V25",
    "stick": "M-16 -8H16V20Q16 28 8 28H-8Q-16 28 -16 20ZM-11 -8V-28H11V-8M-4 -21V-17M4 -21V-17",
    "pulse": "M-28 2H-14L-6 -22L5 24L13 2H28",
}


def draw(frame: Frame, page: Page, area: Box, least_h: float = 60) -> None:
    heads_h = _HEADS_H if page.heads else 0
    room_h, count = area.h - heads_h - 20, len(page.rows)
    most = int(room_h // least_h)
    most_h = _MOST_H[frame.portrait] * (2 if any(row.icon for row in page.rows) else 1)
    row_h = min(most_h, room_h // max(1, min(most, count)))
    sheet, sheets = (page.selected or 0) // most, ceil(count / most)
    look.panel(frame, area)
    body = Box(area.x + 10, area.y + heads_h + 10, area.w - (42 if sheets > 1 else 20), room_h)
    mark_w = _MARK_W if any(row.kind for row in page.rows) else 0
    words = Box(body.x + _PAD, 0, body.w - 2 * _PAD - mark_w, 0)
    columns, column_style = _columns(page, words)
    for head, column in zip(page.heads, columns, strict=False):
        room = Box(column.x, area.y + 8, column.w, heads_h - 4)
        align: Align = "left" if column is columns[0] else "right"
        look.line(frame, head, look.CAPTION, room, look.ASIDE, align)
    for place, row in enumerate(page.rows[sheet * most : (sheet + 1) * most]):
        at, box = sheet * most + place, Box(body.x, body.y + place * row_h, body.w, row_h)
        if at == page.selected:
            look.panel(frame, box.inset(0, 1), look.ACCENT)
            look.sheen(frame, box.inset(8, 2))
        elif (place or page.heads) and at - 1 != page.selected:
            frame.fill(Box(box.x + _PAD, box.y - 1, box.w - 2 * _PAD, 2.5), rgb(look.RULE))
        cells = (columns, column_style) if row.more else (_shared(row, words), look.BODY)
        _row(frame, row, box, *cells, at == page.selected)
        frame.target(box, f"row-{at}")
    if sheets > 1:
        track = Box(area.right - 22, body.y + 4, 10, body.h - 8)
        thumb = Box(track.x, track.y + track.h * sheet / sheets, 10, track.h / sheets)
        frame.fill(track, rgb(look.WELL))
        frame.fill(thumb, rgb(look.ASIDE))


def _columns(page: Page, words: Box) -> tuple[list[Box], Style]:
    """Each column has room by its longest entry, and all are lettered at a size that fits."""
    table = [(row.label, row.value, *row.more) for row in page.rows if row.more] + [page.heads]
    letters = [
        max(letters_wide(cells[at]) for cells in table if at < len(cells)) + 2
        for at in range(max(map(len, table)))
    ]
    letter_w = min(0.8 * look.BODY.size, words.w / max(1, sum(letters)))
    columns, right = [], words.right
    for count in reversed(letters[1:]):
        columns.append(Box(right - count * letter_w + _GAP, 0, count * letter_w - _GAP, 0))
        right -= count * letter_w
    style = look.BODY.sized(min(look.BODY.size, round(letter_w / _AVERAGE_EMS)))
    return [Box(words.x, 0, right - words.x, 0), *reversed(columns)], style


def _shared(row: Row, words: Box) -> list[Box]:
    """A label and a value share their row by their lengths, so that they shrink alike."""
    label, value = letters_wide(row.label) + 1, letters_wide(row.value) + 1
    label_w = (words.w - _GAP) * label / (label + value)
    value_w = words.w - _GAP - label_w
    return [Box(words.x, 0, label_w, 0), Box(words.right - value_w, 0, value_w, 0)]


def _row(
    frame: Frame, row: Row, box: Box, columns: list[Box], style: Style, selected: bool
) -> None:
    def ink(colour: str) -> str:
        return "@menu.selected-words" if selected else colour

    label, *rooms = (Box(each.x, box.y, each.w, box.h) for each in columns)
    if row.icon:
        frame.draw(_icon(row.icon), label.x + 32, box.cy, tint=rgb(ink(look.ACCENT)))
        label = Box(label.x + 96, label.y, max(label.w - 96, 320), label.h)
    look.line(frame, row.label, _LARGE if row.icon else style, label, ink(look.WORDS))
    for value, room in zip((row.value, *row.more), rooms, strict=False):
        look.line(frame, value, style, room, ink(_MOODS[row.mood]), "right")
    x, aside = box.right - _PAD - 8, rgb(ink(look.ASIDE))
    if row.kind == "adjust":
        for dx, angle in ((-9, 180), (9, 0)):
            frame.draw(look.ARROW, x + dx, box.cy, sx=0.6, sy=0.7, angle=angle, tint=aside)
    elif row.kind == "open":
        frame.draw(look.CHEVRON, x, box.cy, tint=aside)
    elif row.kind == "do":
        frame.draw(look.DISC, x, box.cy, sx=0.55, sy=0.55, tint=aside)
    if row.mood == "changed":
        frame.draw(look.DISC, box.x + 13, box.cy, sx=0.45, sy=0.45, tint=rgb(ink("@menu.changed")))


@cache
def _icon(name: str) -> Art:
    return Art.centred(64, 64, svg.path(_ICON_PATHS[name], "", stroke="@white", width=4.5))
