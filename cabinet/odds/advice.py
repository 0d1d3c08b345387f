"""The worth of each choice that a player faces, from nothing but what they can see.

`advise` answers in microseconds once `ready`. Until then it first does the work of `prepare`, which
is safe to call from another thread.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from cabinet.games.base import Game, TableView
from cabinet.games.slot import PICK_ACTIONS, SlotView
from cabinet.games.trip.game import LEFT, MIDDLE, OPTIONS, RIGHT, SIDES, Trip, TripView
from cabinet.games.video_poker.game import BETS, VideoPokerView
from cabinet.games.video_poker.hand import HOLD_ACTIONS
from cabinet.model import Value
from cabinet.odds.solvers.slot import Picks

if TYPE_CHECKING:
    from cabinet.odds.solvers import draws, trip

Terms = tuple[Any, ...]  # A function that builds a table, then its arguments.

TIE_CENTS = 1e-9  # Above any rounding, and far below the least gap between two holds.
MOST_TABLES = 24

# The cards of each hold, by its bits.
_PLACES = [
    tuple(card for card in range(len(HOLD_ACTIONS)) if bits >> card & 1)
    for bits in range(2 ** len(HOLD_ACTIONS))
]
_TOGGLES = [(*(HOLD_ACTIONS[card] for card in places), "deal") for places in _PLACES]


class Choice(Value, frozen=True):
    cents: float  # The average win if play is best from here on. The slot's bonus is left out.
    actions: tuple[str, ...]  # The presses that make it from this view; the last one commits.
    cards: tuple[int, ...]  # The places in `view.cards` that it holds, picks or turns.
    wager: int = 0  # In a trip game.


class Advice(Value, frozen=True):
    choices: tuple[Choice, ...]  # Best first.

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def ties(self) -> tuple[Choice, ...]:
        """The best, and all that are as good."""
        return tuple(choice for choice in self.choices if not self.cost(choice))

    def cost(self, choice: Choice) -> float:
        """The cents that a choice gives up: exactly 0 for one that ties with the best."""
        gap = self.best.cents - choice.cents
        return gap if gap > TIE_CENTS else 0

    def made_by(self, action: str) -> Choice | None:
        """The choice that this press commits to, if it commits to any."""
        return next((choice for choice in self.choices if choice.actions == (action,)), None)


def counted(game: Game[Any, Any]) -> Game[Any, Any]:
    """The game to take views from: they carry the count only when the counting aid is on."""
    has_aid = hasattr(game.rules, "counting_aid")
    return type(game)(replace(game.rules, counting_aid=True)) if has_aid else game


class Adviser:
    """Keeps the tables that advice needs: about 2 MB for a trip game, and far less for the rest."""

    def __init__(self) -> None:
        self._tables: dict[Terms, Any] = {}

    def ready(self, game: Game[Any, Any], view: TableView) -> bool:
        return all(terms in self._tables for terms in _needs(game, view))

    def prepare(self, game: Game[Any, Any], view: TableView) -> None:
        """Build the tables for every bet that this view shows. It may be in any phase."""
        for terms in _needs(game, view):
            self._table(terms)

    def advise(self, game: Game[Any, Any], view: TableView) -> Advice | None:
        """None unless the player has cards to choose between, in a game that has a trainer."""
        match view:
            case VideoPokerView(phase="holding"):
                choices = _holds(self._table(_paytable(view, view.bet)), view)
            case SlotView(phase="picking"):
                choices = _picks(self._table((Picks, view.charts[view.up])), view)
            case TripView(phase="choosing") if isinstance(game, Trip):
                choices = list(_turns(self._table((_solve_trip, type(game))), game, view))
            case _:
                return None
        choices.sort(key=attrgetter("cents"), reverse=True)
        return Advice(tuple(choices))

    def _table(self, terms: Terms) -> Any:
        if (table := self._tables.get(terms)) is None:
            # Threads that race here at worst build a table twice, so the screen waits for no lock.
            table = self._tables[terms] = terms[0](*terms[1:])
            for oldest in list(self._tables)[:-MOST_TABLES]:
                self._tables.pop(oldest, None)
        return table


def _needs(game: Game[Any, Any], view: TableView) -> list[Terms]:
    match view:
        case VideoPokerView():
            return [_paytable(view, bet) for bet in BETS]
        case SlotView():
            return [(Picks, chart) for chart in view.charts]
        case TripView():
            return [(_solve_trip, type(game))]
    return []


def _paytable(view: VideoPokerView, bet: int) -> Terms:
    return _solve_holds, view.variant, tuple([row[bet - 1] // bet for row in view.paytable])


def _solve_holds(variant: str, pays: tuple[int, ...]) -> "draws.Holds":
    from cabinet.odds.solvers import draws

    return draws.Holds(variant, pays)


def _solve_trip(game: type[Trip]) -> "trip.Trip":
    from cabinet.odds.solvers import trip

    return trip.Trip(game.scoring)


def _holds(holds: "draws.Holds", view: VideoPokerView) -> list[Choice]:
    values = holds.values(view.hand)
    held = sum([1 << card for card, flag in enumerate(view.held) if flag])
    stake = view.bet * view.coin_cents
    return [
        Choice(values[hold] * stake, _TOGGLES[hold ^ held], _PLACES[hold])
        for hold in holds.preferred
    ]


def _picks(picks: Picks, view: SlotView) -> list[Choice]:
    rest = {wheel: card for wheel, card in enumerate(view.cards) if wheel not in view.picks}
    position = tuple(sorted(view.cards[at] for at in view.picks)), tuple(sorted(rest.values()))
    return [
        Choice(picks.value(*position, card) * view.coin_cents, (PICK_ACTIONS[wheel],), (wheel,))
        for wheel, card in rest.items()
    ]


def _turns(solved: "trip.Trip", game: Trip, view: TripView) -> Iterator[Choice]:
    if not view.count:
        raise ValueError("This view has no count. Take it from counted(game).")
    for side, place in SIDES.items():
        field = view.cards[MIDDLE], view.cards[place], view.cards[LEFT + RIGHT - place]
        for wager, chance in solved.choices(view.turn - 1, view.tally, view.count, *field).items():
            actions = (*_declare(game, view.wager, wager), side)
            yield Choice(chance * view.prize, actions, (place,), wager)


def _declare(game: Trip, declared: int, wager: int) -> tuple[str, ...]:
    """The presses that change one wager to another."""
    if wager == declared:
        return ()
    if game.actions.issuperset(OPTIONS):
        return (next((name for name, each in OPTIONS.items() if each == wager), "cancel"),)
    return ("bet-more" if wager > declared else "bet-less",) * abs(wager - declared)
