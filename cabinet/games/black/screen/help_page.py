"""The help page, lobby tile and demonstration of Black TRACS."""

from functools import cache

from cabinet.front.view import Scene
from cabinet.games.black.game import Black, BlackRules, BlackTable, BlackView
from cabinet.games.black.scoring import HANDS
from cabinet.translation import phrase, tr
from cabinet.ui.engine.art import Art, Place
from cabinet.ui.engine.frame import Frame
from cabinet.ui.game_screen import DemoMove, DemoStep, demonstrate
from cabinet.ui.widgets.felt import cloth, help_parts, pieces
from cabinet.ui.widgets.felt.help_parts import card, row

_DEMO = (
    DemoMove("", phrase("Keep to one colour for longer than the dealer"), 1200),
    DemoMove("deal", phrase("Ante a chip for three cards")),
    DemoMove("bet-2", phrase("Add chips, then turn a card")),
    DemoMove("card2", phrase("The dealer turns one too")),
    DemoMove("bet-3", phrase("Triangles are mostly red, so bet more")),
    DemoMove("card1", phrase("The dealer broke colour first: you win")),
)


def draw(frame: Frame, scene: Scene, table: BlackView) -> None:
    goal = tr("A win pays 1 to 1. The deck lasts {hands} hands", hands=HANDS)
    help_parts.draw(frame, _moves(), goal)


def tile() -> Art:
    return help_parts.tile(
        card("?S", -105, -10, 0.58, -14),
        card("?C", -25, -20, 0.58, -2),
        card("?T", 58, -14, 0.58, 11),
        Place(pieces.chips(7), 140, 70, 1.1),
        Place(pieces.chips(3), 66, 88, 1.1),
    )


def demo(idle: BlackView) -> tuple[DemoStep, ...]:
    game = Black(BlackRules(coin_cents=idle.coin_cents))
    return demonstrate(game, BlackTable(), "RT RC BS BS RC BC", _DEMO)


@cache
def _moves() -> Art:
    bets = (Place(pieces.chips(bet), 100 * (bet - 2), 10) for bet in (1, 2, 3))
    bust = (*row("BS BC RT"), Place(cloth.tag(tr("Bust"), "bad", 110, 46), 95, 52))
    return help_parts.moves_panel(
        (bets, row("RT RC ?T"), bust),
        tr("Ante a chip. In each of three rounds, add 1, 2 or 3 more and turn a card."),
        tr("Keep to one colour. The dealer turns a card after each of yours."),
        tr("The first to break colour is bust, and loses. Two flushes return your bet."),
    )
