"""The worth of each of the 32 holds."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import TYPE_CHECKING, cast

from cabinet.games.video_poker.game import VideoPoker, VideoPokerTable, VideoPokerView
from cabinet.games.video_poker.hand import BETS, HOLD_ACTIONS, Hand
from cabinet.model import Value
from cabinet.odds.adviser import Adviser, Choice, Solution
from cabinet.rules.cards import HAND_SIZE
from cabinet.rules.offers import DEAL
from cabinet.translation import tr

if TYPE_CHECKING:
    from cabinet.games.video_poker.solver.draws import Holds

# The cards of each hold, by its bits; and the presses that toggle those cards and then draw.
_PLACES = [tuple(at for at in range(HAND_SIZE) if bits >> at & 1) for bits in range(2**HAND_SIZE)]
_TOGGLES = [(*(HOLD_ACTIONS[card] for card in places), DEAL) for places in _PLACES]


class VideoPokerAdviser(Adviser[VideoPoker, VideoPokerView]):
    holds_cards = True

    def solutions(self, view: VideoPokerView) -> "list[Solution[Holds]]":
        return [_holds_at(view, bet) for bet in BETS]

    def choices(self, view: VideoPokerView) -> list[Choice]:
        if view.phase != "holding":
            return []
        holds = self.solved(_holds_at(view, view.bet))
        values, held = holds.values(view.hand), _bits(view.held)
        return [
            Choice(values[hold] * view.stake, _TOGGLES[hold ^ held], _PLACES[hold])
            for hold in holds.preferred
        ]

    def describe(self, choice: Choice) -> str:
        return tr("hold the marked cards") if choice.cards else tr("hold nothing")

    def presses(self, table: Value, credit: int, source: Random, thrifty: bool) -> Sequence[str]:
        """A hand hides nothing, since no card exists before it is drawn. So this needs no view."""
        hand = cast(VideoPokerTable, table).hand
        assert hand
        if hand.phase != "holding":
            return ["cancel" if hand.phase == "calling" else "collect"]
        best, _ = self.solved(_holds_at(hand, hand.bet)).best_hold(hand.cards)
        return _TOGGLES[best ^ _bits(hand.held)]


@cache
def _bits(held: tuple[bool, ...]) -> int:
    return sum(1 << card for card, flag in enumerate(held) if flag)


def _holds_at(terms: VideoPokerView | Hand, bet: int) -> "Solution[Holds]":
    return Solution(_solve, (terms.variant, tuple([row[bet - 1] // bet for row in terms.paytable])))


def _solve(variant: str, pays: tuple[int, ...]) -> "Holds":
    from cabinet.games.video_poker.solver.draws import Holds

    return Holds(variant, pays)
