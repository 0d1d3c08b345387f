"""What every hold in video poker is worth, without dealing a single draw.

Let total(T) be the pays of all final hands that contain the cards T. The draws to a hold are the
hands that contain it and no discard, so by inclusion and exclusion their pays are an alternating
sum of total(T) over the sets T between the hold and the deal. And total(T) needs no table of
2,598,960 hands: it is a part that depends on T's ranks alone, plus an extra for each suit that T
could be a flush in.

Every figure is a whole number below 2**53, so floating point is exact and equal holds are equal.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from cabinet.games.video_poker.solver.decks import HOLDS, MEMBERS, deck_of, made_in
from cabinet.games.video_poker.variants import VARIANTS
from cabinet.odds.arrays import Floats, Ints
from cabinet.rules.cards import HAND_SIZE, SUITS, rank, suit

PREFERRED = sorted(HOLDS, key=int.bit_count)[::-1]  # Of equal holds, play the one that keeps most.

_IN_ORDER = np.array(PREFERRED)
_SUIT_DIGITS = (len(SUITS) + 1) ** np.arange(HAND_SIZE)


@cache
def flush_suits(suits: tuple[str, ...]) -> Floats:
    """For each subset of a hand, how many suits it could be a flush in. A wild card has suit ""."""
    found: Floats = _flush_suits()[int(_SUIT_DIGITS @ list(map(_suit_number, suits)))]
    return found


def _suit_number(name: str) -> int:
    return SUITS.index(name) + 1 if name else 0


@cache
def _flush_suits() -> Floats:
    """The same for every five suits, by the number that has them as its digits."""
    base = len(SUITS) + 1
    suits = np.arange(base**HAND_SIZE)[:, None] // _SUIT_DIGITS % base
    shown = sum((suits == each) @ MEMBERS.T > 0 for each in range(1, base))
    return np.array([len(SUITS), 1, 0, 0, 0], dtype=np.float64).take(np.asarray(shown))


@cache
def lines(variant_name: str) -> Ints:
    """The paytable line of each five ranks, unsuited and suited. One past the last is a loss."""
    variant = VARIANTS[variant_name]
    different, made = made_in(variant.wild_rank)
    rows = (variant.row_of(each) for each in different)
    found: Ints = np.array([len(variant.prizes) if row is None else row for row in rows])[made]
    return found


def totals(variant_name: str, worth: Floats) -> Floats:
    """Both parts of total(T) for every set of ranks.

    `worth` has a row for each line of the paytable, then one for a losing hand.
    """
    wild_rank = VARIANTS[variant_name].wild_rank
    deck, (unsuited, suited) = deck_of(wild_rank), lines(variant_name)
    plain, extra = parts = np.zeros((2, deck.set_count, *worth.shape[1:]))
    plain[deck.hand_sets] = worth[unsuited]
    extra[deck.hand_sets] = worth[suited] - worth[unsuited]
    for size in reversed(range(HAND_SIZE)):
        sets, grown = deck.growth[size]
        for part, cards in ((plain, deck.copies), (extra, deck.in_a_suit(wild_rank))):
            left = np.maximum(cards - deck.in_set[sets], 0)
            # Each final hand is reached once for every card that it adds.
            part[sets] = np.einsum("sr,sr...->s...", left, part[grown]) / (HAND_SIZE - size)
    return parts


@lru_cache(maxsize=2)
def totals_by_line(variant_name: str) -> Floats:
    """As `totals`, counting the hands on each line, and the losing ones."""
    return totals(variant_name, np.eye(len(VARIANTS[variant_name].prizes) + 1))


class Holds:
    """The value of every hold of any deal, under one paytable."""

    preferred = PREFERRED

    def __init__(self, variant_name: str, pays: Sequence[int]) -> None:
        self._variant = variant = VARIANTS[variant_name]
        self._deck = deck_of(variant.wild_rank)
        self._plain, self._extra = totals(variant_name, np.array([*pays, 0.0]))
        self._ranks = {card: rank(card) for card in variant.deck}
        self._suits = {card: "" if variant.is_wild(card) else suit(card) for card in variant.deck}

    def values(self, cards: Sequence[str]) -> list[float]:
        """The average pay of each hold, indexed by its bits."""
        values: list[float] = (self._ways(cards) / self._deck.ways_a_deal).tolist()
        return values

    def chances(self, cards: Sequence[str]) -> list[list[float]]:
        """For each hold, its chance of ending on each line of the paytable, and of nothing."""
        (sets, flushes), (plain, extra) = self._subsets(cards), totals_by_line(self._variant.name)
        ways = self._deck.alternating @ (plain[sets] + flushes[:, None] * extra[sets])
        chances: list[list[float]] = (ways / self._deck.ways_a_deal).tolist()
        return chances

    def best(self, cards: Sequence[str]) -> tuple[list[str], float]:
        """The cards to keep, and their average pay."""
        hold, value = self.best_hold(cards)
        return [card for at, card in enumerate(cards) if hold >> at & 1], value

    def best_hold(self, cards: Sequence[str]) -> tuple[int, float]:
        """Its bits, and its average pay."""
        ways = self._ways(cards)
        hold = PREFERRED[ways.take(_IN_ORDER).argmax()]
        return hold, ways.item(hold) / self._deck.ways_a_deal

    def best_of_many(self, deals: Ints) -> tuple[Ints, Floats, Ints]:
        """For rows of places in the deck: the best hold's bits, its value, and the dealt line."""
        deck = self._variant.deck
        ranks = np.array([self._ranks[card] for card in deck])[deals]
        suits = np.array([_suit_number(self._suits[card]) for card in deck])[deals]
        sets, flushes = self._deck.subsets(ranks).T, _flush_suits()[suits @ _SUIT_DIGITS]
        dealt = lines(self._variant.name)[
            flushes[:, -1].astype(np.intp), self._deck.hand_of(sets[:, -1])
        ]
        flushes *= self._extra.take(sets)
        flushes += self._plain.take(sets)
        ways = flushes @ self._deck.alternating[PREFERRED].T
        best = ways.argmax(axis=1)
        values = ways[np.arange(len(deals)), best] / self._deck.ways_a_deal
        return _IN_ORDER[best], values, dealt

    def _ways(self, cards: Sequence[str]) -> Floats:
        sets, flushes = self._subsets(cards)
        ways: Floats = self._deck.alternating.dot(self._plain[sets] + flushes * self._extra[sets])
        return ways

    def _subsets(self, cards: Sequence[str]) -> tuple[Ints, Floats]:
        sets = self._deck.subsets(np.array([self._ranks[card] for card in cards]))
        return sets, flush_suits(tuple([self._suits[card] for card in cards]))
