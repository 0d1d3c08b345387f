"""A notice over the game: what has happened, any amount, and what to do."""

from functools import lru_cache
from math import ceil

from cabinet.front.view import Scene
from cabinet.model import money
from cabinet.ui import chrome, svg, theme, widgets
from cabinet.ui.art import Art, Style
from cabinet.ui.frame import Frame, grey
from cabinet.ui.geometry import Box

_AMOUNT = theme.FIGURE.sized(184)
_WORDS = Style("body", 50, theme.CREAM)
_HEAD_H, _AMOUNT_H, _MARGIN = 136, 230, 36
_FEW_LINES = 4  # More than this are a list, and read better ranged left.
_LAMP = Art.centred(
    80,
    80,
    svg.circle(0, 0, 38, theme.BRASS, stroke="#2a1604"),
    svg.circle(
        0, 0, 30, svg.radial(-8, -10, 44, "#ffffff", "#ffd24a", "#d9780a"), stroke="#2a1604"
    ),
)
_WARNING = Art.centred(
    110,
    100,
    svg.path("M0-42L48 42H-48Z", "#ffd21f", stroke="#2a1604", width=6),
    svg.path("M-6-14H6L3.5 17H-3.5Z", "#2a1604"),
    svg.circle(0, 28, 5.5, "#2a1604"),
)


def draw(frame: Frame, scene: Scene) -> None:
    notice = scene.view.notice
    assert notice
    area = chrome.play_area(frame).inset(24)
    amount_h = 0 if notice.cents is None else _AMOUNT_H
    listed = len(notice.lines) > _FEW_LINES
    width = area.w if frame.portrait or listed else 1500
    rows = sum(ceil((len(line) + 1) * _WORDS.size * 0.52 / width) for line in notice.lines)
    words_h = rows * _WORDS.size * 1.3 + 2 * _MARGIN
    panel = Box.around(area.cx, area.cy, width, min(area.h, _HEAD_H + amount_h + words_h))
    frame.put(_panel(panel, notice.alarm, bool(amount_h)))

    title = Box.around(panel.cx, panel.y + 6 + _HEAD_H / 2, panel.w - 320, _HEAD_H - 30)
    frame.text(notice.title, theme.TITLE, title)
    # Only the two small signals blink, in turn, each less than once a second.
    for side, x in enumerate((panel.x + 90, panel.right - 90)):
        light = 1 if frame.beat(800) % 2 == side else 0.45
        frame.draw(_WARNING if notice.alarm else _LAMP, x, title.cy, tint=grey(light))

    if notice.cents is not None:
        figure = money(notice.cents, scene.view.currency)
        widgets.number(frame, figure, _AMOUNT, _amount_window(panel).inset(30, 0))
    top = panel.y + _HEAD_H + amount_h
    words = Box(panel.x, top, panel.w, panel.bottom - top).inset(_MARGIN + 8, _MARGIN - 10)
    text = "\n".join(f"•  {line}" if listed else line for line in notice.lines)
    frame.text(text, _WORDS, words, align="left" if listed else "centre", wrap=True)


def _amount_window(panel: Box) -> Box:
    return Box.around(panel.cx, panel.y + _HEAD_H + 130, 900, _AMOUNT_H - 24)


@lru_cache(maxsize=8)
def _panel(box: Box, alarm: bool, has_amount: bool) -> Art:
    head = Box(box.x + 9, box.y + 9, box.w - 18, _HEAD_H - 9)
    cloth = svg.linear("#e0262e", "#7c0a16") if alarm else svg.linear("#1fa05a", "#0a4a2a")
    return Art.over(
        box.inset(-20),
        svg.shadow(box, radius=26, spread=18),
        widgets.bezel(box, svg.linear("#1d1826", "#0b0910"), radius=26, rim=8),
        svg.rect(head, cloth, radius=17),
        svg.rect(Box(head.x, head.bottom - 12, head.w, 12), theme.BRASS),
        widgets.bezel(_amount_window(box)) if has_amount else "",
    )
