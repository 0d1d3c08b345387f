"""Where everything is, in each shape of screen."""

from cabinet.games.trip.scoring import TURNS, WILDS
from cabinet.games.trip.screen.designs import WILD, Design
from cabinet.model import Value
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets.felt.cloth import Point
from cabinet.ui.widgets.felt.pieces import TRICK_H, TRICK_W

ZOOM = 1.2
DECK_ZOOM = 0.8


class Tray(Value, frozen=True):
    box: Box
    name: Box
    figure: Box
    row: Box

    def slot(self, index: int) -> Point:
        """The centre of a trick. There is room for every turn's, and Booty's first."""
        return self.row.x + TRICK_W / 2 + index * (self.row.w - TRICK_W) / TURNS, self.row.cy


class TripLayout(Value, frozen=True, cache_hash=True):
    title: Box
    turns_y: float
    field: tuple[Point, Point, Point]
    deck: Point  # With the Wild cards below it.
    prize: Box
    side: Point
    trays: tuple[Tray, Tray]

    @property
    def tag(self) -> Point:
        return self.field[1][0], self.field[1][1] + 218

    @property
    def banner(self) -> Box:
        return Box.around(self.field[1][0], self.field[1][1] + 150, 780, 170)

    def deck_at(self, design: Design) -> Point:
        return self.deck[0], self.deck[1] + (0 if design is WILD else 100)

    def between_cards(self, turned: int) -> Point:
        """Between the tops of the two cards of a trick."""
        return (self.field[turned][0] + self.field[1][0]) / 2, self.field[1][1] - 120

    def wild(self, index: int) -> Point:
        return self.deck[0] + (index - (WILDS - 1) / 2) * 96, self.deck[1] + 260

    def turn(self, turn: int) -> Point:
        return self.title.cx + (turn - (TURNS + 1) / 2) * 62, self.turns_y


def _wide_tray(x: float) -> Tray:
    name, figure = Box(x + 14, 634, 160, 50), Box(x + 14, 686, 160, 110)
    return Tray(Box(x, 616, 895, 200), name, figure, Box(x + 180, 668, 695, TRICK_H))


def _tall_tray(x: float) -> Tray:
    name, figure = Box(x + 70, 1270, 200, 60), Box(x + 280, 1248, 130, 104)
    return Tray(Box(x, 1240, 490, 310), name, figure, Box(x + 14, 1402, 462, TRICK_H))


_LANDSCAPE = TripLayout(
    title=Box(480, 30, 960, 66),
    turns_y=138,
    field=((630, 358), (960, 358), (1290, 358)),
    deck=(250, 230),
    prize=Box(1490, 66, 380, 160),
    side=(1680, 420),
    trays=(_wide_tray(50), _wide_tray(975)),
)
_PORTRAIT = TripLayout(
    title=Box(60, 44, 960, 88),
    turns_y=720,
    field=((220, 950), (540, 950), (860, 950)),
    deck=(300, 320),
    prize=Box(630, 160, 380, 150),
    side=(820, 495),
    trays=(_tall_tray(40), _tall_tray(550)),
)


def layout_of(frame: Frame) -> TripLayout:
    return _PORTRAIT if frame.portrait else _LANDSCAPE
