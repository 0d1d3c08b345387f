"""What a trip through the deck is worth, by working back from its last turn.

A position is the count, the middle card's colour and the tally. Tallies whose futures are alike
(all those already lost, for one) are solved once, and every count is solved at the same time.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from cabinet.games.trip.scoring import TURNS, StraightScoring, Tally
from cabinet.odds import counts
from cabinet.odds.arrays import Floats, Ints
from cabinet.odds.counts import COLOURS, KIND, SHAPES, STRIDES, UNSEEN
from cabinet.rules import tracs
from cabinet.rules.counting import Count

Skill = Literal["best", "counting", "full-deck"]
_Moves = tuple[
    tuple[int, int], ...
]  # For each wager, the rows that a match and a mismatch lead to.

# The counts that can hold after each number of turns, and each count's place among them.
_LAYERS = [np.flatnonzero(len(tracs.DECK) - 1 - 2 * n == counts.SIZES) for n in range(TURNS + 1)]
_PLACE = np.zeros_like(counts.SIZES)
for _layer in _LAYERS:
    _PLACE[_layer] = np.arange(len(_layer))


class SolvedTrip:
    """One way of scoring, solved for a prize on each rung, or for one prize on them all.

    Wagers are always the best. So is the choice of track, unless the player has less `skill` and
    turns the likelier match, by the full deck's odds or by the count's.
    """

    def __init__(
        self, scoring: StraightScoring, prizes: Sequence[int] = (1,), skill: Skill = "best"
    ) -> None:
        self._scoring, self._skill = scoring, skill
        self._known_moves = cache(self._moves)
        *turns, last = self._tallies()
        # A finished trip's row is the place of its prize, and the last row is for a loss.
        rungs, loss = {tally: scoring.rung(tally) for tally in last}, len(prizes)
        ends = {tally: loss if n is None else min(n, loss - 1) for tally, n in rungs.items()}
        # By turns played: each tally's row, each row's moves to the next turn's rows, and the
        # values by row, middle colour and count.
        self._rows, self._futures = {TURNS: ends}, dict[int, list[_Moves]]()
        self._values = {TURNS: np.multiply.outer([*prizes, 0], np.ones((2, len(_LAYERS[TURNS]))))}
        for played in reversed(range(TURNS)):
            self._solve_turn(played, turns[played])

    def value(self) -> float:
        """The average prize of a trip not yet dealt."""
        return float((self._values[0] * _first_middle()).sum())

    def chances(self) -> list[float]:
        """Of each prize, and then of a loss."""
        positions = _first_middle()[None]
        for played in range(TURNS):
            positions = self._play_turn(played, positions)
        return [float(row.sum()) for row in positions]

    def choices(
        self, played: int, tally: Tally, count: Count, middle: str, turned: str, other: str
    ) -> dict[int, float]:
        """The worth of each wager, if track `turned` is chosen over `other`."""
        # Eight numbers for each wager, so NumPy's arithmetic would cost more than it saves.
        (a, at_a), (b, at_b), (c, at_c), (d, at_d) = _ways_on(played, count, middle, turned, other)
        later = self._values[played + 1]
        worth, width = later.item, later.size // len(later)
        return {
            wager: a * worth(hit * width + at_a)
            + b * worth(hit * width + at_b)
            + c * worth(miss * width + at_c)
            + d * worth(miss * width + at_d)
            for wager, (hit, miss) in self._known_moves(played, tally).items()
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
        futures: dict[_Moves, int] = {}
        self._rows[played] = {}
        for tally in tallies:
            moves = tuple(sorted(set(self._moves(played, tally).values())))
            self._rows[played][tally] = futures.setdefault(moves, len(futures))
        self._futures[played] = list(futures)
        values = []
        for by_wager in self._worths(played):
            left = np.maximum.reduce(by_wager)
            best = np.where(self._turns_left(played, left), left, left.swapaxes(1, 2))
            values.append(best.sum(axis=(1, 2)))
        self._values[played] = np.array(values)

    def _worths(self, played: int) -> Iterator[list[Floats]]:
        """For each row, and each of its moves, the worth of turning the left track.

        That is by the middle colour, the left track's shape, the right one's and the count.
        """
        chances, after = _deals(played)
        worth = [(row.take(after) * chances).sum(axis=0) for row in self._values[played + 1]]
        for moves in self._futures[played]:
            yield [worth[hit] + worth[miss][::-1] for hit, miss in moves]

    def _turns_left(self, played: int, left: Floats) -> NDArray[np.bool_]:
        """Where the left track is preferred, given the worth of turning it."""
        if self._skill == "best":
            return left >= left.swapaxes(1, 2)
        unseen = UNSEEN[:, _LAYERS[played] if self._skill == "counting" else [counts.FULL]][KIND]
        match = unseen / np.maximum(unseen.sum(axis=0), 1)
        return np.asarray(match[:, :, None] >= match[:, None, :])

    def _play_turn(self, played: int, positions: Floats) -> Floats:
        """From the chance of each position before a turn, the chance of each after it."""
        chances, after = _deals(played)
        later = self._values[played + 1]
        turned = np.zeros((len(later), *chances.shape[1:]))
        for here, moves, by_wager in zip(
            positions, self._futures[played], self._worths(played), strict=True
        ):
            left = self._turns_left(played, np.maximum.reduce(by_wager))
            # Turning the right track is turning the left one of the same deal, mirrored.
            weight = here[:, None, None] * (1.0 * left + ~left.swapaxes(1, 2))
            wager = np.argmax(by_wager, axis=0)
            for index, (hit, miss) in enumerate(moves):
                chosen = weight * (wager == index)
                turned[hit] += chosen
                turned[miss] += chosen[::-1]
        rows = [
            np.bincount(after.ravel(), (chances * row).ravel(), later[0].size) for row in turned
        ]
        return np.reshape(rows, later.shape)


def _first_middle() -> Floats:
    """The chance of each position as a trip begins."""
    start = np.zeros((2, len(_LAYERS[0])))
    places = np.arange(2)[:, None], _PLACE[counts.FULL - STRIDES[KIND]]
    start[places] = UNSEEN[KIND, counts.FULL] / len(tracs.DECK)
    return start


def _ways_on(
    played: int, count: Count, middle: str, turned: str, other: str
) -> tuple[tuple[float, int], ...]:
    """The chance and the position of each way to match, and then of each way not to."""
    chances, after = _deals(played)
    here = np.s_[
        :, :, SHAPES.index(turned[1]), SHAPES.index(other[1]), _PLACE[counts.number(count)]
    ]
    same = COLOURS.index(tracs.colour(middle))
    (first, second), (at_first, at_second) = chances[here].tolist(), after[here].tolist()
    total, differs = sum(first) + sum(second), 1 - same
    return (
        (first[same] / total, at_first[same]),
        (second[same] / total, at_second[same]),
        (first[differs] / total, at_first[differs]),
        (second[differs] / total, at_second[differs]),
    )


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
