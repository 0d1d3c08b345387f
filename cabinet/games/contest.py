"""A game with one entry fee, one prize and a table of high scores."""

from abc import abstractmethod
from typing import Annotated, TypeVar

from msgspec.structs import replace

from cabinet.games import scores, tracs
from cabinet.games.base import Finish, Game, GameRules, Move, Offer, Stake, TableView, Win
from cabinet.games.chance import Chance
from cabinet.games.counting import Count, CountingAid
from cabinet.games.scores import Board
from cabinet.model import Value, setting

ACTIONS = frozenset(("deal", *scores.ACTIONS))
Prize = Annotated[int, setting("Prize", "All that a win pays.", unit="coins", ge=0, le=100_000)]


class ContestRules(GameRules, frozen=True, kw_only=True):
    coin_cents: tracs.CoinCents = tracs.COIN_CENTS
    entry: Annotated[int, setting("Entry", "The price of a game.", unit="coins", ge=1, le=1000)] = (
        10
    )
    prize: Prize = 10
    counting_aid: CountingAid = False


class ContestTable(Value, frozen=True, kw_only=True):
    playing: bool = False
    stake: int = 0  # The current or last game's, in cents, like the two below.
    prize: int = 0
    win: int = 0
    board: Board = Board()


class ContestView(TableView, frozen=True, kw_only=True):
    entry: int  # In cents, like the prize.
    prize: int
    board: Board
    count: Count = ()  # Empty unless the counting aid is on.


TableT = TypeVar("TableT", bound=ContestTable)


class Contest(Game[ContestRules, TableT]):
    """Takes the entry, pays the prize and asks for initials. A subclass plays what lies between."""

    @abstractmethod
    def begin(self, table: TableT, chance: Chance) -> TableT: ...

    @abstractmethod
    def choices(self, table: TableT) -> tuple[Offer, ...]:
        """What the player may do in mid-game."""

    @abstractmethod
    def step(self, table: TableT, action: str, chance: Chance) -> Move[TableT]:
        """Carry out one of `choices`, ending with `finish` when the game does."""

    def offers(self, table: TableT, credit: int) -> tuple[Offer, ...]:
        if table.playing:
            return self.choices(table)
        deal = Offer("deal", "Deal", credit >= self._entry(), money=True, on="arm")
        return deal, *table.board.offers()

    def play(self, table: TableT, action: str, credit: int, chance: Chance) -> Move[TableT]:
        if table.playing:
            return self.step(table, action, chance)
        if action != "deal":
            return Move(replace(table, board=table.board.play(action)), quiet=True)
        paid = self.table_type(
            playing=True, stake=self._entry(), prize=self.largest_win(), board=table.board.signed()
        )
        return Move(self.begin(paid, chance), (Stake(paid.stake, self.name),))

    def leave(self, table: TableT) -> Move[TableT] | None:
        if table.playing:
            return None
        return Move(replace(table, board=table.board.signed()), quiet=True)

    def finish(self, table: TableT, won: bool, points: int, story: Finish) -> Move[TableT]:
        """Only a win goes on the table of high scores."""
        win, board = (table.prize, table.board.add(points)) if won else (0, table.board)
        return Move(replace(table, playing=False, win=win, board=board), (Win(win), story))

    def terms(self, table: TableT) -> tuple[int, int]:
        """The entry and prize to show: a game in progress keeps those that it began with."""
        return (table.stake, table.prize) if table.playing else (self._entry(), self.largest_win())

    def stake_range(self) -> tuple[int, int]:
        return self._entry(), self._entry()

    def largest_win(self) -> int:
        return self.rules.prize * self.rules.coin_cents

    def _entry(self) -> int:
        return self.rules.entry * self.rules.coin_cents
