"""The interface of a game, which is all that the rest of the cabinet knows about one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, Self, TypeVar

from cabinet.model import Document, Settings, Value, setting, settings_key
from cabinet.rules import coins
from cabinet.rules.chance import Chance
from cabinet.rules.moves import Move
from cabinet.rules.offers import DEAL, Offer
from cabinet.rules.strips import ReelGoal, Strips
from cabinet.translation import tr

if TYPE_CHECKING:
    from cabinet.odds.adviser import AnyAdviser
    from cabinet.odds.analyser import AnyAnalyser
    from cabinet.odds.teacher import Teacher
    from cabinet.ui.game_screen import AnyGameScreen

ENDLESS_CREDIT = 10**9  # Never limits a choice, as odds and replays assume.


class GameRules(Settings, frozen=True, kw_only=True):
    """A game's table in the configuration file."""

    enabled: Annotated[bool, setting("On offer", "Whether players can choose this game.")] = True

    @classmethod
    def following(cls, machine_coin_cents: int) -> Document:
        """The settings that follow the machine's coin, and what each is while it is left out."""
        return {}

    def coin_sizes_under(self, machine_coin_cents: int) -> tuple[int, ...]:
        """What a coin may be worth in this game, smallest first."""
        return (machine_coin_cents,)


class OneCoinRules(GameRules, frozen=True, kw_only=True):
    coin_cents: coins.OwnCoin | None = None

    @classmethod
    def following(cls, machine_coin_cents: int) -> Document:
        return {"coin_cents": machine_coin_cents}

    def coin_sizes_under(self, machine_coin_cents: int) -> tuple[int, ...]:
        return (self.coin_cents or machine_coin_cents,)


class TableView(Value, frozen=True, kw_only=True):
    """All that a player can see of a table. It never holds a hidden card. Amounts are cents."""

    cards: tuple[str, ...] = ()
    stake: int = 0  # What the cards on show cost.
    win: int = 0
    riding: int = 0  # What of the win waits to be collected.
    bonus: int = 0


class Format1Round(Value, frozen=True):
    """What the history knows of a round that began before the machine recorded moves."""

    variant: str
    stake: int
    bonus: int
    choices: tuple[str, ...]


class TopPrize(Value, frozen=True):
    """The most that a game's own chart pays, and the least stake that can win it, in cents."""

    cents: int
    price: int

    @classmethod
    def among(cls, prizes: Iterable[tuple[int, int]]) -> Self:
        return cls(*max(prizes, key=lambda each: (each[0], -each[1])))


RulesT = TypeVar("RulesT", bound=GameRules)
TableT = TypeVar("TableT", bound=Value)


class Game(ABC, Generic[RulesT, TableT]):
    """A game under one operator's rules.

    A table is everything that must survive a power cut; `table_type()` is an unplayed one. A round
    copies its prices into the table as it starts, so that later rules cannot change what it pays.
    """

    name: str
    title: str  # A phrase, as the variants' titles are.
    variants: Mapping[str, str] = {}  # Each has meters of its own.
    actions: frozenset[str] = frozenset([DEAL])  # Every action that it can ever offer.
    deck: Sequence[str] = ()  # The cards that a script may stack.
    has_bonus = False
    strips: Strips = ()  # Only of a game that physical reels can carry,
    window_rows = 0  # and how many symbols each of them shows.
    rules_type: type[RulesT]
    table_type: type[TableT]
    # One step for each change to the table's shape, oldest first, on the table as plain data.
    table_upgrades: tuple[Callable[[Document], Document], ...] = ()

    def __init__(self, rules: RulesT | None = None) -> None:
        self.rules = rules or self.rules_type()
        self._machine_coin_cents = coins.STANDARD_CENTS

    def with_rules(self, rules: RulesT, machine_coin_cents: int | None = None) -> Self:
        game = copy(self)
        game.rules = rules
        game._machine_coin_cents = machine_coin_cents or self._machine_coin_cents
        for name in list(vars(game)):  # Not those of self, which another thread may be filling.
            if isinstance(getattr(type(self), name, None), cached_property):
                delattr(game, name)  # It was worked out under the old rules.
        return game

    @cached_property
    def coin_sizes(self) -> tuple[int, ...]:
        return self.rules.coin_sizes_under(self._machine_coin_cents)

    @property
    def coin_cents(self) -> int:
        """The smallest, where the player has a choice."""
        return self.coin_sizes[0]

    @property
    def settings_key(self) -> str:
        return settings_key(self.name)

    def account_title(self, variant: str) -> str:
        return tr(self.variants[variant] if variant else self.title)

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

    def top_prize(self) -> TopPrize:
        """What may be advertised, which leaves out any bonus or gamble."""
        return TopPrize(self.largest_win(), self.stake_range()[1])

    # Import each of these parts inside its method, so that it loads only when it is needed.

    @abstractmethod
    def screen(self) -> "AnyGameScreen": ...

    @abstractmethod
    def analyser(self) -> "AnyAnalyser": ...

    def adviser(self) -> "AnyAdviser":
        """A new one. This one gives no hints, and finishes a round by the first offer each time."""
        from cabinet.odds.adviser import Adviser

        return Adviser(self)

    def teacher(self) -> "Teacher | None":
        """A new one, if it has any. Its screen then draws the lessons."""
        return None

    def account(self, table: TableT) -> str:
        """The meters that the next round goes under."""
        return account_name(self.name)

    def on_arrival(self, table: TableT) -> TableT:
        """The table that someone finds on coming from the lobby, with no old result on it."""
        return table

    def credit_to_finish(self, table: TableT) -> int:
        """The least credit, in cents, that the round in progress may still need."""
        return 0

    def reel_goal(self, table: TableT) -> ReelGoal | None:
        """None unless it has `strips`."""
        return None

    def shows_next_terms(self, table: TableT) -> bool:
        """Whether a round that waits to be collected shows the next one's price and pays."""
        return False

    def selections(self, table: TableT) -> Sequence[str]:
        """The fewest quiet actions that select what is selected now, such as the bet or the holds.

        The machine records these before each move, and not every change of mind.
        """
        return ()

    def players_coin(self, view: TableView) -> int:
        """In cents. With one, a player may count in it, and set their own speed and volume."""
        return 0

    def recalled_view(self, table: TableT) -> TableView:
        """For a replay, which knows nothing of the rounds that came before."""
        return self.view(table)

    def format1_moves(self, played: Format1Round) -> Sequence[str]:
        """The moves that the machine would have recorded."""
        return DEAL, *played.choices


AnyGame = Game[Any, Any]
Games = Mapping[str, AnyGame]


def account_name(game: str, variant: str = "") -> str:
    return f"{game}/{variant}" if variant else game


def game_and_variant(account: str) -> tuple[str, str]:
    game, _, variant = account.partition("/")
    return game, variant
