"""The best play that the cabinet knows, from nothing but what a player can see."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from cabinet.games.base import Game, TableView
from cabinet.games.black.game import BET_ACTIONS, CARD_ACTIONS, BlackView
from cabinet.games.black.scoring import BETS
from cabinet.games.poker.agents import AGENTS
from cabinet.games.poker.game import PokerView
from cabinet.games.trip.game import TripView
from cabinet.games.video_poker.game import VideoPokerView
from cabinet.odds.advice import Adviser

_BLACK_BETS = {chips: action for action, chips in BET_ACTIONS.items()}
_POKER_PLAYER = min(AGENTS, key=lambda agent: abs(agent.caution - 1))  # The one who plays the odds.


class Autoplayer:
    """It never gambles a win. If `thrifty`, it never stakes more than the rules demand either."""

    def __init__(self, source: Random, *, thrifty: bool) -> None:
        self._adviser, self._source, self._thrifty = Adviser(), source, thrifty

    def presses(self, game: Game[Any, Any], view: TableView) -> Sequence[str]:
        """The next choice of a round in progress. Take `view` from `advice.counted(game)`."""
        if advice := self._adviser.advise(game, view):
            return advice.best.actions
        match view:
            case VideoPokerView(phase="calling"):
                return ["cancel"]
            case VideoPokerView(phase="won"):
                return ["collect"]
            case TripView(phase="turned"):
                return ["continue"]
            case BlackView(phase="betting" | "turning"):
                return self._black(view)
            case PokerView(phase="betting" | "drawing"):
                return [_POKER_PLAYER.choose(view.moments[-1], self._source)]
            case PokerView(phase="between"):
                return ["deal"]
        return []

    def _black(self, view: BlackView) -> Sequence[str]:
        from cabinet.odds.solvers import black_counter

        # The solver knows only the least bet and the most.
        bets = tuple(bet if bet == max(BETS) else min(BETS) for bet in view.bets)
        chips, place = black_counter.move(replace(view, bets=bets))
        if view.phase == "turning":
            return [CARD_ACTIONS[place]]
        return _BLACK_BETS[min(BETS) if self._thrifty else chips], CARD_ACTIONS[place]
