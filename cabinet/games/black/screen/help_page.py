"""The help page, lobby tile and demonstration of Black TRACS."""

from cabinet.front.view import Scene
from cabinet.games.black.game import Black, BlackRules, BlackView
from cabinet.games.black.scoring import HANDS
from cabinet.ui.engine.art import Place
from cabinet.ui.engine.frame import Frame
from cabinet.ui.game_screen import DemoStep
from cabinet.ui.widgets.felt import cloth, help_parts, pieces
from cabinet.ui.widgets.felt.help_parts import Step, card, row

TILE = help_parts.tile(
    card("?S", -105, -10, 0.58, -14),
    card("?C", -25, -20, 0.58, -2),
    card("?T", 58, -14, 0.58, 11),
    Place(pieces.chips(7), 140, 70, 1.1),
    Place(pieces.chips(3), 66, 88, 1.1),
)
_STEPS = (
    Step(
        tuple(Place(pieces.chips(bet), 100 * (bet - 2), 10) for bet in (1, 2, 3)),
        "Ante a chip. In each of three rounds, add 1, 2 or 3 more and turn a card.",
    ),
    Step(row("RT RC ?T"), "Keep to one colour. The dealer turns a card after each of yours."),
    Step(
        (*row("BS BC RT"), Place(cloth.tag("Bust", "bad", 110, 46), 95, 52)),
        "The first to break colour is bust, and loses. Two flushes return your bet.",
    ),
)
_SCRIPT = (
    ("deal", "Ante a chip for three cards"),
    ("bet-2", "Add chips, then turn a card"),
    ("card2", "The dealer turns one too"),
    ("bet-3", "Triangles are mostly red, so bet more"),
    ("card1", "The dealer broke colour first: you win"),
)


def help_page(frame: Frame, scene: Scene, table: BlackView) -> None:
    help_parts.help_page(frame, _STEPS, f"A win pays 1 to 1. The deck lasts {HANDS} hands")


def demo(idle: BlackView) -> tuple[DemoStep, ...]:
    game = Black(BlackRules(coin_cents=idle.coin_cents))
    opening = "Keep to one colour for longer than the dealer"
    return help_parts.demonstrate(game, "RT RC BS BS RC BC", opening, _SCRIPT)
