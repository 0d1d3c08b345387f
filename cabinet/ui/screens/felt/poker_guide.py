"""The help page, lobby tile and demonstration of Poker TRACS."""

from cabinet.front.view import Scene
from cabinet.games.poker.game import HANDS, Poker, PokerView
from cabinet.model import money
from cabinet.ui.art import Place
from cabinet.ui.frame import Frame
from cabinet.ui.screens.base import Lesson
from cabinet.ui.screens.felt import pieces, teaching
from cabinet.ui.screens.felt.portraits import PORTRAITS
from cabinet.ui.screens.felt.teaching import Step, card, row

TILE = teaching.tile(
    *(Place(face, 126 * (at - 1), -64) for at, face in enumerate(PORTRAITS.values())),
    card("RS", -70, 64, 0.38, -12),
    card("RC", 0, 58, 0.38),
    card("RT", 70, 64, 0.38, 12),
    Place(pieces.chips(5), -156, 92, 0.8),
    Place(pieces.chips(8), 156, 92, 0.8),
)
_STEPS = (
    Step(
        row("BT BC BS"),
        "Three of one colour is a flush. Multiply the values: 1 × 2 × 3 is 6. The smallest wins.",
    ),
    Step(
        tuple(Place(face, 104 * (at - 1), 0, 0.85) for at, face in enumerate(PORTRAITS.values())),
        "Gold frame: your bet. You see only your rivals' shapes, and they can bluff.",
    ),
    Step(
        (card("RS", -99), card("RC", 0), card("BS", 104, -10, angle=12)),
        "White frame: your draw. Twice a hand, you may swap one card.",
    ),
)
_CARDS = "RS RC BS BS BT BS RC BC BS RT RC RT RS BC"
_SCRIPT = (
    ("deal", "You see your own colours, and your rivals' shapes"),
    ("bet", "The gold frame shows whose bet it is"),
    ("card3", "Swap the odd colour out, and try for a flush"),
    ("bet", "1 × 2 × 1 is 2: the rarest flush of all"),
    ("stand", ""),
    ("bet", "At the showdown, the rarest flush takes the pot"),
)


def help_page(frame: Frame, scene: Scene, table: PokerView) -> None:
    goal = f"The most chips after {HANDS} hands wins {money(table.prize, scene.view.currency)}"
    teaching.help_page(frame, _STEPS, goal)


def demo(idle: PokerView) -> tuple[Lesson, ...]:
    return teaching.demonstrate_contest(
        Poker, idle, _CARDS, "Three cards each, against three rivals", _SCRIPT
    )
