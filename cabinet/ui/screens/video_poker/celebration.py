"""Wins that build by size: a few coins, then a fountain and a banner, then a royal's sunburst."""

from functools import lru_cache
from math import cos

from cabinet.ui import motion, playing_cards, svg, theme, widgets
from cabinet.ui.art import Art
from cabinet.ui.frame import Frame
from cabinet.ui.geometry import Box
from cabinet.ui.screens.video_poker.layout import layout_of
from cabinet.ui.screens.video_poker.plot import Cheer

FIGURE = theme.FIGURE.sized(124)
_COINS = {Cheer.MEDIUM: 12, Cheer.BIG: 26, Cheer.ROYAL: 40}
_SHADES = {Cheer.BIG: 0.6, Cheer.ROYAL: 0.86}
_FLIGHT_MS = 1050
_FADE_MS = 300
_GOLDEN = 0.618034  # Its multiples scatter evenly, with no pattern to see.

_COIN = Art.centred(
    76,
    76,
    svg.circle(0, 0, 36, theme.BRASS, stroke="#5a3606"),
    svg.circle(0, 0, 28, svg.linear("#ffe98a", "#e09a18"), stroke="#9a6410"),
    playing_cards.suit_shape("s", 34, "#a86c10"),
)
_BEAM = svg.radial(0, 0, 318, "#ffe070", (0.55, "#ffb030b0"), "#ff902000", squash=0.62)
_RAYS = Art.centred(640, 400, svg.rays(0, 0, 400, 22, _BEAM))


def draw(frame: Frame, size: Cheer, title: str, figure: str, ms: float, left_ms: float) -> None:
    """Over the paytable and under the cards, `ms` after the reveal and `left_ms` from the end."""
    layout = layout_of(frame)
    x, y = frame.stage.cx, layout.paytable.cy
    alpha = min(1, ms / 150, left_ms / _FADE_MS)
    if size >= Cheer.BIG:
        frame.fill(frame.bounds, (10, 2, 40), alpha=_SHADES[size] * alpha)
    if size == Cheer.ROYAL:
        # It swells, because turning it would cost the software renderer 50 ms a frame.
        swell = motion.pulse(ms, 800)
        reach = motion.mix(2.7, 3.2, swell)
        frame.draw(
            _RAYS, x, y, sx=reach, sy=reach, alpha=alpha * motion.mix(0.7, 1, swell), glow=True
        )
    _throw_coins(frame, size, layout.cards, ms, left_ms)
    if size >= Cheer.BIG:
        grown = motion.overshoot(motion.progress(ms, 0, 380))
        with frame.group(x, y, sx=grown, sy=grown, alpha=alpha):
            frame.draw(_banner(size == Cheer.ROYAL))
            frame.text(title, theme.TITLE.sized(104), Box.around(0, -54, 740, 116))
            widgets.number(frame, figure, FIGURE, Box.around(0, 58, 590, 140))


def _throw_coins(
    frame: Frame, size: Cheer, cards: tuple[Box, ...], ms: float, left_ms: float
) -> None:
    """From behind the cards. None sets off that could not land in time."""
    first, last = cards[0], cards[-1]
    for number in range(_COINS.get(size, 0)):
        across, chance = number * _GOLDEN % 1, number * 0.7549 % 1
        flown_ms = ms - number * (30 if size == Cheer.MEDIUM else _FLIGHT_MS / _COINS[size])
        flight = flown_ms % _FLIGHT_MS / _FLIGHT_MS
        if flown_ms < 0 or (1 - flight) * _FLIGHT_MS > left_ms:
            continue
        x = motion.mix(first.cx, last.cx, across) + (across + chance - 1) * 330 * flight
        rise = (0.3 + 0.09 * size + 0.3 * chance) * first.cy
        y = first.cy - 4 * rise * flight * (1 - flight)
        spin = max(0.12, abs(cos(flown_ms / 110 + number)))
        frame.draw(_COIN, x, y, sx=spin, alpha=min(1, 6 * motion.arch(flight)))


@lru_cache(maxsize=2)
def _banner(royal: bool) -> Art:
    face = Box.around(0, 0, 840, 290)
    cloth = ("#8b2fd6", "#2c0a5e") if royal else ("#d81e38", "#5c0716")
    tail = svg.path("M400-96H508L470 0L508 96H400Z", cloth[1], stroke=theme.BRASS, width=6)
    studs = (
        svg.circle(x, y, 5, "#fff6c8", stroke="#ffd75e66", width=6)
        for x in range(-380, 381, 40)
        for y in (-124, 124)
    )
    suits = (
        playing_cards.suit_shape(suit, 44, theme.BRASS, x, 58)
        for suit, x in zip("shdc", (-376, -326, 326, 376), strict=True)
    )
    return Art.centred(
        1030,
        330,
        tail,
        svg.group(tail, angle=180),
        svg.shadow(face, radius=34, spread=16),
        widgets.bezel(face, svg.radial(0, -40, 520, *cloth, squash=0.6), radius=34, rim=9),
        *studs,
        *(suits if royal else ()),
    )
