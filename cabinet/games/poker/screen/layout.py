"""Where everything is, in each shape of screen."""

from cabinet.games.poker.hand import HAND_SIZE, NO_FLUSH, RANKS
from cabinet.model import Value
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import tracs_cards
from cabinet.ui.widgets.felt.cloth import Point

DECK_ZOOM = 0.42
DISCARD_ZOOM = 0.22
_CHART_RANKS = (*RANKS, NO_FLUSH)


class Seat(Value, frozen=True):
    box: Box
    hand: Point  # The middle card.
    zoom: float
    name: Box
    chips: Box  # Their number, to the right of a stack.
    tag: Point

    def card(self, index: int) -> Point:
        return self.hand[0] + (index - 1) * (tracs_cards.W + 16) * self.zoom, self.hand[1]

    @property
    def stack(self) -> Point:
        return self.chips.x - 30, self.chips.cy + 6

    @property
    def frame(self) -> Box:
        return Box.around(*self.hand, 720 * self.zoom + 8, tracs_cards.H * self.zoom + 20)


class PokerLayout(Value, frozen=True, cache_hash=True):
    seats: tuple[Seat, ...]
    deck: Point
    pot: Point
    status: Box
    verdict: Box
    banner: Box
    buttons: tuple[Box, Box, Box]
    side: Point
    chart: Box
    chart_columns: int
    title: Box

    def place(self, card: int) -> tuple[Point, float]:
        """Where one of the twelve cards lies, and its zoom."""
        seat = self.seats[card // HAND_SIZE]
        return seat.card(card % HAND_SIZE), seat.zoom

    def discard(self, index: int) -> Point:
        row, column = divmod(index, 4)
        return self.deck[0] + 100 + 58 * column, self.deck[1] - 34 + 70 * row

    def chart_row(self, hand_rank: int) -> Box:
        rows = len(_CHART_RANKS) // self.chart_columns
        column, row = divmod(_CHART_RANKS.index(hand_rank), rows)
        w, h = (self.chart.w - 20) / self.chart_columns, (self.chart.h - 72) / rows
        return Box(self.chart.x + 10 + column * w, self.chart.y + 60 + row * h, w, h)


def _wide_seat(x: float) -> Seat:
    box, name, chips = Box(x, 36, 486, 306), Box(x + 136, 48, 190, 54), Box(x + 390, 58, 90, 60)
    return Seat(box, (box.cx, 240), 0.56, name, chips, (box.cx, 326))


def _tall_seat(x: float) -> Seat:
    box, name, chips = Box(x, 500, 332, 340), Box(x + 136, 506, 186, 54), Box(x + 200, 600, 90, 56)
    return Seat(box, (box.cx, 742), 0.44, name, chips, (box.cx, 828))


_WIDE_PLAYER = Seat(
    box=Box(436, 520, 1092, 300),
    hand=(960, 668),
    zoom=0.84,
    name=Box(456, 560, 180, 64),
    chips=Box(536, 640, 100, 70),
    tag=(546, 764),
)
_TALL_PLAYER = Seat(
    box=Box(34, 1130, 1012, 430),
    hand=(640, 1290),
    zoom=0.94,
    name=Box(60, 1170, 200, 64),
    chips=Box(150, 1250, 100, 70),
    tag=(160, 1380),
)
_LANDSCAPE = PokerLayout(
    seats=(_WIDE_PLAYER, *map(_wide_seat, (38, 540, 1042))),
    deck=(100, 420),
    pot=(760, 446),
    status=Box(1080, 368, 448, 136),
    verdict=Box(440, 372, 620, 132),
    banner=Box.around(1080, 752, 820, 150),
    buttons=(Box(1290, 538, 220, 80), Box(1290, 630, 220, 80), Box(1290, 722, 220, 80)),
    side=(228, 660),
    chart=Box(1544, 104, 342, 720),
    chart_columns=1,
    title=Box(1544, 38, 342, 52),
)
_PORTRAIT = PokerLayout(
    seats=(_TALL_PLAYER, *map(_tall_seat, (32, 374, 716))),
    deck=(100, 930),
    pot=(380, 1070),
    status=Box(592, 868, 448, 130),
    verdict=Box(140, 1004, 800, 120),
    banner=Box.around(540, 1490, 860, 150),
    buttons=(Box(306, 1464, 214, 80), Box(533, 1464, 214, 80), Box(760, 1464, 214, 80)),
    side=(858, 300),
    chart=Box(30, 135, 628, 330),
    chart_columns=2,
    title=Box(60, 40, 960, 76),
)


def layout_of(frame: Frame) -> PokerLayout:
    return _PORTRAIT if frame.portrait else _LANDSCAPE
