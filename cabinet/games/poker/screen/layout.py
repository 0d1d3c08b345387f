"""Where things lie in Poker TRACS, and all that is printed on its table."""

from functools import cache
from itertools import combinations_with_replacement

from cabinet.games.poker.agents import AGENTS
from cabinet.games.poker.game import PLAYER, Poker
from cabinet.games.poker.hand import HAND_SIZE, NO_FLUSH, RANKS, rank
from cabinet.games.poker.screen.portraits import PORTRAITS
from cabinet.model import Value
from cabinet.rules import tracs
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Layer, Place, Style, Text
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import parts, styles, tracs_cards
from cabinet.ui.widgets.felt import cloth, pieces
from cabinet.ui.widgets.felt.cloth import Point

DECK_ZOOM = 0.42
DISCARD_ZOOM = 0.22
CHART_RANKS = (*RANKS, NO_FLUSH)
NAMES = ("You", *(agent.name for agent in AGENTS))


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


class Layout(Value, frozen=True):
    seats: tuple[Seat, ...]
    deck: Point
    pot: Point
    status: Box
    verdict: Box
    banner: Box
    menu: tuple[Box, Box, Box]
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
        rows = len(CHART_RANKS) // self.chart_columns
        column, row = divmod(CHART_RANKS.index(hand_rank), rows)
        w, h = (self.chart.w - 20) / self.chart_columns, (self.chart.h - 72) / rows
        return Box(self.chart.x + 10 + column * w, self.chart.y + 60 + row * h, w, h)


def _wide_seat(x: float) -> Seat:
    box = Box(x, 36, 486, 306)
    return Seat(
        box, (box.cx, 240), 0.56, Box(x + 136, 48, 190, 54), Box(x + 390, 58, 90, 60), (box.cx, 326)
    )


def _tall_seat(x: float) -> Seat:
    box = Box(x, 500, 332, 340)
    return Seat(
        box,
        (box.cx, 742),
        0.44,
        Box(x + 136, 506, 186, 54),
        Box(x + 200, 600, 90, 56),
        (box.cx, 828),
    )


LAYOUTS = {
    False: Layout(
        seats=(
            Seat(
                Box(436, 520, 1092, 300),
                (960, 668),
                0.84,
                Box(456, 560, 180, 64),
                Box(536, 640, 100, 70),
                (546, 764),
            ),
            *map(_wide_seat, (38, 540, 1042)),
        ),
        deck=(100, 420),
        pot=(760, 446),
        status=Box(1080, 368, 448, 136),
        verdict=Box(440, 372, 620, 132),
        banner=Box.around(1080, 752, 820, 150),
        menu=(Box(1290, 538, 220, 80), Box(1290, 630, 220, 80), Box(1290, 722, 220, 80)),
        side=(228, 660),
        chart=Box(1544, 104, 342, 720),
        chart_columns=1,
        title=Box(1544, 38, 342, 52),
    ),
    True: Layout(
        seats=(
            Seat(
                Box(34, 1130, 1012, 430),
                (640, 1290),
                0.94,
                Box(60, 1170, 200, 64),
                Box(150, 1250, 100, 70),
                (160, 1380),
            ),
            *map(_tall_seat, (32, 374, 716)),
        ),
        deck=(100, 930),
        pot=(380, 1070),
        status=Box(592, 868, 448, 130),
        verdict=Box(140, 1004, 800, 120),
        banner=Box.around(540, 1490, 860, 150),
        menu=(Box(306, 1464, 214, 80), Box(533, 1464, 214, 80), Box(760, 1464, 214, 80)),
        side=(858, 300),
        chart=Box(30, 135, 628, 330),
        chart_columns=2,
        title=Box(60, 40, 960, 76),
    ),
}


@cache
def printing(portrait: bool) -> tuple[Layer, ...]:
    layout = LAYOUTS[portrait]
    layers: list[Layer] = [cloth.well(seat.box) for seat in layout.seats]
    for seat in layout.seats:
        places = (pieces.card_box(seat.card(index), seat.zoom) for index in range(HAND_SIZE))
        layers += [svg.rect(box, "", radius=12, stroke=cloth.THREAD + "44") for box in places]
    layers += _chart(layout)
    name = Style("slab", 46, "@cream", shadow=True)
    layers.append(Text(NAMES[PLAYER], name.sized(56), layout.seats[PLAYER].name))
    for agent, seat in zip(AGENTS, layout.seats[1:], strict=True):
        layers += [
            Place(PORTRAITS[agent.name], seat.box.x + 70, seat.box.y + 62),
            Text(agent.name, name, seat.name, "left"),
            Text(agent.style, cloth.PRINT.sized(34), seat.name.moved(0, 44), "left"),
        ]
    layers += [Place(pieces.chips(4), *seat.stack, 0.6) for seat in layout.seats]
    return (*layers, cloth.heading(Poker.title, layout.title))


def flush(hand_rank: int, colour: str) -> tuple[str, ...]:
    """The one flush of a colour that has a rank."""
    kinds = sorted(
        (card for card in tracs.VALUES if card[0] == colour), key=tracs.VALUES.__getitem__
    )
    hands = combinations_with_replacement(kinds, HAND_SIZE)
    return next(cards for cards in hands if rank(cards) == hand_rank)


def _chart(layout: Layout) -> list[Layer]:
    chart = layout.chart
    layers: list[Layer] = [
        parts.bezel(chart),
        Text(
            "Rarest flush wins", styles.HEADING.sized(40), Box(chart.x, chart.y + 10, chart.w, 50)
        ),
    ]
    for hand_rank in RANKS:
        row = layout.chart_row(hand_rank)
        pitch = (row.w - 70) / 6
        layers.append(
            Text(str(hand_rank), styles.HEADING.sized(44), Box(row.x + 4, row.y, 46, row.h))
        )
        for at, card in enumerate(flush(hand_rank, "R") + flush(hand_rank, "B")):
            x = row.x + 54 + (at + 0.5) * pitch + 10 * (at >= HAND_SIZE)
            layers.append(Place(tracs_cards.token(card), x, row.cy, pitch / 104))
    return [*layers, Text("No flush", styles.LABEL, layout.chart_row(NO_FLUSH))]
