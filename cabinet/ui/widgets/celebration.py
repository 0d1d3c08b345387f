"""Light, banners and flying coins: every game celebrates in the same way."""

from functools import lru_cache

from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import marquee, parts, styles

AMOUNT = styles.FIGURE.sized(124)
BANNER = Box.around(0, 0, 840, 260)
_COIN_RIM = svg.linear("@brass-highlight", "@win.coin-rim", "@win.coin-shade")
COIN = Art.centred(
    84,
    84,
    svg.circle(0, 0, 39, _COIN_RIM, stroke="@win.coin-outline", width=3),
    svg.circle(0, 0, 30, svg.linear("@win.coin-top", "@win.coin-foot"), stroke="@win.coin-shade"),
    svg.path(svg.star(0, 1, 22, 9, 5), "@cream", stroke="@brass-shade"),
)

_FLIGHT_MS = 1100
_FADE_MS = 200
_GLASS = ("@win.glass", "@win.glass-edge")
_TOP_PRIZE_GLASS = ("@win.top-prize", "@win.top-prize-edge")
_BEAM = ("@win.beam-centre", (0.45, "@win.beam/f0"), "@win.beam-end/50")


def big_win(
    frame: Frame,
    foot: float,
    title: str,
    amount: str,
    ms: float,
    left_ms: float,
    *,
    top_prize: bool,
) -> None:
    """A large win's lit glass, coins and banner, `ms` from their start and `left_ms` from the end.

    The glass fills the screen down to `foot`. While it `covers`, nothing there need be drawn.
    """
    box = _above(frame, foot)
    if covers(ms, left_ms):
        frame.crop_backdrop(top=foot - 4)
    with frame.group(alpha=min(1, ms / _FADE_MS, left_ms / _FADE_MS)):
        frame.put(_glass(box, top_prize))
        marquee.chase(frame, _bulbs(box), fast=True)
        air = Box(box.x, box.y, box.w, box.h + 200)
        coins(frame, air, ms, count=40 if top_prize else 22, length_ms=ms + left_ms)
        size = motion.overshoot(motion.progress(ms, 0, 380))
        with frame.group(box.cx, box.cy, sx=size, sy=size):
            banner(frame, title, amount, top_prize=top_prize)


def covers(ms: float, left_ms: float) -> bool:
    return min(ms, left_ms) >= _FADE_MS


def banner(frame: Frame, title: str, amount: str, *, top_prize: bool = False) -> None:
    """Centred on (0, 0)."""
    frame.draw(_ribbon(top_prize))
    frame.text(title, styles.TITLE.sized(96), Box.around(0, -52, 740, 104))
    parts.number(frame, amount, AMOUNT, Box.around(0, 52, 600, 130))


def coins(frame: Frame, air: Box, ms: float, *, count: int, length_ms: float) -> None:
    """A fountain of `count` coins at a time, from the foot of `air`. All land in `length_ms`."""
    spread_ms = min(_FLIGHT_MS, length_ms - _FLIGHT_MS)
    for index in range(count):
        flights, t = divmod((ms - spread_ms * index / count) / _FLIGHT_MS, 1)
        if flights < 0 or ms + (1 - t) * _FLIGHT_MS > length_ms:
            continue
        # Multiples of irrational numbers scatter evenly, and the same way every time.
        seed = index + count * flights
        aim, lift = seed * 0.618 % 1 - 0.5, 0.55 + 0.45 * (seed * 0.414 % 1)
        x = air.cx + aim * air.w * (0.7 + 0.3 * t)
        y = air.bottom - 4 * t * (1 - t) * lift * air.h
        edge_on = max(0.2, abs((t * 5 + aim) % 2 - 1))
        frame.draw(COIN, x, y, sx=edge_on, alpha=min(1, 12 * t, 12 * (1 - t)))


def preload(frame: Frame, foot: float, titles: tuple[str, ...], currency: str) -> None:
    frame.draw(COIN)
    for title in titles:
        banner(frame, title, parts.FIGURES + currency)
    marquee.preload_bulbs(frame, _bulbs(_above(frame, foot)))
    for top_prize in (False, True):
        big_win(frame, foot, "", "", _FADE_MS, _FADE_MS, top_prize=top_prize)


def _above(frame: Frame, foot: float) -> Box:
    screen = frame.bounds
    return Box(screen.x, screen.y, screen.w, foot - screen.y)


def _bulbs(box: Box) -> Box:
    return box.inset(0, 16)


@lru_cache(maxsize=4)
def _glass(box: Box, top_prize: bool) -> Art:
    reach = max(box.w, box.h) * 0.62
    bright, dark = _TOP_PRIZE_GLASS if top_prize else _GLASS
    beams = svg.radial(box.cx, box.cy, reach, *_BEAM)
    return Art.over(
        box,
        svg.rect(box, svg.radial(box.cx, box.cy, reach, bright, bright, dark)),
        svg.rays(box.cx, box.cy, 2 * reach, 44 if top_prize else 28, beams),
        svg.rect(box.inset(-18, 15), "", stroke="@marquee.board-foot", width=32),
        *marquee.sockets(_bulbs(box)),
        svg.rect(box.inset(-8, 1), "", stroke=styles.BRASS, width=6),
        opaque=True,
    )


@lru_cache(maxsize=2)
def _ribbon(top_prize: bool) -> Art:
    bright, dark = _TOP_PRIZE_GLASS if top_prize else _GLASS
    tail = svg.path("M400-86H508L470 0L508 86H400Z", dark, stroke=styles.BRASS, width=6)
    glass = svg.radial(0, -40, 480, bright, dark, squash=0.5)
    return Art.centred(
        1030,
        300,
        tail,
        svg.group(tail, angle=180),
        svg.shadow(BANNER, radius=34, spread=16),
        parts.bezel(BANNER, glass, radius=34, rim=10),
        *(svg.path(svg.star(x, 54, 34, 14, 5), styles.BRASS) for x in (-352, 352)),
    )
