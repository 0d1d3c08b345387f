"""Where things lie in Straight, Wild and Booty TRACS, and what each game calls them."""

from functools import cache

from cabinet.games.trip.game import Booty, Straight, Trip, Wild
from cabinet.games.trip.scoring import BOOTY_TO_WIN, PAR, TURNS, WILDS
from cabinet.model import Value
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Layer, Place, Text, lettering
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets.felt import cloth, pieces
from cabinet.ui.widgets.felt.cloth import Point
from cabinet.ui.widgets.felt.pieces import TRICK_H, TRICK_W, Emblem

ZOOM = 1.2
DECK_ZOOM = 0.8

_GHOST = cloth.THREAD + "40"
_GHOSTS = (
    svg.rect(Box.around(0, 0, 130, 130), _GHOST, radius=6),
    svg.circle(0, 0, 72, _GHOST),
    svg.path("M0-72L78 64H-78Z", _GHOST),
)


class Stack(Value, frozen=True):
    name: str
    emblem: Emblem
    line: int = 0  # A line is drawn across its tray after this many tricks.
    line_name: str = ""


class Theme(Value, frozen=True, cache_hash=True):
    game: type[Trip]
    goal: str
    unit: str  # Of its high scores.
    stacks: tuple[Stack, Stack]


STRAIGHT = Theme(
    Straight,
    f"Par: {PAR} strikes or fewer",
    "Saves",
    (
        Stack("Saves", "save", TURNS - PAR, f"{TURNS - PAR} to win"),
        Stack("Strikes", "strike", PAR, f"Par {PAR}"),
    ),
)
WILD = Theme(
    Wild,
    "Finish with no strikes",
    "Points",
    (Stack("Saves", "save", TURNS, f"{TURNS} to win"), Stack("Strikes", "strike")),
)
BOOTY = Theme(
    Booty,
    f"Finish with {BOOTY_TO_WIN}+ in Booty",
    "Booty",
    (Stack("Booty", "booty", BOOTY_TO_WIN, f"{BOOTY_TO_WIN} to win"), Stack("Pot", "pot")),
)


class Tray(Value, frozen=True):
    box: Box
    name: Box
    figure: Box
    row: Box

    def slot(self, index: int) -> Point:
        """The centre of a trick. There is room for every turn's, and Booty's first."""
        return self.row.x + TRICK_W / 2 + index * (self.row.w - TRICK_W) / TURNS, self.row.cy


class Layout(Value, frozen=True):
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

    def deck_at(self, theme: Theme) -> Point:
        return self.deck[0], self.deck[1] + (0 if theme is WILD else 100)

    def wild(self, index: int) -> Point:
        return self.deck[0] + (index - (WILDS - 1) / 2) * 96, self.deck[1] + 260

    def pip(self, turn: int) -> Point:
        return self.title.cx + (turn - (TURNS + 1) / 2) * 62, self.turns_y


def _wide_tray(x: float) -> Tray:
    box = Box(x, 616, 895, 200)
    return Tray(
        box, Box(x + 14, 634, 160, 50), Box(x + 14, 686, 160, 110), Box(x + 180, 668, 695, TRICK_H)
    )


def _tall_tray(x: float) -> Tray:
    box = Box(x, 1240, 490, 310)
    return Tray(
        box,
        Box(x + 70, 1270, 200, 60),
        Box(x + 280, 1248, 130, 104),
        Box(x + 14, 1402, 462, TRICK_H),
    )


LAYOUTS = {
    False: Layout(
        title=Box(480, 30, 960, 66),
        turns_y=138,
        field=((630, 358), (960, 358), (1290, 358)),
        deck=(250, 230),
        prize=Box(1490, 66, 380, 160),
        side=(1680, 420),
        trays=(_wide_tray(50), _wide_tray(975)),
    ),
    True: Layout(
        title=Box(60, 44, 960, 88),
        turns_y=720,
        field=((220, 950), (540, 950), (860, 950)),
        deck=(300, 320),
        prize=Box(630, 160, 380, 150),
        side=(820, 495),
        trays=(_tall_tray(40), _tall_tray(550)),
    ),
}


@cache
def printing(theme: Theme, portrait: bool) -> tuple[Layer, ...]:
    layout = LAYOUTS[portrait]
    layers: list[Layer] = [cloth.heading(theme.game.title, layout.title)]
    layers += [cloth.well(pieces.card_box(at, ZOOM).inset(-8), 28) for at in layout.field]
    layers.append(cloth.well(pieces.card_box(layout.deck_at(theme), DECK_ZOOM).inset(-8)))
    for (x, y), shape, name in zip(layout.field, _GHOSTS, ("Track", "Tread", "Track"), strict=True):
        layers.append(svg.group(shape, x=x, y=y - 20))
        layers.append(Place(lettering(name, cloth.PRINT.sized(54), 200, 60), x, y + 110, alpha=0.5))
    if theme is WILD:
        layers += [cloth.well(Box.around(*layout.wild(n), 86, 118), 10) for n in range(WILDS)]
    for tray, stack in zip(layout.trays, theme.stacks, strict=True):
        layers += [cloth.well(tray.box), Text(stack.name, cloth.PRINT.sized(54), tray.name)]
        if stack.line:
            x = tray.slot(stack.line - 1)[0] + TRICK_W / 2 + 3
            layers.append(svg.rect(Box(x - 2, tray.row.y - 12, 4, TRICK_H + 22), cloth.THREAD))
            flag = cloth.tag(stack.line_name, "gold", 132, 44)
            layers.append(Place(flag, min(x, tray.box.right - 74), tray.row.y - 26))
    return tuple(layers)
