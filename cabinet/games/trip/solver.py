"""The chance of winning a trip through the deck, by working back from its last turn.

A position is the count, the middle card's colour and the tally. Tallies whose futures are alike
(all those already lost, for one) are solved once, and every count is solved at the same time.
"""

from collections.abc import Callable
from functools import cache
from typing import Literal

import numpy as np

from cabinet.games.trip.scoring import TURNS, StraightScoring, Tally
from cabinet.odds import counts
from cabinet.odds.arrays import Floats, Ints
from cabinet.odds.counts import COLOURS, KIND, SHAPES, STRIDES, UNSEEN
from cabinet.rules import tracs
from cabinet.rules.counting import Count

Skill = Literal["best", "counting", "full-deck"]

# The counts that can hold after each number of turns, and each count's place among them.
_LAYERS = [np.flatnonzero(len(tracs.DECK) - 1 - 2 * n == counts.SIZES) for n in range(TURNS + 1)]
_PLACE = np.zeros_like(counts.SIZES)
for _layer in _LAYERS:
    _PLACE[_layer] = np.arange(len(_layer))


class SolvedTrip:
    """One way of scoring, solved. `goal` values a finished trip: by default, 1 for a win.

    Wagers are always the best. So is the choice of track, unless the player has less `skill` and
    turns the likelier match, by the full deck's odds or by the count's.
    """

    def __init__(
        self,
        scoring: StraightScoring,
        skill: Skill = "best",
        goal: Callable[[Tally], float] | None = None,
    ) -> None:
        self._scoring, self._skill = scoring, skill
        *turns, last = self._tallies()
        ends = {tally: float((goal or scoring.won)(tally)) for tally in last}
        worths = sorted(set(ends.values()))
        # By turns played: each tally's row, and the values by row, middle colour and count.
        self._rows = {TURNS: {tally: worths.index(worth) for tally, worth in ends.items()}}
        self._values = {TURNS: np.multiply.outer(worths, np.ones((2, len(_LAYERS[TURNS]))))}
        for played in reversed(range(TURNS)):
            self._solve_turn(played, turns[played])

    def value(self) -> float:
        """The worth of a trip not yet dealt."""
        start = self._values[0][self._rows[0][self._scoring.start]]
        by_middle = start[np.arange(2)[:, None], _PLACE[counts.FULL - STRIDES[KIND]]]
        return float((by_middle * UNSEEN[KIND, counts.FULL]).sum() / len(tracs.DECK))

    def choices(
        self, played: int, tally: Tally, count: Count, middle: str, turned: str, other: str
    ) -> dict[int, float]:
        """The worth of each wager, if track `turned` is chosen over `other`."""
        chances, after = _deals(played)
        here = np.s_[:, :, SHAPES.index(turned[1]), SHAPES.index(other[1])]
        place = _PLACE[counts.number(count)]
        chance = chances[here][..., place]
        later = self._values[played + 1].reshape(len(self._values[played + 1]), -1)
        worth = (later[:, after[here][..., place]] * chance).sum(axis=1) / chance.sum()
        same = COLOURS.index(tracs.colour(middle))
        return {
            wager: float(worth[hit, same] + worth[miss, 1 - same])
            for wager, (hit, miss) in self._moves(played, tally).items()
        }

    def _results(self, tally: Tally) -> dict[int, tuple[Tally, Tally]]:
        """The tally after a match and after a mismatch, for each wager."""
        score = self._scoring.score
        if self._scoring.bust(tally):
            return {0: (tally, tally)}
        return {
            wager: (score(tally, wager, True), score(tally, wager, False))
            for wager in self._scoring.wagers(tally)
        }

    def _tallies(self) -> list[set[Tally]]:
        turns = [{self._scoring.start}]
        for _ in range(TURNS):
            pairs = (pair for tally in turns[-1] for pair in self._results(tally).values())
            turns.append({tally for pair in pairs for tally in pair})
        return turns

    def _moves(self, played: int, tally: Tally) -> dict[int, tuple[int, int]]:
        rows = self._rows[played + 1]
        return {
            wager: (rows[hit], rows[miss]) for wager, (hit, miss) in self._results(tally).items()
        }

    def _solve_turn(self, played: int, tallies: set[Tally]) -> None:
        futures: dict[frozenset[tuple[int, int]], int] = {}
        self._rows[played] = {
            tally: futures.setdefault(frozenset(self._moves(played, tally).values()), len(futures))
            for tally in tallies
        }
        chances, after = _deals(played)
        # By row, then the turned card's colour, its shape, the other's shape and the count.
        worth = [(row.take(after) * chances).sum(axis=0) for row in self._values[played + 1]]
        values = []
        for moves in futures:
            best = np.maximum.reduce([worth[hit] + worth[miss][::-1] for hit, miss in moves])
            values.append(self._turn_a_track(played, best).sum(axis=(1, 2)))
        self._values[played] = np.array(values)

    def _turn_a_track(self, played: int, worth: Floats) -> Floats:
        """From the worth of turning the left track, that of turning whichever is preferred."""
        right = worth.swapaxes(1, 2)
        if self._skill == "best":
            return np.maximum(worth, right)
        unseen = UNSEEN[:, _LAYERS[played] if self._skill == "counting" else [counts.FULL]][KIND]
        match = unseen / np.maximum(unseen.sum(axis=0), 1)
        return np.where(match[:, :, None] >= match[:, None, :], worth, right)


@cache
def _deals(played: int) -> tuple[Floats, Ints]:
    """The chance of each pair of tracks, and the position (colour and count) that it leads to.

    Both are by the other card's colour, the turned card's, its shape, the other's, and the count.
    """
    layer, size = _LAYERS[played], len(tracs.DECK) - 1 - 2 * played
    turned, other = KIND[None, :, :, None], KIND[:, None, None, :]
    unseen = UNSEEN[:, layer]
    pairs = unseen[turned] * (unseen[other] - (turned == other)[..., None])
    left = np.where(pairs, layer - (STRIDES[turned] + STRIDES[other])[..., None], 0)
    middle = np.arange(2).reshape(2, 1, 1, 1, 1)
    return pairs / (size * (size - 1)), _PLACE[left] + middle * len(_LAYERS[played + 1])
