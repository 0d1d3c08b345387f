"""A Black TRACS player who counts every tread, and makes the most of the hand on the table."""

from functools import lru_cache

import numpy as np

from cabinet.games.black.game import BlackView
from cabinet.games.black.scoring import ROUNDS
from cabinet.games.black.solver import hand
from cabinet.games.black.solver.hand import BETS, ORDERS
from cabinet.odds import counts
from cabinet.rules import tracs
from cabinet.rules.counting import KINDS


def move(view: BlackView) -> tuple[int, int]:
    """The chips to add, and then the card to turn."""
    places = [*view.player, *(place for place in range(ROUNDS) if place not in view.player)]
    ours = tuple(counts.SHAPES.index(tracs.shape(view.cards[place])) for place in places)
    theirs = hand.plan([tracs.shape(card) for card in view.cards[ROUNDS:]])
    at_the_deal = [
        left + view.cards.count(kind) for left, kind in zip(view.count, KINDS, strict=True)
    ]
    deal, worth = _solve(hand.DEAL_NUMBER[ours, theirs], counts.number(at_the_deal))
    if not view.player:
        bet, order = worth.first_round(deal)
        return BETS[bet], places[ORDERS[order][0]]
    firsts = view.cards[view.player[0]], view.cards[ROUNDS + view.dealer[0]]
    opening = hand.OPENINGS.index(tuple(map(tracs.colour, firsts)))
    if len(view.player) == 1:
        bet, order = worth.second_round(deal, BETS.index(view.bets[0]), opening)
        return BETS[bet], places[ORDERS[order][1]]
    return BETS[worth.third_round(deal, opening)], places[-1]


@lru_cache(maxsize=4096)
def _solve(deal: int, count: int) -> tuple[int, hand.Worth]:
    """Only this deal's other orders matter, so it is renumbered among them."""
    deals = np.array(sorted(set(hand.REORDERED[:, deal].tolist())))
    worth = hand.worth(deals, hand.ending_chances(deals, np.array([count])))
    return int(deals.searchsorted(deal)), worth
