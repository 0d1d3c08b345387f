"""The help page, lobby tile and demonstration of Poker TRACS."""

from cabinet.front.view import Scene
from cabinet.games.poker.game import HANDS, Poker, PokerView
from cabinet.games.poker.screen.portraits import PORTRAITS
from cabinet.model import money
from cabinet.ui.engine.art import Place
from cabinet.ui.engine.frame import Frame
from cabinet.ui.game_screen import DemoStep
from cabinet.ui.widgets.felt import help_parts, pieces
from cabinet.ui.widgets.felt.help_parts import Step, card, row

TILE = help_parts.tile(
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
    help_parts.help_page(frame, _STEPS, goal)


def demo(idle: PokerView) -> tuple[DemoStep, ...]:
    return help_parts.demonstrate_contest(
        Poker, idle, _CARDS, "Three cards each, against three rivals", _SCRIPT
    )
