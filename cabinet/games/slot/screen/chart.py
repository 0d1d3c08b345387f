"""The lit chart: each flush as its three cards, in red and in blue, against each game's pay.

Flushes run across the wide screen and down the tall one. A low screen shows only the chosen
game's pays, which leaves the height to the drums.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import inf, prod

from cabinet.games.slot.game import PICKS, SlotView
from cabinet.games.slot.rules import UP_ACTIONS, WHEELS
from cabinet.games.slot.screen import result
from cabinet.games.slot.screen.layout import CARDS_H, PAYS_H, Layout, layout_of
from cabinet.model import Value, money
from cabinet.rules import tracs
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Layer, Place, Style, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import draw_all
from cabinet.ui.widgets import parts, styles, tracs_cards

_VALUES = {prod(values): values for values in combinations_with_replacement((1, 2, 3), PICKS)}
_CARDS = {(tracs.colour(card), value): card for card, value in tracs.VALUES.items()}
_FLUSHES = len(tracs.RARENESSES)
_UNLIT = Style("narrow", 46, "#c9aa70")
_LIT = Style("narrow", 54, "#2a1002")
_WON = Style("narrow", 56, shadow=True)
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
    layout = layout_of(frame)
    frame.put(_lit(layout, prices(table, currency), table.up))
    for up, action in enumerate(UP_ACTIONS if layout.all_pays else ()):
        frame.target(_game_band(layout, up), action)
    if table.rareness and result_ms >= result.START_MS:
        index = tracs.RARENESSES.index(table.rareness)
        band = _flush_band(layout, index)
        flash = motion.pulse(result_ms) if result_ms < inf and table.win > table.stake else 0
        frame.draw(_outline(band.w, band.h), band.cx, band.cy)
        frame.draw(_halo(band), band.cx, band.cy, alpha=flash, tint=styles.GOLD_LIGHT, glow=True)
        # Choosing another game afterwards lights other pays than the one that was won.
        if table.charts[table.up][index] * table.coin_cents == table.win:
            cell = _cell(layout, table.up, index)
            frame.draw(_won(cell.w, cell.h), cell.cx, cell.cy)
            parts.number(frame, money(table.win, currency), _WON, cell.inset(8, 0))


def preload(frame: Frame, currency: str, table: SlotView) -> None:
    layout = layout_of(frame)
    band, cell = _flush_band(layout, 0), _cell(layout, 0, 0)
    figures = parts.glyphs(_WON, parts.FIGURES + currency)
    draw_all(frame, (_halo(band), _outline(band.w, band.h), _won(cell.w, cell.h), *figures))
    for up in range(WHEELS):
        frame.put(_lit(layout, prices(table, currency), up))


def layers(layout: Layout, priced: Prices) -> Iterator[Layer]:
    """The chart with no game lit."""
    yield svg.shadow(layout.chart.moved(0, 5), radius=20)
    yield parts.bezel(layout.chart, radius=20)
    for index in range(0, _FLUSHES, 2):
        yield svg.rect(_flush_band(layout, index), "#ffd9a014")
    inside, first = layout.chart.inset(10), _flush_band(layout, 0)
    if layout.portrait:
        corner = Box(inside.x, inside.y, _game_band(layout, 0).x - inside.x, first.y - inside.y)
        words = "Three of one colour pay"
    else:
        corner = Box(inside.x, inside.y, first.x - inside.x, _game_band(layout, 0).y - inside.y)
        words = "Three of one\ncolour pay"
    yield Text(words, styles.HEADING.sized(44), corner.inset(10, 4))
    for index, rareness in enumerate(tracs.RARENESSES):
        yield from _cards(layout, _flush_band(layout, index), rareness)
    for up in range(WHEELS if layout.all_pays else 0):
        yield from _pays(layout, priced, up, _UNLIT)


def _halo(band: Box) -> Art:
    return parts.halo(band.w, band.h, 8)


@cache
def _outline(w: float, h: float) -> Art:
    edge = Box.around(0, 0, w + 2, h + 4)
    strokes = (("#ff8a1e60", 14), ("@gold", 6), ("#ffffff", 2))
    lines = (svg.rect(edge, "", radius=8, stroke=ink, width=width) for ink, width in strokes)
    return Art.centred(w + 20, h + 22, *lines)


@cache
def _won(w: float, h: float) -> Art:
    ruby = svg.linear("#ff5a4a", "#b80f20")
    face = svg.rect(Box.around(0, 0, w + 2, h + 8), ruby, radius=8, stroke="#ffffff", width=3)
    return Art.centred(w + 8, h + 14, face)


def _cell(layout: Layout, up: int, index: int) -> Box:
    game, flushes = _game_band(layout, up), _flush_band(layout, index)
    column, row = (game, flushes) if layout.portrait else (flushes, game)
    return Box(column.x, row.y, column.w, row.h)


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
    return Box(inside.x, inside.y + CARDS_H + PAYS_H * up * layout.all_pays, inside.w, PAYS_H)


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
    else:
        yield Text(f"{up}-Up", style, Box(band.x + 10, band.y, 80, band.h), "left")
        yield Text(f"bet {ante}", style.sized(36), Box(band.x + 96, band.y, 114, band.h), "right")
    for index, coins in enumerate(priced.charts[up]):
        yield Text(priced.written(coins), style, _cell(layout, up, index).inset(6, 0))


@lru_cache(maxsize=16)
def _lit(layout: Layout, priced: Prices, up: int) -> Art:
    band = _game_band(layout, up)
    lamp = svg.rect(band, svg.linear(*_LAMP, across=layout.portrait), radius=8)
    return Art.over(band, lamp, *_pays(layout, priced, up, _LIT))
