"""What sets the three games' tables apart. All the words here are phrases."""

from cabinet.games.trip.game import Booty, Straight, Trip, Wild
from cabinet.games.trip.scoring import BOOTY_TO_WIN, PAR, TURNS
from cabinet.model import Value
from cabinet.translation import phrase
from cabinet.ui.widgets.felt.pieces import Emblem


class Stack(Value, frozen=True):
    name: str
    emblem: Emblem
    line: int = 0  # A line is drawn across its tray after this many tricks.
    line_name: str = phrase("{tricks} to win")


class Design(Value, frozen=True, cache_hash=True):
    game: type[Trip]
    tagline: str
    goal: str
    unit: str  # Of its high scores.
    stacks: tuple[Stack, Stack]


_SAVES, _STRIKES = phrase("Saves"), phrase("Strikes")
STRAIGHT = Design(
    Straight,
    phrase("Read the shape, match the colour"),
    phrase("Par: {par} strikes or fewer", par=PAR),
    _SAVES,
    (Stack(_SAVES, "save", TURNS - PAR), Stack(_STRIKES, "strike", PAR, phrase("Par {tricks}"))),
)
WILD = Design(
    Wild,
    phrase("Four Wild cards, no strikes"),
    phrase("Finish with no strikes"),
    phrase("Points"),
    (Stack(_SAVES, "save", TURNS), Stack(_STRIKES, "strike")),
)
BOOTY = Design(
    Booty,
    phrase("Bet tricks to win tricks"),
    phrase("Finish with {tricks}+ in Booty", tricks=BOOTY_TO_WIN),
    phrase("Booty"),
    (Stack(phrase("Booty"), "booty", BOOTY_TO_WIN), Stack(phrase("Pot"), "pot")),
)
