"""Nothing bounds an expert's edge over the agents, so the bound is a win in every match."""

from collections.abc import Iterator

from cabinet.games.poker.game import Poker
from cabinet.odds.contest import ContestAnalyser
from cabinet.odds.model import Bet


class PokerAnalyser(ContestAnalyser[Poker]):
    def bets(self) -> Iterator[Bet]:
        yield self.bet(lambda _: 1, exact=False)
