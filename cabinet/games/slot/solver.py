"""Best picks in Slot TRACS. The wheels are independent, so their order does not matter.

Every chance is a number of eighths, so floating point is exact and equal picks are equal.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

from cabinet.games.slot.game import PICKS, prize
from cabinet.games.slot.rules import WHEELS
from cabinet.rules import tracs

Cards = tuple[str, ...]  # Sorted.
Position = tuple[Cards, Cards]  # The cards picked, and those still on the wheels.

_COPIES = Counter(tracs.DECK) + Counter(map(tracs.track, tracs.DECK))
_TREADS = sorted(set(tracs.DECK))
_TRACKS = sorted(set(map(tracs.track, tracs.DECK)))
# What a card on a wheel may turn out to be.
_TURNS_UP = {
    shown: [
        (card, _COPIES[card] / _COPIES[shown])
        for card in _TREADS
        if shown in (card, tracs.track(card))
    ]
    for shown in _COPIES
}


class Picks:
    """Best play under one chart."""

    def __init__(self, chart: Sequence[int]) -> None:
        self._chart = chart
        self._worth = cache(self._solve)

    def value(self, picked: Cards, rest: Cards, pick: str) -> float:
        """The average prize, in coins, from picking one of `rest` and then playing best."""
        return sum(chance * self._worth(*after) for after, chance in _turn(picked, rest, pick))

    def frequencies(self, up: int) -> list[float]:
        """The ways to make each rareness of flush, then the ways to make none."""
        positions: dict[Position, float] = {((), wheels): ways for wheels, ways in _spins(up)}
        for _ in range(PICKS):
            following: dict[Position, float] = {}
            for (picked, rest), ways in positions.items():
                best = max(rest, key=lambda pick: self.value(picked, rest, pick))
                for after, chance in _turn(picked, rest, best):
                    following[after] = following.get(after, 0) + ways * chance
            positions = following
        lines = dict.fromkeys((*tracs.RARENESSES, None), 0.0)
        for (picked, _), ways in positions.items():
            lines[tracs.rareness(picked)] += ways
        return list(lines.values())

    def _solve(self, picked: Cards, rest: Cards) -> float:
        if len(picked) == PICKS:
            return prize(picked, self._chart)
        return max(self.value(picked, rest, pick) for pick in set(rest))


@cache
def _turn(picked: Cards, rest: Cards, pick: str) -> list[tuple[Position, float]]:
    """Each position that a pick can lead to, with its chance."""
    place = rest.index(pick)
    left = rest[:place] + rest[place + 1 :] if len(picked) + 1 < PICKS else ()
    return [((tuple(sorted((*picked, card))), left), chance) for card, chance in _TURNS_UP[pick]]


def _spins(up: int) -> Iterator[tuple[Cards, int]]:
    """Each different sight on the wheels, and the ways to spin it."""
    for treads, tracks in product(
        combinations_with_replacement(_TREADS, up),
        combinations_with_replacement(_TRACKS, WHEELS - up),
    ):
        wheels = tracks + treads
        orders = factorial(up) * factorial(len(tracks))
        orders //= prod(map(factorial, Counter(wheels).values()))
        yield tuple(sorted(wheels)), orders * prod(_COPIES[card] for card in wheels)
