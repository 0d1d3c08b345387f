"""Where everything is, in each shape of screen."""

from cabinet.games.black.scoring import ROUNDS
from cabinet.model import Value
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets.felt.cloth import Point

ZOOM = 0.94
DECK_ZOOM = 0.8


class BlackLayout(Value, frozen=True, cache_hash=True):
    title: Box
    cards_x: tuple[float, float, float]
    rows_y: tuple[float, float]  # The player's, then the dealer's.
    names: tuple[Box, Box]
    deck: Point
    side: Point
    choices: Box

    @property
    def middle(self) -> Point:
        return self.cards_x[1], sum(self.rows_y) / 2

    @property
    def banner(self) -> Box:
        return Box.around(*self.middle, 820, 160)

    def card(self, place: int) -> Point:
        return self.cards_x[place % ROUNDS], self.rows_y[place // ROUNDS]

    def spot(self, index: int) -> Point:
        return self.middle[0] + (index - 1.5) * 210, self.middle[1] - 16

    def choice(self, bet: int) -> Box:
        box = self.choices
        return Box.around(box.cx + (bet - 2) * box.w / 3, box.cy, box.w / 3 - 10, box.h)


_LANDSCAPE = BlackLayout(
    title=Box(40, 44, 470, 70),
    cards_x=(700, 960, 1220),
    rows_y=(676, 190),
    names=(Box(1350, 651, 130, 50), Box(1350, 165, 130, 50)),
    deck=(270, 330),
    side=(1690, 230),
    choices=Box(1495, 620, 390, 190),
)
_PORTRAIT = BlackLayout(
    title=Box(60, 40, 960, 80),
    cards_x=(290, 540, 790),
    rows_y=(1200, 700),
    names=(Box(36, 1175, 130, 50), Box(36, 675, 130, 50)),
    deck=(300, 275),
    side=(810, 320),
    choices=Box(270, 1380, 540, 180),
)


def layout_of(frame: Frame) -> BlackLayout:
    return _PORTRAIT if frame.portrait else _LANDSCAPE
