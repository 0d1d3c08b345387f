"""The worth of each wager on each side, to a player who counts."""

from collections.abc import Iterator, Sequence
from math import gcd
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from cabinet.games.trip.game import LEFT, MIDDLE, RIGHT, SIDES, Trip, TripTable, TripView
from cabinet.games.trip.scoring import StraightScoring, Tally, lowest_terms
from cabinet.model import Value
from cabinet.odds.adviser import Adviser, Choice, Solution
from cabinet.rules import counting
from cabinet.rules.counting import Count
from cabinet.translation import phrase, tr

if TYPE_CHECKING:
    from cabinet.games.trip.solver import SolvedTrip

_FIRST = {
    "spare": phrase("spare, then the marked card"),
    "dare": phrase("dare, then the marked card"),
    "cancel": phrase("cancel, then the marked card"),
    "bet-more": phrase("bet more, then the marked card"),
    "bet-less": phrase("bet less, then the marked card"),
}


class TripAdviser(Adviser[Trip, TripView]):
    def __init__(self, game: Trip) -> None:
        super().__init__(game.with_rules(replace(game.rules, counting_aid=True)))

    def solutions(self, view: TripView) -> "list[Solution[SolvedTrip]]":
        return [self._solution(view.prizes)]

    def choices(self, view: TripView) -> Iterator[Choice]:
        if view.phase != "choosing":
            return
        assert view.count, "Take the view from this adviser, which counts."
        worths = self._worths(view.prizes, view.turn, view.tally, view.count, view.cards)
        for worth, side, wager in worths:
            actions = (*self.game.declare(view.wager, wager), side)
            yield Choice(worth * gcd(*view.prizes), actions, (SIDES[side],))

    def presses(self, table: Value, credit: int, source: Random, thrifty: bool) -> Sequence[str]:
        """From the cards that are shown, without the cost of a whole view."""
        trip = cast(TripTable, table)
        if trip.turned is not None:
            return ("continue",)
        count, prizes = counting.unseen(trip.shown), trip.ladder
        worths = self._worths(prizes, trip.turn, trip.tally, count, trip.shown_field)
        _, side, wager = max(worths, key=itemgetter(0))
        return *self.game.declare(trip.wager, wager), side

    def describe(self, choice: Choice) -> str:
        return tr(_FIRST.get(choice.actions[0], "")) or super().describe(choice)

    def _worths(
        self, prizes: tuple[int, ...], turn: int, tally: Tally, count: Count, cards: Sequence[str]
    ) -> list[tuple[float, str, int]]:
        """In the prizes' lowest terms, with the side and the wager of each."""
        solved, found = self.solved(self._solution(prizes)), []
        for side, place in SIDES.items():
            field = cards[MIDDLE], cards[place], cards[LEFT + RIGHT - place]
            for wager, worth in solved.choices(turn - 1, tally, count, *field).items():
                found.append((worth, side, wager))
        return found

    def _solution(self, prizes: tuple[int, ...]) -> "Solution[SolvedTrip]":
        return Solution(_solve, (self.game.scoring, lowest_terms(prizes)))


def _solve(scoring: StraightScoring, prizes: tuple[int, ...]) -> "SolvedTrip":
    from cabinet.games.trip.solver import SolvedTrip

    return SolvedTrip(scoring, prizes)
