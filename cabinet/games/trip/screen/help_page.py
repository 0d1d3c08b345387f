"""The help pages, lobby tiles and demonstrations of Straight, Wild and Booty TRACS."""

from functools import cache

from cabinet.front.view import Scene
from cabinet.games.trip.game import TripView
from cabinet.games.trip.scoring import TURNS
from cabinet.games.trip.screen.designs import BOOTY, STRAIGHT, WILD, Design
from cabinet.model import money
from cabinet.translation import phrase, tr
from cabinet.ui.engine.art import Art, Place
from cabinet.ui.engine.frame import Frame
from cabinet.ui.game_screen import DemoMove, DemoStep
from cabinet.ui.widgets.felt import cloth, help_parts, pieces
from cabinet.ui.widgets.felt.help_parts import card, row

_OPENING = (
    DemoMove("", phrase("One trip through the deck"), 1200),
    DemoMove("deal", phrase("Turn a side card to match the middle colour")),
)
_FIRST_SAVE = (
    DemoMove("left", phrase("Triangles are mostly red: a save")),
    DemoMove("continue", phrase("The other card is the next colour to match")),
)
_DEMOS = {
    STRAIGHT: (*_FIRST_SAVE, DemoMove("right", phrase("The other colour is a strike"))),
    WILD: (
        *_FIRST_SAVE,
        DemoMove("spare", phrase("Not sure? Spend a Wild card on a spare")),
        DemoMove("right", phrase("A spare is a save, whatever it shows")),
    ),
    BOOTY: (
        DemoMove("bet-more", phrase("Triangles are mostly red, so bet a trick")),
        DemoMove("left", phrase("A save wins the bet")),
        DemoMove("continue", phrase("Not sure? Pass, and the trick goes to the Pot")),
        DemoMove("right", rest_ms=700),
    ),
}


def draw(design: Design, frame: Frame, scene: Scene, table: TripView) -> None:
    prize = money(table.prize, scene.view.currency)
    goal = tr("{goal} to win {prize}", goal=tr(design.goal), prize=prize)
    help_parts.draw(frame, _moves(design), goal)


def tile(design: Design) -> Art:
    if design is STRAIGHT:
        tracks = card("?T", -122, 8, 0.54, -9), card("?S", 122, 8, 0.54, 9)
        return help_parts.tile(*tracks, card("RC", 0, 0, 0.66))
    if design is WILD:
        cards = card("BT", -118, 6, 0.54, -14), card("?C", 118, 6, 0.54, 14)
        return help_parts.tile(*cards, Place(pieces.wild_card(), 0, 0, 1.75))
    trick = pieces.trick("booty")
    booty = (Place(trick, 10 + 52 * at, 22 + 4 * at * at, 1.15, 11 * at - 4) for at in range(3))
    return help_parts.tile(card("?S", -125, -18, 0.52, -12), card("BS", -45, -24, 0.56, 4), *booty)


def demo(design: Design, idle: TripView) -> tuple[DemoStep, ...]:
    script = (*_OPENING, *_DEMOS[design], DemoMove("continue", design.goal))
    return help_parts.contest_demo(design.game(), idle, "RT RC BS BC RC BS RT", script)


@cache
def _moves(design: Design) -> Art:
    field = row("?T RC ?S")
    if design is STRAIGHT:
        save = (*row("RT RC"), Place(cloth.tag(tr("Save"), "good", 130, 46), 0, 52))
        strike = (*row("RC BS"), Place(cloth.tag(tr("Strike"), "bad", 130, 46), 0, 52))
        return help_parts.moves_panel(
            (field, save, strike),
            tr(
                "On each of {n} turns, turn the left or right card to match the middle colour.",
                n=TURNS,
            ),
            tr("The same colour is a save."),
            tr("The other colour is a strike."),
        )
    turn = tr(
        "Turn the left or right card. The middle card's colour is a save; the other is a strike."
    )
    if design is WILD:
        return help_parts.moves_panel(
            (field, _option(tr("Spare")), _option(tr("Dare"))),
            turn,
            tr("Spend a Wild card on a spare: that trick is a save, whatever it shows."),
            tr("Or on a dare: a match also undoes a strike, but a miss also undoes a save."),
        )
    return help_parts.moves_panel(
        (field, _tricks("booty"), _tricks("pot")),
        turn,
        tr("Bet and save: your Booty grows by the bet. Bet up to your Booty, and up to the Pot."),
        tr("Bet and strike: the Pot takes the bet. A pass is safe, and feeds the Pot."),
    )


def _option(name: str) -> list[Place]:
    tag = cloth.tag(name, "gold", 180, 64)
    return [Place(pieces.wild_card(), -95, 0, angle=-8), Place(tag, 55, 0)]


def _tricks(emblem: pieces.Emblem) -> list[Place]:
    return [Place(pieces.trick(emblem), x, 0) for x in (-60, -20, 20, 60)]
