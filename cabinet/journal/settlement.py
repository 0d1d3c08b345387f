"""What the player is owed after a recovery: the credit, the game in progress and any payout."""

from msgspec import json
from msgspec.structs import replace

from cabinet.games.registry import GAMES
from cabinet.journal.salvage import Balances
from cabinet.machine.books import GameSummary, Record
from cabinet.machine.payout_states import HandPayFixed, HopperPay
from cabinet.machine.state import State
from cabinet.model import money
from cabinet.rules import contest


class Settlement:
    """`credit` sets the credit meter alone. A game and its win are the player's besides."""

    def __init__(self, found: Balances, credit: int | None, drop_game: bool) -> None:
        self.state, self._found = found.state, found
        self.records: list[Record] = []
        self.notes: list[str] = []  # For the operator.
        if credit is not None:
            self._set_credit(credit)
        exact = not (found.doubt or self.records)
        if not exact:  # The operator has allowed for whatever the devices did since.
            self.state = replace(self.state, checkpoints={}, hopper_test=None)
        self._settle_game(drop_game)
        self._settle_payout(exact)

    def _set_credit(self, credit: int) -> None:
        """Service credit goes first, as it does in play, so that the player's own is kept."""
        cash = self.state.books.cash
        if (service := min(cash.uncashable, cash.credit - credit)) > 0:
            self._post(Record("revoke", service, detail="on a recovery"))
        if difference := credit - self.state.books.cash.credit:
            self._post(Record("correction", difference, detail="by the operator"))
        if left := self.state.books.cash.uncashable:
            self.notes.append(f"Of the credit, {self._money(left)} is service credit.")

    def _settle_game(self, drop: bool) -> None:
        found, so_far, waiting = self._found, self.state.round, self._found.waiting_win or 0
        if so_far is None:
            if found.doubt:  # More of a deck may have been seen since.
                self._clear_tables()
            return
        stake, win = self._money(so_far.stake), self._money(waiting)
        game = f"The game of {so_far.account}"
        if drop or (self.state.free_play and (found.doubt or not found.playable)):
            self._end_game(f"{game} is dropped.")
        elif found.playable and waiting:
            self.notes.append(f"A win of {win} is kept, and waits on the screen to be collected.")
        elif waiting:
            self._post(Record("win", waiting, so_far.account))
            self.state = replace(self.state, round=replace(so_far, win=so_far.win + waiting))
            self._end_game(f"{game} cannot go on. Its win of {win} is added to the credit.")
        elif found.doubt:  # Its cards may have been seen since.
            self._end_game(f"{game} cannot go on. Its stake was {stake}.")
        elif found.playable and self._can_finish():
            self.notes.append(f"{game} is kept, with {stake} staked.")
        else:
            self._post(Record("correction", so_far.stake, detail="the stake of a game cut off"))
            why = "needs more credit to finish" if found.playable else "cannot go on"
            self._end_game(f"{game} {why}. Its stake of {stake} is added to the credit.")

    def _can_finish(self) -> bool:
        game = GAMES[self.state.game]
        return game.credit_to_finish(self.state.table(game)) <= self.state.ledger.credit

    def _end_game(self, note: str) -> None:
        so_far = self.state.round
        assert so_far
        amounts = (so_far.stake, so_far.win, so_far.bonus, so_far.credit_before)
        summary = GameSummary(*amounts, self.state.ledger.credit, "", "", "Cut off by a recovery")
        detail = json.encode(summary).decode()
        self._post(Record("game", 0, so_far.account, detail, self.state.free_play))
        self.state = replace(self.state, round=None)
        self._clear_tables()
        self.notes.append(note)

    def _settle_payout(self, exact: bool) -> None:
        if (payout := self.state.payout) is None:
            return
        if not exact and isinstance(
            payout, HopperPay
        ):  # The hopper may have paid some of it since.
            payout = HandPayFixed(payout.cents)
        if (owed := min(payout.cents, self.state.cashable)) < payout.cents:
            self.notes.append(f"The payout of {self._money(payout.cents)} is more than the credit.")
        self.state = replace(self.state, payout=replace(payout, cents=owed) if owed else None)
        if owed:
            payer = "the hopper" if isinstance(payout, HopperPay) else "hand"
            self.notes.append(f"Of the credit, {self._money(owed)} is still to be paid by {payer}.")

    def _clear_tables(self) -> None:
        self.state = replace(self.state, tables=contest.cleared(self.state.tables))

    def _post(self, record: Record) -> None:
        self.records.append(record)
        self.state = replace(self.state, books=self.state.books.post(record))

    def _money(self, cents: int) -> str:
        return money(cents, self.state.currency)


def describe_credit(state: State, waiting_win: int | None) -> str:
    """All that bears on what a player is owed."""
    currency, besides = state.currency, []
    if service := state.books.cash.uncashable:
        besides.append(f"{money(service, currency)} of service credit, which cannot be cashed")
    if state.round and not state.free_play:
        won = "an unknown amount" if waiting_win is None else money(waiting_win, currency)
        stake = money(state.round.stake, currency)
        besides.append(f"a game in progress: {stake} staked, {won} won and uncollected")
    words = money(state.cashable, currency)
    if state.payout:
        words += f", with {money(state.payout.cents, currency)} of it being paid out"
    return f"{words} (besides {'; and '.join(besides)})" if besides else words
