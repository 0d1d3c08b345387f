"""What a game answers to an action: its new table, and what happened to the player's money."""

from typing import Generic, TypeVar

from cabinet.model import Value


class Stake(Value, frozen=True):
    """Credit wagered. The first stake opens a round, metered under `account`."""

    cents: int
    account: str


class Win(Value, frozen=True):
    cents: int


class Bonus(Value, frozen=True):
    cents: int


class RoundEnd(Value, frozen=True):
    """Closes the round. Left out, its cards and choices are all those that the machine recorded."""

    result: str  # A phrase.
    cards: tuple[str, ...] | None = None  # In dealing order, with any unseen one face down.
    choices: tuple[str, ...] | None = None  # The actions that the history lists.
    bet: str = ""  # The `key` of the bet that was made, where an account has several.


Entry = Stake | Win | Bonus | RoundEnd

TableT = TypeVar("TableT", bound=Value, covariant=True)


class Move(Value, Generic[TableT], frozen=True):
    table: TableT
    entries: tuple[Entry, ...] = ()
    quiet: bool = False  # Shows no new card and moves no money, so it need not wait for the disk.

    @property
    def staked(self) -> int:
        return sum([entry.cents for entry in self.entries if isinstance(entry, Stake)])

    @property
    def paid(self) -> int:
        return sum([entry.cents for entry in self.entries if isinstance(entry, (Win, Bonus))])

    @property
    def end(self) -> RoundEnd | None:
        for entry in self.entries:
            if isinstance(entry, RoundEnd):
                return entry
        return None
