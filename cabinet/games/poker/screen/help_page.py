"""The help page, lobby tile and demonstration of Poker TRACS."""

from functools import cache

from cabinet.front.view import Scene
from cabinet.games.poker.game import HANDS, Poker, PokerView
from cabinet.games.poker.screen.portraits import PORTRAITS
from cabinet.model import money
from cabinet.translation import phrase, tr
from cabinet.ui.engine.art import Art, Place
from cabinet.ui.engine.frame import Frame
from cabinet.ui.game_screen import DemoMove, DemoStep
from cabinet.ui.widgets.felt import help_parts, pieces
from cabinet.ui.widgets.felt.help_parts import card, row

_DEMO = (
    DemoMove("", phrase("Three cards each, against three rivals"), 1200),
    DemoMove("deal", phrase("You see your own colours, and your rivals' shapes")),
    DemoMove("bet", phrase("The gold frame shows whose bet it is")),
    DemoMove("card3", phrase("Swap the odd colour out, and try for a flush")),
    DemoMove("bet", phrase("1 × 2 × 1 is 2: the rarest flush of all")),
    DemoMove("stand", rest_ms=700),
    DemoMove("bet", phrase("At the showdown, the rarest flush takes the pot")),
)


def draw(frame: Frame, scene: Scene, table: PokerView) -> None:
    prize = money(table.prize, scene.view.currency)
    goal = tr("The most chips after {hands} hands wins {prize}", hands=HANDS, prize=prize)
    help_parts.draw(frame, _moves(), goal)


def tile() -> Art:
    return help_parts.tile(
        *(Place(face, 126 * at, -64) for at, face in enumerate(PORTRAITS, -1)),
        card("RS", -70, 64, 0.38, -12),
        card("RC", 0, 58, 0.38),
        card("RT", 70, 64, 0.38, 12),
        Place(pieces.chips(5), -156, 92, 0.8),
        Place(pieces.chips(8), 156, 92, 0.8),
    )


def demo(idle: PokerView) -> tuple[DemoStep, ...]:
    cards = "RS RC BS BS BT BS RC BC BS RT RC RT RS BC"
    return help_parts.contest_demo(Poker(), idle, cards, _DEMO)


@cache
def _moves() -> Art:
    rivals = (Place(face, 104 * at, 0, 0.85) for at, face in enumerate(PORTRAITS, -1))
    swap = (card("RS", -99), card("RC", 0), card("BS", 104, -10, angle=12))
    return help_parts.moves_panel(
        (row("BT BC BS"), rivals, swap),
        tr(
            "Three of one colour is a flush. Multiply the values: 1 × 2 × 3 is 6. "
            "The smallest wins."
        ),
        tr("Gold frame: your bet. You see only your rivals' shapes, and they can bluff."),
        tr("White frame: your draw. Twice a hand, you may swap one card."),
    )
