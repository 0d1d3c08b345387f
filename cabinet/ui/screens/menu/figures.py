"""What a page may show besides its rows."""

from math import ceil, floor, log10

from msgspec.structs import replace

from cabinet.front.view import Chart, Dial, Gauges, Paragraphs, Pattern, Progress, Replay, Scene
from cabinet.notation.amounts import Amounts
from cabinet.theme import rgb
from cabinet.translation import phrase, tr
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Style
from cabinet.ui.engine.frame import WHITE, Frame, Tint
from cabinet.ui.engine.geometry import Box
from cabinet.ui.screens import draw_still
from cabinet.ui.screens.menu import look
from cabinet.ui.widgets import console

_CELL = Style("bold", 96)
_LARGE = Style("bold", 50)
_GAUGE_SPAN = 20  # The points of return below the limit that a gauge shows.
_GRID_LINES = 4
_SWEEP_STEPS, _SWEEP_STEP_MS = 8, 250
_PLAIN_CARDS = {"white": "rgb", "red": "r", "green": "g", "blue": "b"}
_CROSS = svg.path("M-24 0H24M0 -24V24", "", stroke="@white", width=6)
_SPOT = Art.centred(130, 130, svg.circle(0, 0, 58, "@white/30", stroke="@white", width=6), _CROSS)


def dial(frame: Frame, shown: Dial, area: Box) -> None:
    look.panel(frame, area)
    fixed, accent = [len(alphabet) == 1 for alphabet in shown.alphabets], rgb(look.ACCENT)
    width: float = 136 if len(shown.cells) <= 8 and not frame.portrait else 112
    if any(fixed):  # A number or a date is seen whole.
        units = sum(0.4 if each else 1 for each in fixed)
        width, first, count = min(width, (area.w - 40) // units), 0, len(fixed)
    else:
        count = min(len(shown.cells), int((area.w - 60) // width))
        first = max(0, min(shown.cursor - count + 2, len(shown.cells) - count))
    places = range(first, first + count)
    widths = [0.4 * width if fixed[at] else width for at in places]
    x, style = area.cx - sum(widths) / 2, _CELL.sized(min(_CELL.size, width))
    for at, cell_w in zip(places, widths, strict=True):
        box, here = Box(x + 5, area.cy - 85, cell_w - 10, 170), at == shown.cursor
        if not fixed[at]:
            look.panel(frame, box, look.ACCENT if here else look.WELL)
            frame.target(box, f"cell-{at}")
        if here:
            look.sheen(frame, box.inset(8, 2))
            for action, side in (("plus", -1), ("minus", 1)):
                key = Box.around(box.cx, box.cy + side * 160, 140, 130)
                frame.draw(look.ARROW, key.cx, key.cy, zoom=2, angle=90 * side, tint=accent)
                frame.target(key, action)
        room = Box.around(box.cx, box.cy, width - 14, 120)
        ink = rgb("@menu.selected-words" if here else look.WORDS)
        frame.text(shown.cells[at].strip(), style, room, tint=ink)
        x += cell_w


def paragraphs(frame: Frame, shown: Paragraphs, area: Box) -> None:
    look.panel(frame, area)
    if shown.mood:
        stripe = Box(area.x + 18, area.y + 28, 8, area.h - 56)
        frame.fill(stripe, rgb(look.BAD if shown.mood == "bad" else look.GOOD))
    words, style = "\n\n".join(shown.lines), look.BODY if area.w > area.h * 2 else look.SMALL
    frame.text(words, style, area.inset(48, 24), align="left", wrap=True, tint=rgb(look.WORDS))


def progress(frame: Frame, shown: Progress, area: Box) -> None:
    look.panel(frame, area)
    track = Box.around(area.cx, area.cy + 50, min(1200, area.w - 120), 28)
    look.line(frame, shown.caption, _LARGE, replace(track, y=track.y - 100), look.WORDS, "centre")
    frame.fill(track, rgb(look.WELL))
    if shown.percent is None:
        width, at = track.w / _SWEEP_STEPS, frame.blink_count(_SWEEP_STEP_MS) % _SWEEP_STEPS
        frame.fill(replace(track, x=track.x + at * width, w=width), rgb(look.ACCENT))
    else:
        frame.fill(replace(track, w=track.w * shown.percent / 100), rgb(look.ACCENT))


def gauges(frame: Frame, shown: Gauges, area: Box) -> None:
    look.panel(frame, area)
    inner, over = area.inset(30, 14), any(gauge.over for gauge in shown.gauges)
    look.line(frame, shown.caption, look.CAPTION, replace(inner, h=50), look.ASIDE)
    limit = phrase("Over the limit of {limit:g}%") if over else phrase("The limit is {limit:g}%")
    words = tr("Working it out...") if shown.stale else tr(limit, limit=shown.limit_percent)
    foot = Box(inner.x, inner.bottom - 50, inner.w, 50)
    look.line(frame, words, look.SMALL, foot, look.BAD if over else look.ASIDE)
    pitch = min(140, (inner.h - 110) / max(1, len(shown.gauges)))
    for at, gauge in enumerate(shown.gauges):
        top, colour = inner.y + 60 + at * pitch, look.BAD if gauge.over else look.GOOD
        look.line(frame, gauge.label, look.SMALL, Box(inner.x, top, inner.w - 210, 64), look.WORDS)
        reading = Box(inner.right - 200, top, 200, 64)
        look.line(
            frame, tr("{percent:.2f}%", percent=gauge.percent), _LARGE, reading, colour, "right"
        )
        track = Box(inner.x, top + 68, inner.w, 16)
        share = 0.9 * (1 + (gauge.percent - shown.limit_percent) / _GAUGE_SPAN)
        frame.fill(track, rgb(look.WELL))
        frame.fill(replace(track, w=track.w * min(1, max(0.01, share))), rgb(colour))
        frame.fill(Box(track.x + 0.9 * track.w - 2, track.y - 5, 4, 26), rgb(look.WORDS))


def chart(frame: Frame, shown: Chart, area: Box, amounts: Amounts) -> None:
    look.panel(frame, area)
    top = Box(area.x + 30, area.y + 16, area.w - 60, 60)
    look.line(frame, shown.caption, _LARGE, replace(top, w=top.w - 300), look.WORDS)
    for name, colour, back in ((tr("In"), look.GOOD, 250), (tr("Out"), look.BAD, 120)):
        frame.draw(look.DISC, top.right - back + 14, top.cy, sx=0.8, sy=0.8, tint=rgb(colour))
        look.line(frame, name, look.SMALL, Box(top.right - back + 38, top.y, 90, top.h), look.ASIDE)
    plot = Box(area.x + 160, area.y + 120, area.w - 190, area.h - 190)
    step = _round_step(max(max(bar.cents_in, bar.cents_out) for bar in shown.bars) / _GRID_LINES)
    pitch = plot.w / len(shown.bars)
    marked = Box(plot.x + shown.marked * pitch, plot.y - 16, pitch, plot.h + 72)
    look.panel(frame, marked, look.RULE)
    for number in range(_GRID_LINES + 1):
        y = plot.bottom - plot.h * number / _GRID_LINES
        frame.fill(Box(plot.x, y - 1, plot.w, 2.5), rgb(look.RULE if number else look.ASIDE))
        amount = amounts.money.brief(step * number)
        look.line(frame, amount, look.SMALL, Box(area.x + 14, y - 25, 130, 50), look.ASIDE, "right")
    for at, bar in enumerate(shown.bars):
        x = plot.x + at * pitch
        sides = (bar.cents_in, look.GOOD, 0.14), (bar.cents_out, look.BAD, 0.52)
        for cents, colour, left in sides:
            height = plot.h * cents / (step * _GRID_LINES)
            column = Box(x + left * pitch, plot.bottom - height, 0.34 * pitch, height)
            if height * frame.scale >= 1:
                frame.fill(look.snapped(frame, column), rgb(colour))
                look.sheen(frame, look.snapped(frame, column))
        ink = look.ACCENT if at == shown.marked else look.ASIDE
        look.line(frame, bar.label, look.SMALL, Box(x, plot.bottom + 6, pitch, 50), ink, "centre")


def replay(frame: Frame, scene: Scene, shown: Replay, area: Box) -> None:
    """The game's own screen, shrunk as it is drawn, so that it needs no new art."""
    look.panel(frame, area)
    play = console.play_bounds(frame)
    room = Box(area.x, area.y, area.w, area.h - 76).inset(14)
    shrink = min(room.w / play.w, room.h / play.h)
    window = Box.around(room.cx, room.cy, play.w * shrink, play.h * shrink)
    frame.fill(window.inset(-4), rgb(look.WELL))
    caption = Box(room.x, area.bottom - 80, room.w, 66)
    look.line(frame, shown.caption, look.BODY, caption, look.ACCENT, "centre")
    if shown.table:
        amounts = shown.amounts or scene.view.amounts
        view = replace(
            scene.view, game=shown.game, table=shown.table, amounts=amounts, real_reels=False
        )
        x, y = window.x - play.x * shrink, window.y - play.y * shrink
        with frame.group(x, y, sx=shrink, sy=shrink, clip=window):
            draw_still(frame, view, credit=0)


def spots(frame: Frame, shown: Pattern, area: Box) -> None:
    look.panel(frame, area)
    inner = area.inset(90)
    for number, touched in enumerate(shown.touched):
        x, y = inner.x + inner.w * (number % 3) / 2, inner.y + inner.h * (number // 3) / 2
        frame.draw(_SPOT, x, y, tint=rgb(look.GOOD if touched else look.ACCENT))
        frame.target(Box.around(x, y, 160, 160), f"spot-{number}")


def test_card(frame: Frame, name: str) -> None:
    """It tests the monitor's own primaries, so the theme has no say in it."""
    screen = frame.bounds
    frame.fill(screen, _primaries(_PLAIN_CARDS.get(name, "")))
    if name == "bars":
        for at, lit in enumerate(("rgb", "rg", "gb", "g", "rb", "r", "b", "")):
            frame.fill(screen.moved(screen.w * at / 8, 0), _primaries(lit))
        for at in range(16):
            frame.fill(screen.moved(screen.w * at / 16, screen.h / 2 + 100), (17 * at,) * 3)
    elif name == "grid":
        across, down = round(screen.w / 120), round(screen.h / 120)
        for at in range(across + 1):
            frame.fill(Box(screen.x + (screen.w - 3) * at / across, screen.y, 3, screen.h), WHITE)
        for at in range(down + 1):
            frame.fill(Box(screen.x, screen.y + (screen.h - 3) * at / down, screen.w, 3), WHITE)


def _primaries(lit: str) -> Tint:
    red, green, blue = (255 if primary in lit else 0 for primary in "rgb")
    return red, green, blue


def _round_step(cents: float) -> int:
    """The least of 1, 2 or 5 times a power of ten that is no smaller, from one whole unit up."""
    cents = max(100, ceil(cents))
    power: int = 10 ** floor(log10(cents))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= cents)
