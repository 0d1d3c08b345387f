"""A page of the operator's menu: a title, rows of labels and values, and a note."""

from math import ceil

from cabinet.front.view import Row, Scene
from cabinet.ui import chrome, svg, theme
from cabinet.ui.art import Layer, Style
from cabinet.ui.frame import Frame
from cabinet.ui.geometry import BLEED, Box

_TITLE = Style("bold", 66, theme.CREAM)
_WORDS = Style("body", 44)
_ASIDE = Style("body", 38, "#a9b8cc")
_HEAD_H, _NOTE_H, _MARGIN = 116, 124, 48
_ROW_H, _LEAST_ROW_H = 72, 56
_LABEL, _VALUE, _INK = (232, 238, 246), (255, 215, 110), (20, 24, 34)
_SELECTED, _STRIPE = (255, 208, 84), (30, 40, 56)


def draw(frame: Frame, scene: Scene) -> None:
    page, area = scene.view.page, chrome.page_area(frame).inset(_MARGIN, 0)
    assert page
    frame.backdrop(_LAYERS)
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
    """The label and the value share the width by their lengths, so that they shrink alike."""
    share = (len(row.label) + 1) / (len(row.label) + len(row.value) + 2)
    label = Box(box.x, box.y, (box.w - 30) * share, box.h)
    value = Box(label.right + 30, box.y, box.w - label.w - 30, box.h)
    frame.text(row.label, _WORDS, label, align="left", wrap=True, tint=_INK if selected else _LABEL)
    frame.text(
        row.value, _WORDS, value, align="right", wrap=True, tint=_INK if selected else _VALUE
    )


_LAYERS: tuple[Layer, ...] = (
    svg.rect(BLEED, "#131a26"),
    svg.rect(Box(BLEED.x, BLEED.y, BLEED.w, _HEAD_H - BLEED.y), "#223047"),
    svg.rect(Box(BLEED.x, _HEAD_H - 5, BLEED.w, 5), theme.BRASS),
)
