"""The help pages, lobby tiles and demonstrations of Straight, Wild and Booty TRACS."""

from cabinet.front.view import Scene
from cabinet.games.trip.game import TripView
from cabinet.games.trip.scoring import TURNS
from cabinet.games.trip.screen.layout import BOOTY, STRAIGHT, WILD, Theme
from cabinet.model import money
from cabinet.ui.engine.art import Art, Layer, Place
from cabinet.ui.engine.frame import Frame
from cabinet.ui.game_screen import DemoStep
from cabinet.ui.widgets.felt import cloth, help_parts, pieces
from cabinet.ui.widgets.felt.help_parts import Script, Step, card, row

OPTION_RULES = {
    "spare": "Spare: this trick is a save, whatever it shows",
    "dare": "Dare: a match undoes a strike, and a miss undoes a save",
}


def _tricks(emblem: pieces.Emblem, count: int, x: float, y: float = 0) -> tuple[Place, ...]:
    return tuple(Place(pieces.trick(emblem), x + 40 * at, y) for at in range(count))


def _option(name: str) -> tuple[Layer, ...]:
    return Place(pieces.WILD, -95, 0, angle=-8), Place(cloth.tag(name, "gold", 180, 64), 55, 0)


_MATCH = Step(
    row("?T RC ?S"),
    "Turn the left or right card. The middle card's colour is a save; the other is a strike.",
)
_STEPS = {
    STRAIGHT: (
        Step(
            row("?T RC ?S"),
            f"On each of {TURNS} turns, turn the left or right card to match the middle colour.",
        ),
        Step(
            (*row("RT RC"), Place(cloth.tag("Save", "good", 130, 46), 0, 52)),
            "The same colour is a save.",
        ),
        Step(
            (*row("RC BS"), Place(cloth.tag("Strike", "bad", 130, 46), 0, 52)),
            "The other colour is a strike.",
        ),
    ),
    WILD: (
        _MATCH,
        Step(
            _option("Spare"),
            "Spend a Wild card on a spare: that trick is a save, whatever it shows.",
        ),
        Step(
            _option("Dare"),
            "Or on a dare: a match also undoes a strike, but a miss also undoes a save.",
        ),
    ),
    BOOTY: (
        _MATCH,
        Step(
            _tricks("booty", 4, -60),
            "Bet and save: your Booty grows by the bet. Bet up to your Booty, and up to the Pot.",
        ),
        Step(
            _tricks("pot", 4, -60),
            "Bet and strike: the Pot takes the bet. A pass is safe, and feeds the Pot.",
        ),
    ),
}
_TILES: dict[Theme, tuple[Layer, ...]] = {
    STRAIGHT: (card("?T", -122, 8, 0.54, -9), card("?S", 122, 8, 0.54, 9), card("RC", 0, 0, 0.66)),
    WILD: (
        card("BT", -118, 6, 0.54, -14),
        card("?C", 118, 6, 0.54, 14),
        Place(pieces.WILD, 0, 0, 1.75),
    ),
    BOOTY: (
        card("?S", -125, -18, 0.52, -12),
        card("BS", -45, -24, 0.56, 4),
        *(
            Place(pieces.trick("booty"), 10 + 52 * at, 22 + 4 * at * at, 1.15, 11 * at - 4)
            for at in range(3)
        ),
    ),
}
_OPENING: Script = (
    ("deal", "Turn a side card to match the middle colour"),
    ("left", "Triangles are mostly red: a save"),
    ("continue", "The other card is the next colour to match"),
)
_SCRIPTS: dict[Theme, Script] = {
    STRAIGHT: (*_OPENING, ("right", "The other colour is a strike"), ("continue", STRAIGHT.goal)),
    WILD: (
        *_OPENING,
        ("spare", "Not sure? Spend a Wild card on a spare"),
        ("right", "A spare is a save, whatever it shows"),
        ("continue", WILD.goal),
    ),
    BOOTY: (
        _OPENING[0],
        ("bet-more", "Triangles are mostly red, so bet a trick"),
        ("left", "A save wins the bet"),
        ("continue", "Not sure? Pass, and the trick goes to the Pot"),
        ("right", ""),
        ("continue", BOOTY.goal),
    ),
}


def help_page(look: Theme, frame: Frame, scene: Scene, table: TripView) -> None:
    goal = f"{look.goal} to win {money(table.prize, scene.view.currency)}"
    help_parts.help_page(frame, _STEPS[look], goal)


def tile(look: Theme) -> Art:
    return help_parts.tile(*_TILES[look])


def demo(look: Theme, idle: TripView) -> tuple[DemoStep, ...]:
    cards = "RT RC BS BC RC BS RT"
    return help_parts.demonstrate_contest(
        look.game, idle, cards, "One trip through the deck", _SCRIPTS[look]
    )
