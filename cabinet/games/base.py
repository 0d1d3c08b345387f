"""What the machine needs from a game, and all that it knows about one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from cabinet.games.chance import Chance
from cabinet.model import Settings, Value, setting


class GameRules(Settings, frozen=True, kw_only=True):
    """A game's table in the configuration file."""

    enabled: Annotated[bool, setting("On offer", "Whether players can choose this game.")] = True


class Offer(Value, frozen=True):
    """Something the player may do.

    An offer `on` a key names its hold button, and is never on another. Those that share a button
    wait their turn behind More. A disabled offer keeps its place, dark.
    """

    action: str
    label: str
    enabled: bool = True
    money: bool = False  # Commits money or a hand, so it is dark until the last move is durable.
    on: Literal["key", "arm", "touch", "long-press"] = "key"
    hold: int = 0  # From 1. A page of exactly five keys may leave it to their order.
    final: bool = False  # Cannot be taken back, so a stray tap must not reach it. Money never can.
    early: bool = False  # Gives no result away and can be undone, so it is live during the deal.
    wary: bool = False  # Its button must rest for longer after doing something else.
    # Wants a yes from another button: when the press before was on this same button and meant
    # something else; or whenever it is taken from a hold button.
    confirm: Literal["never", "on-repeat", "on-key"] = "never"


GAP = Offer("", "", enabled=False)
HELP = Offer("help", "Help", hold=5)


class Stake(Value, frozen=True):
    """Credit wagered. The first stake opens a round, metered under `account`."""

    cents: int
    account: str


class Win(Value, frozen=True):
    cents: int


class Bonus(Value, frozen=True):
    cents: int


class Finish(Value, frozen=True):
    """Closes the round and tells its story: cards in dealing order, and choices as action names."""

    cards: tuple[str, ...]
    choices: tuple[str, ...]
    result: str


Entry = Stake | Win | Bonus | Finish

RulesT = TypeVar("RulesT", bound=GameRules)
TableT = TypeVar("TableT", bound=Value)


class Move(Value, Generic[TableT], frozen=True):
    """The table after an action, and what the action did to the player's money."""

    table: TableT
    entries: tuple[Entry, ...] = ()
    quiet: bool = False  # Shows no new card and moves no money, so it need not wait for the disk.


class TableView(Value, frozen=True, kw_only=True):
    """All that a player can see of a table. It never holds a hidden card."""

    cards: tuple[str, ...] = ()
    win: int = 0
    bonus: int = 0


class Game(ABC, Generic[RulesT, TableT]):
    """A game under one operator's rules.

    A table is everything that must survive a power cut; `table_type()` is an unplayed one. A round
    copies its prices into the table as it starts, so that later rules cannot change what it pays.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    actions: ClassVar[frozenset[str]]  # Every action that it can ever offer.
    rules_type: type[RulesT]
    table_type: type[TableT]
    # One step for each change to the table's shape, oldest first, on the table as plain data.
    table_upgrades: ClassVar[tuple[Callable[[dict[str, Any]], dict[str, Any]], ...]] = ()

    def __init__(self, rules: RulesT) -> None:
        self.rules = rules

    def account(self, table: TableT) -> str:
        """The meters that the next round goes under: the game's name, then any /variant."""
        return self.name

    def credit_to_finish(self, table: TableT) -> int:
        """The least credit, in cents, that the round in progress may still need."""
        return 0

    def shows_next_terms(self, table: TableT) -> bool:
        """Whether a round that waits to be collected shows the next one's price and pays."""
        return False

    @abstractmethod
    def offers(self, table: TableT, credit: int) -> tuple[Offer, ...]:
        """What the player may do now. Nothing is enabled that they could not afford to finish.

        While a round is open, these are its own moves alone: only the machine goes on to the next.
        """

    @abstractmethod
    def play(self, table: TableT, action: str, credit: int, chance: Chance) -> Move[TableT]:
        """Carry out an action that `offers` has enabled."""

    @abstractmethod
    def leave(self, table: TableT) -> Move[TableT] | None:
        """What walking away now would do, or None while the player must play on."""

    @abstractmethod
    def view(self, table: TableT) -> TableView: ...

    @abstractmethod
    def stake_range(self) -> tuple[int, int]:
        """The least credit that starts a round and the most that one can cost, in cents."""

    @abstractmethod
    def largest_win(self) -> int:
        """The most that one round can pay, in cents."""
