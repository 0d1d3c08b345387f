"""One hand of Black TRACS, solved for many counts at once.

A deal is the player's shapes, in the order to be turned, and the dealer's plan. After the first
card of each side it can end in five ways, whose chances depend only on the treads that they show.
Worth is convex in the bet, so only the least and the most need ever be tried.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import perm
from typing import NamedTuple

import numpy as np

from cabinet.games.black import scoring
from cabinet.games.black.scoring import ANTE, PAYS, ROUNDS, HandResult
from cabinet.odds.arrays import Floats, Ints
from cabinet.odds.counts import COLOURS, KIND, SHAPES, STRIDES, UNSEEN

BETS = (min(scoring.BETS), max(scoring.BETS))
CARDS = 2 * ROUNDS
Shapes = tuple[int, ...]
DealerOrder = tuple[Shapes, ...]  # The dealer's shapes in the order turned, for each first colour.


class Ending(NamedTuple):
    player: tuple[str, ...]  # The colours turned.
    dealer: tuple[str, ...]
    outcome: HandResult


def _endings(player: tuple[str, ...], dealer: tuple[str, ...]) -> Iterator[Ending]:
    if outcome := scoring.outcome(player, dealer):
        yield Ending(player, dealer, outcome)
        return
    for colour in COLOURS:
        if len(player) == len(dealer):
            yield from _endings((*player, colour), dealer)
        else:
            yield from _endings(player, (*dealer, colour))


def plan(shapes: Sequence[str]) -> DealerOrder:
    orders = []
    for colour in COLOURS:
        turned: list[int] = []
        for _ in range(ROUNDS):
            turned.append(scoring.dealer_turn(shapes, turned, colour if turned else ""))
        orders.append(tuple(SHAPES.index(shapes[place]) for place in turned))
    return tuple(orders)


OPENINGS = list(product(COLOURS, repeat=2))  # The player's first colour, and the dealer's.
ENDINGS = [list(_endings((ours,), (theirs,))) for ours, theirs in OPENINGS]
_PAYS = np.array([[PAYS[end.outcome] for end in ends] for ends in ENDINGS], dtype=np.float64)
_LATE = np.array([[len(end.player) == ROUNDS for end in ends] for ends in ENDINGS])

_DEALERS = [plan(shapes) for shapes in product(SHAPES, repeat=ROUNDS)]
DEALS = list(product(product(range(len(SHAPES)), repeat=ROUNDS), dict.fromkeys(_DEALERS)))
DEAL_NUMBER = {deal: number for number, deal in enumerate(DEALS)}
_LAYOUTS = np.array([_DEALERS.count(dealer) for _, dealer in DEALS])
# The deal that each deal becomes when the player's cards are turned in each order. The first two
# orders differ only in which card comes second.
ORDERS = list(permutations(range(ROUNDS)))
REORDERED = np.array(
    [[DEAL_NUMBER[(p[a], p[b], p[c]), dealer] for p, dealer in DEALS] for a, b, c in ORDERS]
)
_PLAYER, _DEALER = (np.array(side) for side in zip(*DEALS, strict=True))
DEALT = np.eye(len(SHAPES), dtype=int)[np.hstack([_PLAYER, _DEALER[:, 0]])].sum(axis=1)


def _treads(end: Ending) -> Ints:
    """How many of each kind an ending shows, for every deal."""
    dealer = _DEALER[:, COLOURS.index(end.dealer[0])]
    kinds = [
        KIND[COLOURS.index(colour), shapes[:, place]]
        for colours, shapes in ((end.player, _PLAYER), (end.dealer, dealer))
        for place, colour in enumerate(colours)
    ]
    shown: Ints = np.eye(KIND.size, dtype=int)[kinds].sum(axis=0)
    return shown


# Each different set of treads, and which of them each deal, opening and ending shows.
_SHOWN = np.array([[_treads(end) for end in ends] for ends in ENDINGS]).transpose(2, 0, 1, 3)
_, _firsts, _SHOWS = np.unique(_SHOWN @ (CARDS + 1) ** np.arange(KIND.size), True, True)
_TREADS = _SHOWN.reshape(-1, KIND.size)[_firsts]
SEEN = _SHOWN @ STRIDES  # What each takes off the count.

_FALLING = np.array([[perm(n, k) for n in range(2 * CARDS + 1)] for k in range(2 * CARDS + 1)])
# The chance that a shape's tracks turn up so many red and blue, given so many of each unseen.
_r, _b, _reds, _blues = np.indices((CARDS + 1,) * 4, sparse=True)
_IN_ORDER = _FALLING[_r, _reds] * _FALLING[_b, _blues] / _FALLING[_r + _b, _reds + _blues].clip(1)


def deals_from(deck: Sequence[int]) -> tuple[Ints, Floats]:
    """The deals that can come from a deck with so many of each shape, and their chances."""
    ways = _FALLING[DEALT, list(deck)].prod(axis=1) * _LAYOUTS
    deals = np.flatnonzero(ways)
    return deals, ways[deals] / ways.sum()


def ending_chances(deals: Ints, counts: Ints) -> Floats:
    """By deal, opening, ending and count."""
    needed = np.zeros(len(_TREADS), dtype=bool)
    needed[_SHOWS[deals]] = True
    treads, unseen = _TREADS[needed], UNSEEN[:, counts]
    chances = np.ones((len(treads), len(counts)))
    for red, blue in KIND.T:
        chances *= _IN_ORDER[:, :, unseen[red], unseen[blue]][treads[:, red], treads[:, blue]]
    by_ending: Floats = chances[(needed.cumsum() - 1)[_SHOWS[deals]]]
    return by_ending


class Worth(NamedTuple):
    """Chips to be gained from each choice, weighted by the chance of facing it."""

    first: Floats  # By first bet, deal and count.
    second: Floats  # By first bet, second bet, deal, opening and count.
    third: Floats  # For each chip on the table, by deal, opening and count.
    reordered: Ints  # As REORDERED, among these deals.

    def best(self) -> Floats:
        """By deal and count, whatever order the player's cards lie in."""
        best: Floats = self.first.max(axis=0)[self.reordered].max(axis=0)
        return best

    def first_round(self, deal: int) -> tuple[int, int]:
        """With one count: the best of BETS, and of ORDERS."""
        choices = self.first[:, self.reordered[:, deal], 0]
        return divmod(int(choices.argmax()), len(ORDERS))

    def second_round(self, deal: int, first_bet: int, opening: int) -> tuple[int, int]:
        """With one count: the best of BETS, and of the first two ORDERS."""
        choices = self.second[first_bet][:, self.reordered[:2, deal], opening, 0]
        return divmod(int(choices.argmax()), 2)

    def third_round(self, deal: int, opening: int) -> int:
        """With one count: the best of BETS."""
        return int(self.third[deal, opening, 0] > 0)


def worth(deals: Ints, chances: Floats, price: float = 1, later: Floats | float = 0) -> Worth:
    """Solve sorted `deals`, which hold every order of each, given their `ending_chances`.

    A chip bet costs `price`. `later` is the worth of the hands to come, by deal, opening and count.
    """
    gain = _PAYS - price
    whole, third = (np.stack([gain, gain * _LATE], axis=1) @ chances).transpose(2, 0, 1, 3)
    second = np.multiply.outer(ANTE + np.add.outer(BETS, BETS), whole)
    second += np.maximum(third * BETS[0], third * BETS[1]) + later
    either_bet = second.max(axis=1)
    reordered = deals.searchsorted(REORDERED[:, deals])
    first = np.maximum(either_bet, either_bet[:, reordered[1]]).sum(axis=2)
    return Worth(first, second, third, reordered)
