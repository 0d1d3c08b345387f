"""Black TRACS over a deck: its first hand, a perfect counter, and a limit on any player at all."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from cabinet.games.black.scoring import ANTE, HANDS, PAYS, HandResult
from cabinet.games.black.solver import hand
from cabinet.games.black.solver.hand import BETS, CARDS
from cabinet.odds.arrays import Floats, Ints
from cabinet.odds.counts import FULL, KIND, SIZES, STRIDES, UNSEEN
from cabinet.rules import tracs

_SHAPES_UNSEEN = UNSEEN[KIND].sum(axis=0).T
_FULL_DECK = tuple(_SHAPES_UNSEEN[FULL].tolist())
_CHORDS = 3
_CASES_AT_ONCE = 8000  # Deals times counts: few enough to stay in the processor's cache.


def first_hand() -> dict[tuple[HandResult, int], float]:
    """The chance of each outcome with each number of chips bet, for the play that loses least."""
    deals, deal_chances = hand.deals_from(_FULL_DECK)
    chances = hand.ending_chances(deals, np.array([FULL]))
    worth, ends = hand.worth(deals, chances), chances[..., 0].tolist()
    found: dict[tuple[HandResult, int], float] = defaultdict(float)
    for dealt, chance in enumerate(deal_chances.tolist()):
        first, order = worth.first_round(dealt)
        begun = worth.reordered[order, dealt]
        for opening, endings in enumerate(hand.ENDINGS):
            second, order = worth.second_round(begun, first, opening)
            deal = worth.reordered[order, begun]
            bets = BETS[first], BETS[second], BETS[worth.third_round(deal, opening)]
            for ending, given_deal in zip(endings, ends[deal][opening], strict=True):
                chips = ANTE + sum(bets[: len(ending.player)])
                found[ending.outcome, chips] += chance * given_deal
    return found


def perfect_counting() -> float:
    """Chips a hand for a player who stays for the whole deck, and plays with its end in mind."""
    least_seen = min(len(end.player + end.dealer) for end in hand.ENDINGS[0])

    @cache
    def to_come(deck: tuple[int, ...]) -> Floats:
        """The worth of the hands left, by count, when so many of each shape are undealt."""
        values = np.zeros(len(SIZES))
        played = (len(tracs.DECK) - sum(deck)) // CARDS
        if played == HANDS:
            return values
        deals, deal_chances = hand.deals_from(deck)
        decks, leaves = np.unique(deck - hand.DEALT[deals], axis=0, return_inverse=True)
        afterwards = np.concatenate([to_come(tuple(each)) for each in decks.tolist()])
        offsets = leaves.reshape(-1, 1, 1) * len(SIZES) - hand.SEEN[deals]
        fits = (deck <= _SHAPES_UNSEEN).all(axis=1)
        possible = np.flatnonzero(fits & (len(tracs.DECK) - played * least_seen >= SIZES))
        for counts in np.array_split(possible, len(possible) * len(deals) // _CASES_AT_ONCE + 1):
            chances = hand.ending_chances(deals, counts)
            # An ending that runs off the table of counts has no chance, so any value will do.
            ahead = afterwards.take(offsets[..., None] + counts, mode="clip")
            later = np.einsum("doec,doec->doc", chances, ahead)
            values[counts] = deal_chances @ hand.worth(deals, chances, later=later).best()
        return values

    return float(to_come(_FULL_DECK)[FULL]) / HANDS


def return_limit() -> float:
    """A return that no player can beat, however they count, bet or leave.

    No return is above r if nobody can gain when a chip costs r. That gain is convex in r, so a
    chord from a price that gains to one that loses always crosses zero on the safe side.
    """
    ends = first_hand().items()
    low = sum(PAYS[outcome] * chips * chance for (outcome, chips), chance in ends)
    low /= sum(chips * chance for (_, chips), chance in ends)
    low_gain, limit = _most_gain(low), 1.0
    for _ in range(_CHORDS):
        if (gain := _most_gain(limit)) > 0:
            return max(PAYS.values())
        limit += gain * (limit - low) / (low_gain - gain)
    return limit


def _most_gain(price: float) -> float:
    """Chips a deck for a player who is shown every discard, and renews the deck at will."""
    values = np.zeros(len(SIZES))
    for size in range(len(tracs.DECK) - HANDS * CARDS + 1, len(tracs.DECK) + 1):
        counts = np.flatnonzero(size == SIZES)
        one_fewer = values[counts - STRIDES[:, None]]
        values[counts] = (UNSEEN[:, counts] * one_fewer).sum(axis=0) / size
        if (len(tracs.DECK) - size) % CARDS == 0:
            for deck in np.unique(_SHAPES_UNSEEN[counts], axis=0):
                alike = counts[(_SHAPES_UNSEEN[counts] == deck).all(axis=1)]
                values[alike] += _one_hand(deck.tolist(), alike, price)
            if size < len(tracs.DECK):
                values[counts] = values[counts].clip(0)
    return float(values[FULL])


def _one_hand(deck: Sequence[int], counts: Ints, price: float) -> Floats:
    deals, deal_chances = hand.deals_from(deck)
    return deal_chances @ hand.worth(deals, hand.ending_chances(deals, counts), price).best()
