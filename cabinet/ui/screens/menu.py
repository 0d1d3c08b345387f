"""A page of the operator's menu: a title, rows of labels and values, and a note."""

from math import ceil

from cabinet.front.view import Row, Scene
from cabinet.ui import chrome, theme
from cabinet.ui.art import Style
from cabinet.ui.frame import Frame
from cabinet.ui.geometry import Box

_TITLE = Style("bold", 66, theme.CREAM)
_WORDS = Style("body", 44)
_ASIDE = Style("body", 38, "#a9b8cc")
_HEAD_H, _NOTE_H, _MARGIN, _GAP = 116, 124, 48, 30
_ROW_H, _LEAST_ROW_H = 72, 56
_LABEL, _VALUE, _INK = (232, 238, 246), (255, 215, 110), (20, 24, 34)
_SELECTED, _STRIPE, _GROUND = (255, 208, 84), (32, 43, 61), (19, 26, 38)


def draw(frame: Frame, scene: Scene) -> None:
    page, area = scene.view.page, chrome.page_area(frame).inset(_MARGIN, 0)
    assert page
    screen = frame.bounds
    frame.fill(screen, _GROUND)
    frame.fill(Box(screen.x, screen.y, screen.w, _HEAD_H - screen.y), _STRIPE)
    frame.fill(Box(screen.x, _HEAD_H - 4, screen.w, 4), _SELECTED)
    frame.text(page.title, _TITLE, Box(area.x + 24, 14, area.w - 300, 90), align="left")

    note_h = _NOTE_H * (1 + frame.portrait) if page.note else 0
    note = Box(area.x + 24, area.bottom - note_h, area.w - 48, note_h).inset(0, 12)
    frame.text(page.note, _ASIDE, note, align="left", wrap=True)

    # Rows close up to fit, and then go on to further sheets, which follow the selection.
    body = Box(area.x, _HEAD_H + 20, area.w, area.h - _HEAD_H - 32 - note_h)
    most = int(body.h // _LEAST_ROW_H)
    row_h = min(_ROW_H, body.h // max(1, min(most, len(page.rows))))
    sheet, sheets = (page.selected or 0) // most, ceil(len(page.rows) / most)
    for line, row in enumerate(page.rows[sheet * most : (sheet + 1) * most]):
        box = Box(body.x, body.y + line * row_h, body.w, row_h)
        selected = sheet * most + line == page.selected
        if selected or line % 2 == 0:
            frame.fill(box, _SELECTED if selected else _STRIPE)
        _row(frame, row, box.inset(24, 2), selected)
    if sheets > 1:
        corner = Box(area.right - 244, 14, 220, 90)
        frame.text(f"{sheet + 1} of {sheets}", _ASIDE, corner, align="right")


def _row(frame: Frame, row: Row, box: Box, selected: bool) -> None:
    """Each side gets room by its length: they shrink alike, and short ones are quick to set."""
    letter_w = min(0.7 * _WORDS.size, (box.w - _GAP) / (len(row.label) + len(row.value) + 2))
    label_w, value_w = (letter_w * (len(words) + 1) for words in (row.label, row.value))
    label, value = (
        Box(box.x, box.y, label_w, box.h),
        Box(box.right - value_w, box.y, value_w, box.h),
    )
    frame.text(row.label, _WORDS, label, align="left", wrap=True, tint=_INK if selected else _LABEL)
    frame.text(
        row.value, _WORDS, value, align="right", wrap=True, tint=_INK if selected else _VALUE
    )
