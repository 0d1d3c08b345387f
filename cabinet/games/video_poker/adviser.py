"""The worth of each of the 32 holds."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from cabinet.games.video_poker.game import VideoPoker, VideoPokerView
from cabinet.games.video_poker.hand import BETS, HOLD_ACTIONS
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
        values = holds.values(view.hand)
        held = sum([1 << card for card, flag in enumerate(view.held) if flag])
        return [
            Choice(values[hold] * view.stake, _TOGGLES[hold ^ held], _PLACES[hold])
            for hold in holds.preferred
        ]

    def describe(self, choice: Choice) -> str:
        return tr("hold the marked cards") if choice.cards else tr("hold nothing")

    def unadvised(self, view: VideoPokerView, source: Random, thrifty: bool) -> Sequence[str]:
        return ["cancel" if view.phase == "calling" else "collect"]


def _holds_at(view: VideoPokerView, bet: int) -> "Solution[Holds]":
    return Solution(_solve, (view.variant, tuple([row[bet - 1] // bet for row in view.paytable])))


def _solve(variant: str, pays: tuple[int, ...]) -> "Holds":
    from cabinet.games.video_poker.solver.draws import Holds

    return Holds(variant, pays)
