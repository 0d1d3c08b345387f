"""Skilled players at the real rules, to set beside the theory."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import sqrt
from random import Random

from cabinet.model import Value
from cabinet.odds.analyser import Expectation
from cabinet.odds.cache import Cache
from cabinet.odds.model import Bet, Odds, Outcome
from cabinet.odds.spins import SpinOdds
from cabinet.rules.chance import Chance
from cabinet.rules.game import ENDLESS_CREDIT
from cabinet.rules.offers import DEAL

ERRORS_ALLOWED = 4  # Chance alone strays further about once in 16,000 runs.


class Played(Value, frozen=True):
    staked: int  # In coins.
    paid: int
    moves: int = 1


class Comparison(Value, frozen=True):
    """`net` is the player's gain a game, in coins, and `error` is its standard error."""

    games: int
    fraction: float
    hit_rate: float
    net: float
    error: float
    expected: Expectation

    @property
    def agrees(self) -> bool:
        gap = self.net - self.expected.net
        return (abs(gap) if self.expected.exact else gap) <= ERRORS_ALLOWED * self.error + 1e-9


class SkilledPlayer:
    """The game's adviser, at a table where Deal makes that bet."""

    def __init__(self, bet: Bet) -> None:
        self._game, self._table = bet.game.analyser().seat(bet)
        self._adviser, self._coin_cents = self._game.adviser(), bet.coin_cents

    def rounds(self, source: Random, games: int) -> Iterator[Played]:
        """From a fresh table."""
        play, presses, table = self._game.play, self._adviser.presses, self._table
        chance = Chance(source)
        for _ in range(games):
            move = play(table, DEAL, ENDLESS_CREDIT, chance)
            staked, paid, moves = move.staked, move.paid, 1
            while not (move.entries and move.end):
                for action in presses(move.table, ENDLESS_CREDIT, source, thrifty=False):
                    move = play(move.table, action, ENDLESS_CREDIT, chance)
                    moves += 1
                    if move.entries:
                        staked, paid = staked + move.staked, paid + move.paid
            table = move.table
            yield Played(staked // self._coin_cents, paid // self._coin_cents, moves)


def sampled(bet: Bet, games: int) -> Odds:
    """How whole games end, in a run that is the same each time."""
    ends = Counter((e.staked, e.paid) for e in SkilledPlayer(bet).rounds(Random(1), games))
    return Odds(tuple(Outcome("", stake, paid, ways) for (stake, paid), ways in ends.items()))


def compare(bet: Bet, played: Mapping[Played, int], cache: Cache) -> Comparison:
    games = staked = paid = hits = squares = 0
    odds = bet.solve(cache)
    free_spins = isinstance(odds, SpinOdds)  # They are a hit, even if they win nothing.
    for each, times in played.items():
        games += times
        staked += times * each.staked
        paid += times * each.paid
        hits += times * (each.paid > 0 or (free_spins and each.moves > 1))
        squares += times * (each.paid - each.staked) ** 2
    net = (paid - staked) / games
    # Theory's spread covers a run that has met no jackpot, and the run's own one that has.
    variance = max(squares / games - net**2, odds.variance * odds.stake**2)
    expected = bet.game.analyser().expectation(bet, cache)
    return Comparison(games, paid / staked, hits / games, net, sqrt(variance / games), expected)
