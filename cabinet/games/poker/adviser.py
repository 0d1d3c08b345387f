"""Plays out a match as the agent who goes by the odds would. It gives no hints."""

from collections.abc import Sequence
from random import Random

from cabinet.games.poker.agents import AGENTS
from cabinet.games.poker.game import Poker, PokerView
from cabinet.odds.adviser import Adviser

_AGENT = min(AGENTS, key=lambda agent: abs(agent.caution - 1))


class PokerAdviser(Adviser[Poker, PokerView]):
    def unadvised(self, view: PokerView, source: Random, thrifty: bool) -> Sequence[str]:
        return [] if view.phase == "between" else [_AGENT.choose(view.moments[-1], source)]
