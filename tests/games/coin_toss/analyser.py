"""Half the deck is red."""

from cabinet.odds.analyser import Analyser
from cabinet.odds.model import Bet, Odds, paytable_outcomes
from cabinet.translation import phrase


class CoinTossAnalyser(Analyser):
    def bets(self):
        rules = self.game.rules
        outcomes = paytable_outcomes(rules.price, [phrase("Red")], [rules.prize], ways=[1, 1])
        yield Bet(
            game=self.game,
            name=rules.price,
            coin_cents=1,
            setting="prize",
            remedy=phrase("Lower the prize"),
            solve=lambda cache: Odds(outcomes),
        )
