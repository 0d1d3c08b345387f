"""The lit chart: each flush as its three cards, in red and in blue, against each game's pay.

Flushes run across the wide screen and down the tall one.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import inf, prod

from cabinet.games import tracs
from cabinet.games.slot import PICKS, UP_ACTIONS, WHEELS, SlotView
from cabinet.model import Value, money
from cabinet.ui import motion, svg, theme, tracs_cards, widgets
from cabinet.ui.art import Art, Layer, Place, Style, Text
from cabinet.ui.frame import Frame
from cabinet.ui.geometry import Box
from cabinet.ui.screens.slot import payoff
from cabinet.ui.screens.slot.layout import LAYOUTS, Layout

_VALUES = {prod(values): values for values in combinations_with_replacement((1, 2, 3), PICKS)}
_CARDS = {(tracs.colour(card), value): card for card, value in tracs.VALUES.items()}
_FLUSHES = len(tracs.RARENESSES)
_UNLIT = Style("narrow", 38, "#b99a62")
_LIT = Style("narrow", 44, "#2a1002")
_LAMP = ("#fff6c8", "#ffd24a", "#f0a51f")


class Prices(Value, frozen=True):
    currency: str
    coin_cents: int
    antes: tuple[int, ...]
    charts: tuple[tuple[int, ...], ...]

    def written(self, coins: int) -> str:
        return money(coins * self.coin_cents, self.currency)


def prices(table: SlotView, currency: str) -> Prices:
    return Prices(currency, table.coin_cents, table.antes, table.charts)


def flush(rareness: int, colour: str) -> tuple[str, ...]:
    """The three cards of that rareness in a colour."""
    return tuple(_CARDS[colour, value] for value in _VALUES[rareness])


def draw(frame: Frame, currency: str, table: SlotView, result_ms: float) -> None:
    layout = LAYOUTS[frame.portrait]
    frame.put(_lit(layout, prices(table, currency), table.up))
    for up, action in enumerate(UP_ACTIONS):
        frame.target(_game_band(layout, up), action)
    if table.rareness and result_ms >= payoff.START_MS:
        band = _flush_band(layout, tracs.RARENESSES.index(table.rareness))
        flash = motion.pulse(result_ms) if result_ms < inf and table.win > table.stake else 0.3
        frame.fill(band, (255, 120, 30), alpha=0.12 + 0.3 * flash, glow=True)
        frame.draw(_halo(band), band.cx, band.cy, alpha=0.7 + 0.3 * flash, glow=True)


def rehearse(frame: Frame, currency: str, table: SlotView) -> None:
    layout = LAYOUTS[frame.portrait]
    frame.draw(_halo(_flush_band(layout, 0)))
    for up in range(WHEELS):
        frame.put(_lit(layout, prices(table, currency), up))


def layers(layout: Layout, priced: Prices) -> Iterator[Layer]:
    """The chart with no game lit."""
    yield svg.shadow(layout.chart.moved(0, 5), radius=20)
    yield widgets.bezel(layout.chart, radius=20)
    for index in range(0, _FLUSHES, 2):
        yield svg.rect(_flush_band(layout, index), "#ffd9a014")
    inside, first = layout.chart.inset(10), _flush_band(layout, 0)
    if layout.portrait:
        corner = Box(inside.x, inside.y, _game_band(layout, 0).x - inside.x, first.y - inside.y)
        words = "Three of one colour pay"
    else:
        corner = Box(inside.x, inside.y, first.x - inside.x, _game_band(layout, 0).y - inside.y)
        words = "Three of one\ncolour pay"
    yield Text(words, theme.HEADING.sized(44), corner.inset(10, 4))
    for index, rareness in enumerate(tracs.RARENESSES):
        yield from _cards(layout, _flush_band(layout, index), rareness)
    for up in range(WHEELS):
        yield from _pays(layout, priced, up, _UNLIT)


def _halo(band: Box) -> Art:
    return widgets.halo(band.w, band.h, 8)


@cache
def _flush_band(layout: Layout, index: int) -> Box:
    inside = layout.chart.inset(10)
    if layout.portrait:
        return Box(inside.x, inside.y + 96 + 66 * index, inside.w, 66)
    return Box(inside.x + 220 + 162 * index, inside.y, 162, inside.h)


@cache
def _game_band(layout: Layout, up: int) -> Box:
    inside = layout.chart.inset(10)
    if layout.portrait:
        return Box(inside.x + 420 + 150 * up, inside.y, 150, inside.h)
    return Box(inside.x, inside.y + 116 + 40 * up, inside.w, 40)


def _cards(layout: Layout, band: Box, rareness: int) -> Iterator[Place]:
    for row, colour in enumerate("RB"):
        if layout.portrait:
            x, y, zoom = band.x + 112 + 196 * row, band.cy, 0.53
        else:
            x, y, zoom = band.cx, band.y + 30 + 55 * row, 0.46
        for place, card in enumerate(flush(rareness, colour), -1):
            yield Place(tracs_cards.token(card), x + place * 104 * zoom, y, zoom)


def _pays(layout: Layout, priced: Prices, up: int, style: Style) -> Iterator[Text]:
    band, ante = _game_band(layout, up), priced.written(priced.antes[up])
    if layout.portrait:
        yield Text(
            f"{up}-Up\nbet {ante}", style.sized(38), Box(band.x + 6, band.y, band.w - 12, 96)
        )
        style = style.sized(style.size + 8)
    else:
        yield Text(f"{up}-Up", style, Box(band.x + 12, band.y, 70, band.h), "left")
        yield Text(f"bet {ante}", style.sized(32), Box(band.x + 90, band.y, 120, band.h), "right")
    for index, coins in enumerate(priced.charts[up]):
        other = _flush_band(layout, index)
        column, row = (band, other) if layout.portrait else (other, band)
        yield Text(priced.written(coins), style, Box(column.x + 6, row.y, column.w - 12, row.h))


@lru_cache(maxsize=16)
def _lit(layout: Layout, priced: Prices, up: int) -> Art:
    band = _game_band(layout, up)
    lamp = svg.rect(band, svg.linear(*_LAMP, across=layout.portrait), radius=8)
    return Art.over(band, lamp, *_pays(layout, priced, up, _LIT))
