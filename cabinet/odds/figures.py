"""Each solver's answer as a list of numbers, fit for the cache.

A solver is imported only when it is called, as most of them need NumPy.
"""

from typing import TYPE_CHECKING, cast

from cabinet.games.black import scoring
from cabinet.games.registry import GAMES
from cabinet.games.trip.game import Trip
from cabinet.odds.cache import Figures

if TYPE_CHECKING:
    from cabinet.odds.solvers.trip import Skill

BLACK_ENDS = [
    (outcome, chips)
    for outcome in sorted(filter(None, scoring.PAYS), key=scoring.PAYS.__getitem__, reverse=True)
    for chips in range(scoring.ANTE, scoring.MOST_CHIPS + 1)
]


def video_poker_hands(variant: str, pays: tuple[int, ...]) -> Figures:
    from cabinet.odds.solvers import paytable

    return paytable.frequencies(variant, pays)


def slot_flushes(up: int, chart: tuple[int, ...]) -> Figures:
    from cabinet.odds.solvers import slot

    return slot.Picks(chart).frequencies(up)


def trip_wins(game: str, skill: "Skill") -> Figures:
    from cabinet.odds.solvers import trip

    return [trip.Trip(cast(type[Trip], GAMES[game]).scoring, skill).value()]


def black_first_hand() -> Figures:
    """The chance of each of BLACK_ENDS."""
    from cabinet.odds.solvers import black

    chances = black.first_hand()
    return [chances.get(end, 0.0) for end in BLACK_ENDS]


def black_return_limit() -> Figures:
    from cabinet.odds.solvers import black

    return [black.return_limit()]


def black_perfect_counting() -> Figures:
    from cabinet.odds.solvers import black

    return [black.perfect_counting()]
