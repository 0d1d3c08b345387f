"""A page of the operator's menu: a heading, rows and perhaps a figure, and a note."""

from cabinet.front.view import (
    Chart,
    Dial,
    Gauges,
    Page,
    Paragraphs,
    Pattern,
    Progress,
    Replay,
    Scene,
)
from cabinet.name_characters import letters_wide
from cabinet.theme import rgb
from cabinet.translation import tr
from cabinet.ui.engine.art import Style
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.screens.menu import figures, look, rows
from cabinet.ui.widgets import console, parts

_TITLE = Style("bold", 62)
_TRAIL = Style("narrow", 34)
_NOTE = Style("body", 36)
_HEAD_H, _MARGIN, _GAP = 128, 36, 20
_NOTE_H = {False: 104, True: 190}
_MESSAGE_GROUNDS = {"good": "@menu.good-message", "bad": "@menu.bad-message"}


def draw(frame: Frame, scene: Scene) -> None:
    page, area = scene.view.page, console.page_area(frame).inset(_MARGIN, 0)
    assert page
    if isinstance(page.figure, Pattern) and not page.figure.touched:
        figures.test_card(frame, page.figure.name)
    else:
        # The heading keeps to the top of any screen, as the keys do to its foot.
        screen, note_h = frame.bounds, _NOTE_H[frame.portrait]
        top, foot = screen.y + _HEAD_H + _GAP, area.bottom + screen.bottom - frame.stage.h
        frame.fill(screen, rgb("@menu.ground"))
        _heading(frame, scene, page, Box(area.x, screen.y, area.w, _HEAD_H))
        _body(frame, scene, page, Box(area.x, top, area.w, foot - top - note_h - 16))
        _note(frame, page, Box(area.x, foot - note_h - 8, area.w, note_h))
    console.draw_keys(frame, scene)


def _heading(frame: Frame, scene: Scene, page: Page, box: Box) -> None:
    band = Box(frame.bounds.x, box.y, frame.bounds.w, box.h)
    frame.fill(band, rgb("@menu.panel"))
    look.sheen(frame, band.inset(-60, 0))
    frame.fill(Box(band.x, band.bottom - 4, band.w, 4), rgb(look.ACCENT))
    words = Box(box.x + 20, box.y + 10, box.w - 230, 40)
    trail = "  /  ".join(page.trail[1:][-3:] or page.trail) or scene.view.name
    look.line(frame, trail, _TRAIL, words, look.ACCENT)
    look.line(frame, page.title, _TITLE, Box(words.x, box.y + 46, words.w, 70), look.WORDS)
    leave = Box(box.right - 170, box.y + 26, 170, 72)
    parts.button(frame, leave, tr("Exit"), "resume", look="quiet")


def _body(frame: Frame, scene: Scene, page: Page, body: Box) -> None:
    match page.figure:
        case Dial() as dial:
            figures.dial(frame, dial, body)
        case Pattern() as pattern:
            figures.spots(frame, pattern, body)
        case Gauges() as gauges:
            listed, drawn = _split(frame, body, 1230, 940)
            rows.draw(frame, page, listed)
            figures.gauges(frame, gauges, drawn)
        case Chart() as chart:
            listed, drawn = _split(frame, body, 560, 820)
            rows.draw(frame, page, listed, least_h=48)
            figures.chart(frame, chart, drawn, scene.view.amounts)
        case Replay() as replay:
            listed, drawn = _split(frame, body, 560, 390)
            rows.draw(frame, page, listed, least_h=52)
            figures.replay(frame, scene, replay, drawn)
        case Paragraphs() as paragraphs if page.rows:
            listed, drawn = _split(frame, body, 1130, 760)
            rows.draw(frame, page, listed)
            figures.paragraphs(frame, paragraphs, drawn)
        case Paragraphs() as paragraphs:
            figures.paragraphs(frame, paragraphs, body)
        case Progress() as progress:
            figures.progress(frame, progress, body)
        case None:
            rows.draw(frame, page, body)


def _split(frame: Frame, body: Box, rows_w: float, rows_h: float) -> tuple[Box, Box]:
    """The rows' part and the figure's: side by side, or in portrait one above the other."""
    x, y, w, h = body.x, body.y, body.w, body.h
    if frame.portrait:
        return Box(x, y, w, rows_h), Box(x, y + rows_h + _GAP, w, h - rows_h - _GAP)
    return Box(x, y, rows_w, h), Box(x + rows_w + _GAP, y, w - rows_w - _GAP, h)


def _note(frame: Frame, page: Page, box: Box) -> None:
    if page.message:
        look.panel(frame, box, _MESSAGE_GROUNDS.get(page.mood, look.RULE))
    words, colour = page.message or page.note, look.WORDS if page.message else look.ASIDE
    room = box.inset(28, 6)
    if letters_wide(words) * _NOTE.size * 0.55 < room.w:
        look.line(frame, words, _NOTE, room, colour)
    else:
        frame.text(words, _NOTE, room, align="left", wrap=True, tint=rgb(colour))
