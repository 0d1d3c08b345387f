"""What every hold in video poker is worth, without dealing a single draw.

Let total(T) be the pays of all final hands that contain the cards T. The draws to a hold are the
hands that contain it and no discard, so by inclusion and exclusion their pays are an alternating
sum of total(T) over the sets T between the hold and the deal. And total(T) needs no table of
2,598,960 hands: it is a part that depends on T's ranks alone, plus an extra for each suit that T
could be a flush in.

Every figure is a whole number below 2**53, so floating point is exact and equal holds are equal.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, lcm

import numpy as np

from cabinet.games.video_poker.variants import NOTHING, VARIANTS
from cabinet.odds.arrays import Floats, Ints
from cabinet.rules.cards import ACE, DECK, DEUCE, HAND_SIZE, SUITS, rank, suit

_RANK_VALUES = range(DEUCE, ACE + 1)
HOLDS = range(2**HAND_SIZE)  # Bit n is set if card n is held.
PREFERRED = sorted(HOLDS, key=int.bit_count)[::-1]  # Of equal holds, play the one that keeps most.
_DRAWS = [comb(len(DECK) - HAND_SIZE, HAND_SIZE - hold.bit_count()) for hold in HOLDS]
WAYS_A_DEAL = lcm(*_DRAWS)  # Puts every hold's draws over one denominator.

# Row H, column T: how many times total(T) counts towards hold H.
ALTERNATING = np.array(
    [
        [(-1) ** (t ^ hold).bit_count() * WAYS_A_DEAL // draws * (t & hold == hold) for t in HOLDS]
        for hold, draws in zip(HOLDS, _DRAWS, strict=True)
    ],
    dtype=np.float64,
)

# A set of ranks is known by a number whose digits in base five count its cards of each rank.
_DIGITS = np.array([0] * DEUCE + [5**place for place in range(len(_RANK_VALUES))])
_MEMBERS = np.array([[hold >> card & 1 for card in range(HAND_SIZE)] for hold in HOLDS])
_FULL_HANDS = [
    ranks
    for ranks in combinations_with_replacement(_RANK_VALUES, HAND_SIZE)
    if ranks[0] != ranks[-1]
]
RANKS = np.array(_FULL_HANDS)
_KEYS, _SUBSETS = np.unique(_MEMBERS @ _DIGITS[RANKS].T, return_inverse=True)
RANK_SETS = len(_KEYS)
_HAND_SETS = _SUBSETS[-1]
_COPIES = _KEYS[:, None] // _DIGITS[DEUCE:] % 5
_SIZES = _COPIES.sum(axis=1)


def subsets(ranks: Ints) -> Ints:
    """For each of the 32 subsets of a hand (or of many hands), the index of its set of ranks."""
    sets: Ints = _KEYS.searchsorted(_MEMBERS @ _DIGITS[ranks].T)
    return sets


@cache
def flush_suits(suits: tuple[str, ...]) -> Floats:
    """For each subset of a hand, how many suits it could be a flush in. A wild card has suit ""."""
    shown = ({each for card, each in enumerate(suits) if t >> card & 1} - {""} for t in HOLDS)
    return np.array([len(each) == 1 if each else len(SUITS) for each in shown], dtype=np.float64)


@cache
def _growth(size: int) -> tuple[Ints, Ints]:
    """The sets of ranks of this size, and what each becomes with one more card of each rank."""
    sets = np.flatnonzero(size == _SIZES)
    return sets, _KEYS.searchsorted(_KEYS[sets, None] + _DIGITS[DEUCE:]) % RANK_SETS


@cache
def _lines(variant_name: str) -> tuple[Ints, Ints, Ints]:
    """The paytable line of each full set of ranks, unsuited and suited, and one suit's cards."""
    variant = VARIANTS[variant_name]
    line = {prize.hand: row for row, prize in enumerate(variant.prizes)}
    line[NOTHING] = len(line)
    in_a_suit = np.array([len(SUITS) if each == variant.wild_rank else 1 for each in _RANK_VALUES])
    unsuited = np.array([line[variant.classify(ranks, False)] for ranks in _FULL_HANDS])
    suited = unsuited.copy()
    flushes = np.flatnonzero((_COPIES[_HAND_SETS] <= in_a_suit).all(axis=1))
    suited[flushes] = [line[variant.classify(_FULL_HANDS[each], True)] for each in flushes.tolist()]
    return unsuited, suited, in_a_suit


def totals(variant_name: str, worth: Floats) -> Floats:
    """Both parts of total(T) for every set of ranks.

    `worth` has a row for each line of the paytable, then one for a losing hand.
    """
    unsuited, suited, in_a_suit = _lines(variant_name)
    plain, extra = parts = np.zeros((2, RANK_SETS, *worth.shape[1:]))
    plain[_HAND_SETS] = worth[unsuited]
    extra[_HAND_SETS] = worth[suited] - worth[unsuited]
    for size in reversed(range(HAND_SIZE)):
        sets, grown = _growth(size)
        for part, cards in ((plain, len(SUITS)), (extra, in_a_suit)):
            left = np.maximum(cards - _COPIES[sets], 0)
            # Each final hand is reached once for every card that it adds.
            part[sets] = np.einsum("sr,sr...->s...", left, part[grown]) / (HAND_SIZE - size)
    return parts


class Holds:
    """The value of every hold of any deal, under one paytable."""

    preferred = PREFERRED

    def __init__(self, variant_name: str, pays: Sequence[int]) -> None:
        wild = VARIANTS[variant_name].wild_rank
        self._plain, self._extra = totals(variant_name, np.array([*pays, 0.0]))
        self._ranks = {card: rank(card) for card in DECK}
        self._suits = {card: "" if rank(card) == wild else suit(card) for card in DECK}

    def values(self, cards: Sequence[str]) -> list[float]:
        """The average pay of each hold, indexed by its bits."""
        sets = subsets(np.array([self._ranks[card] for card in cards]))
        flushes = flush_suits(tuple([self._suits[card] for card in cards]))
        ways = ALTERNATING @ (self._plain[sets] + flushes * self._extra[sets])
        values: list[float] = (ways / WAYS_A_DEAL).tolist()
        return values

    def best(self, cards: Sequence[str]) -> tuple[list[str], float]:
        """The cards to keep, and their average pay."""
        values = self.values(cards)
        hold = max(PREFERRED, key=values.__getitem__)
        return [card for at, card in enumerate(cards) if hold >> at & 1], values[hold]
