"""What a page may show besides its rows."""

from math import ceil, floor, log10

from msgspec.structs import replace

from cabinet.front.view import Chart, Dial, Gauges, Pattern, Replay, Scene
from cabinet.model import money
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Style
from cabinet.ui.engine.frame import WHITE, Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.screens import game_screen
from cabinet.ui.screens.menu import look
from cabinet.ui.widgets import console

CELL = Style("bold", 96)
_PERCENT = Style("bold", 50)
_GAUGE_SPAN = 20  # The points of return below the limit that a gauge shows.
_GRID_LINES = 4
_PLAIN = {"white": WHITE, "red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}
_SPOT = Art.centred(
    130,
    130,
    svg.circle(0, 0, 58, "#ffffff30", stroke="#ffffff", width=6),
    svg.path("M-24 0H24M0 -24V24", "", stroke="#ffffff", width=6),
)


def dial(frame: Frame, shown: Dial, area: Box) -> None:
    look.panel(frame, area)
    fixed = [len(wheel) == 1 for wheel in shown.wheels]
    width: float = 136 if len(shown.cells) <= 8 and not frame.portrait else 112
    if any(fixed):  # A figure or a date is seen whole.
        units = sum(0.4 if each else 1 for each in fixed)
        width, first, count = min(width, (area.w - 40) // units), 0, len(fixed)
    else:
        count = min(len(shown.cells), int((area.w - 60) // width))
        first = max(0, min(shown.cursor - count + 2, len(shown.cells) - count))
    places = range(first, first + count)
    widths = [0.4 * width if fixed[at] else width for at in places]
    x, style = area.cx - sum(widths) / 2, CELL.sized(min(CELL.size, width))
    for at, cell_w in zip(places, widths, strict=True):
        box, here = Box(x + 5, area.cy - 85, cell_w - 10, 170), at == shown.cursor
        if not fixed[at]:
            look.panel(frame, box, look.GOLD if here else look.WELL)
            frame.target(box, f"cell-{at}")
        if here:
            look.sheen(frame, box.inset(8, 2))
            for action, side in (("plus", -1), ("minus", 1)):
                key = Box.around(box.cx, box.cy + side * 160, 140, 130)
                frame.draw(look.ARROW, key.cx, key.cy, zoom=2, angle=90 * side, tint=look.GOLD)
                frame.target(key, action)
        room = Box.around(box.cx, box.cy, width - 14, 120)
        frame.text(shown.cells[at].strip(), style, room, tint=look.INK if here else look.WORDS)
        x += cell_w


def gauges(frame: Frame, shown: Gauges, area: Box) -> None:
    look.panel(frame, area)
    inner = area.inset(30, 14)
    look.line(
        frame, shown.caption, look.CAPTION, Box(inner.x, inner.y, inner.w, 50), "left", look.ASIDE
    )
    limit = Box(inner.x, inner.bottom - 50, inner.w, 50)
    over = any(gauge.over for gauge in shown.gauges)
    words = f"{'Over the limit of' if over else 'The limit is'} {shown.limit_percent:g}%"
    words = "Working it out..." if shown.stale else words
    look.line(frame, words, look.SMALL, limit, "left", look.RED if over else look.ASIDE)
    pitch = min(140, (inner.h - 110) / max(1, len(shown.gauges)))
    for at, gauge in enumerate(shown.gauges):
        top, tint = inner.y + 60 + at * pitch, look.RED if gauge.over else look.GREEN
        look.line(
            frame, gauge.label, look.SMALL, Box(inner.x, top, inner.w - 210, 64), "left", look.WORDS
        )
        figure = Box(inner.right - 200, top, 200, 64)
        look.line(frame, f"{gauge.percent:.2f}%", _PERCENT, figure, "right", tint)
        track = Box(inner.x, top + 68, inner.w, 16)
        share = 0.9 * (1 + (gauge.percent - shown.limit_percent) / _GAUGE_SPAN)
        frame.fill(track, look.WELL)
        frame.fill(replace(track, w=track.w * min(1, max(0.01, share))), tint)
        frame.fill(Box(track.x + 0.9 * track.w - 2, track.y - 5, 4, 26), look.WORDS)


def chart(frame: Frame, shown: Chart, area: Box, currency: str) -> None:
    look.panel(frame, area)
    top = Box(area.x + 30, area.y + 16, area.w - 60, 60)
    look.line(frame, shown.caption, _PERCENT, replace(top, w=top.w - 300), "left", look.WORDS)
    for name, tint, x in (("In", look.GREEN, top.right - 250), ("Out", look.RED, top.right - 120)):
        frame.draw(look.DISC, x + 14, top.cy, sx=0.8, sy=0.8, tint=tint)
        look.line(frame, name, look.SMALL, Box(x + 38, top.y, 90, top.h), "left", look.ASIDE)
    plot = Box(area.x + 160, area.y + 120, area.w - 190, area.h - 190)
    step = _round_step(max(max(bar.cents_in, bar.cents_out) for bar in shown.bars) / _GRID_LINES)
    pitch = plot.w / len(shown.bars)
    marked = Box(plot.x + shown.marked * pitch, plot.y - 16, pitch, plot.h + 72)
    look.panel(frame, marked, look.RULE)
    for number in range(_GRID_LINES + 1):
        y = plot.bottom - plot.h * number / _GRID_LINES
        frame.fill(Box(plot.x, y - 1, plot.w, 2.5), look.RULE if number else look.ASIDE)
        amount = money(step * number, currency).removesuffix(".00")
        look.line(frame, amount, look.SMALL, Box(area.x + 14, y - 25, 130, 50), "right", look.ASIDE)
    for at, bar in enumerate(shown.bars):
        x = plot.x + at * pitch
        for cents, tint, left in (
            (bar.cents_in, look.GREEN, 0.14),
            (bar.cents_out, look.RED, 0.52),
        ):
            height = plot.h * cents / (step * _GRID_LINES)
            column = Box(x + left * pitch, plot.bottom - height, 0.34 * pitch, height)
            if height * frame.scale >= 1:
                frame.fill(look.snapped(frame, column), tint)
                look.sheen(frame, look.snapped(frame, column))
        tint = look.GOLD if at == shown.marked else look.ASIDE
        look.line(frame, bar.label, look.SMALL, Box(x, plot.bottom + 6, pitch, 50), "centre", tint)


def replay(frame: Frame, scene: Scene, shown: Replay, area: Box) -> None:
    """The game's own screen, shrunk. Its art is the very art that play uses."""
    look.panel(frame, area)
    play = console.play_bounds(frame)
    room = Box(area.x, area.y, area.w, area.h - 76).inset(14)
    shrink = min(room.w / play.w, room.h / play.h)
    window = Box.around(room.cx, room.cy, play.w * shrink, play.h * shrink)
    frame.fill(window.inset(-4), look.WELL)
    caption = Box(room.x, area.bottom - 80, room.w, 66)
    look.line(frame, shown.caption, look.BODY, caption, "centre", look.GOLD)
    if shown.table:
        view = replace(scene.view, game=shown.game, table=shown.table, offers=(), keys=())
        view = replace(view, currency=shown.currency or view.currency)
        kept = frame.now_ms, frame.next_ms, frame.actions
        frame.now_ms, frame.actions = 0, frozenset()
        x, y = window.x - play.x * shrink, window.y - play.y * shrink
        with frame.group(x, y, sx=shrink, sy=shrink, clip=window):
            game_screen(shown.game).draw(frame, Scene(view=view, credit=0), shown.table)
        frame.now_ms, frame.next_ms, frame.actions = kept


def spots(frame: Frame, shown: Pattern, area: Box) -> None:
    look.panel(frame, area)
    inner = area.inset(90)
    for number, touched in enumerate(shown.touched):
        x, y = inner.x + inner.w * (number % 3) / 2, inner.y + inner.h * (number // 3) / 2
        frame.draw(_SPOT, x, y, tint=look.GREEN if touched else look.GOLD)
        frame.target(Box.around(x, y, 160, 160), f"spot-{number}")


def test_card(frame: Frame, name: str) -> None:
    screen = frame.bounds
    frame.fill(screen, _PLAIN.get(name, (0, 0, 0)))
    if name == "bars":
        for at in range(8):
            colour = (255 * (at % 4 < 2), 255 * (at < 4), 255 * (at % 2 == 0))
            frame.fill(Box(screen.x + screen.w * at / 8, screen.y, screen.w, screen.h), colour)
        for at in range(16):
            shade = Box(screen.x + screen.w * at / 16, screen.cy + 100, screen.w, screen.h)
            frame.fill(shade, (17 * at,) * 3)
    elif name == "grid":
        across, down = round(screen.w / 120), round(screen.h / 120)
        for at in range(across + 1):
            frame.fill(Box(screen.x + (screen.w - 3) * at / across, screen.y, 3, screen.h), WHITE)
        for at in range(down + 1):
            frame.fill(Box(screen.x, screen.y + (screen.h - 3) * at / down, screen.w, 3), WHITE)


def _round_step(cents: float) -> int:
    """The least of 1, 2 or 5 times a power of ten that is no smaller, from one whole unit up."""
    cents = max(100, ceil(cents))
    power: int = 10 ** floor(log10(cents))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= cents)
