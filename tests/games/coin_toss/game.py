"""One card is dealt, and a red one wins."""

from typing import Annotated

from cabinet.model import Value, setting
from cabinet.rules import tracs
from cabinet.rules.game import Game, GameRules, TableView
from cabinet.rules.moves import Move, RoundEnd, Stake, Win
from cabinet.rules.offers import DEAL, Offer
from cabinet.translation import phrase


class CoinTossRules(GameRules, frozen=True, kw_only=True):
    price: Annotated[int, setting("Price", "Of a toss.", unit="cents", ge=1, le=100)] = 10
    prize: Annotated[int, setting("Prize", "For red.", unit="cents", ge=1, le=1000)] = 19


class CoinTossTable(Value, frozen=True):
    cards: tuple[str, ...] = ()
    win: int = 0


class CoinToss(Game[CoinTossRules, CoinTossTable]):
    name = "coin-toss"
    title = phrase("Coin Toss")
    deck = tracs.DECK
    rules_type = CoinTossRules
    table_type = CoinTossTable

    def offers(self, table, credit):
        return (Offer(DEAL, phrase("Toss"), credit >= self.rules.price, money=True, on="arm"),)

    def play(self, table, action, credit, chance):
        card = chance.card(tracs.DECK)
        win = self.rules.prize if tracs.colour(card) == "R" else 0
        finish = RoundEnd(phrase("Red") if win else phrase("Blue"))
        stake = Stake(self.rules.price, self.name)
        return Move(CoinTossTable((card,), win), (stake, Win(win), finish))

    def leave(self, table):
        return Move(table, quiet=True)

    def view(self, table):
        return TableView(cards=table.cards, stake=self.rules.price, win=table.win)

    def stake_range(self):
        return self.rules.price, self.rules.price

    def largest_win(self):
        return self.rules.prize

    def screen(self):
        from .screen import SCREEN

        return SCREEN

    def analyser(self):
        from .analyser import CoinTossAnalyser

        return CoinTossAnalyser(self)
