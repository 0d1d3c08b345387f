"""The machine's whole state, which every commit stores, and the house rules that it runs under."""

from collections.abc import Mapping
from typing import Any, Literal

from cabinet.games.base import Game
from cabinet.machine.books import HOPPER as HOPPER
from cabinet.machine.books import Books, Ledger
from cabinet.machine.events import Mark
from cabinet.model import Value

LOBBY = "lobby"
BILLS = "bill"
OUT_OF_SERVICE = "out-of-service"
# Tilts that stop play, but not a test.
_WHILE_SERVICING = ("door-open", "acceptor-fault", OUT_OF_SERVICE)


class Prospect(Value, frozen=True, array_like=True):
    """What a bet's odds promise under best play."""

    fraction: float
    variance: float  # In stakes squared.
    bonus_ppm: int


# An account's bets, each under the first choice in its games' stories; "" stands for any.
Prospects = dict[str, Prospect]


class House(Value, frozen=True, kw_only=True):
    """The operator's settings, as far as money depends on them."""

    games: Mapping[str, Game[Any, Any]]  # Disabled ones too: a round in one must still finish.
    start_game: str
    currency: str
    free_play: bool
    free_play_cents: int
    credit_limit_cents: int
    hand_pay_above_cents: int
    hopper_coin_cents: int  # 0 with no hopper.
    to_hopper: Literal["none", "matching", "all"]
    hopper_full_coins: int
    devices: frozenset[str]
    prospects: Mapping[str, Prospects] = {}

    @property
    def open_games(self) -> tuple[Game[Any, Any], ...]:
        return tuple(game for game in self.games.values() if game.rules.enabled)


class Round(Value, frozen=True):
    """The money side of the game in progress."""

    account: str
    credit_before: int
    stake: int = 0
    win: int = 0
    bonus: int = 0
    settings: int = 0
    prospects: Prospects = {}
    gambled: int = 0  # The variance that gambling its win has added, in cents squared.
    finishing: bool = False  # The cabinet is playing it out.


class Trial(Value, frozen=True):
    """A hopper test. Its coins are owed to nobody, so it ends at the first trouble."""

    order: int
    coins: int
    go: bool = True


class Payout(Value, frozen=True):
    """Credit on its way to the player. It stays on the meter until it is known to be paid."""

    cents: int
    coin_cents: int = 0  # 0 for a hand pay.
    frozen: bool = False  # The amount is fixed, and the player can no longer cancel.
    order: int = 0  # The batch that the hopper is working on.
    ordered: int = 0  # Its coins that are yet to be counted out.
    uncertain: int = 0  # Coins that may have left uncounted.


class Tilt(Value, frozen=True):
    name: str
    device: str
    detail: str = ""
    present: bool = True  # False once its cause has gone and it waits only for the attendant.


class State(Value, frozen=True, kw_only=True):
    revision: int = 0
    books: Books = Books()
    running: bool = False
    currency: str = ""
    free_play: bool = False
    start_game: str = ""
    vacant: bool = True
    game: str = LOBBY
    tables: dict[str, Any] = {}
    round: Round | None = None
    payout: Payout | None = None
    hopper_count: int = 0  # Every coin that the hopper has ever been seen to give.
    tilts: tuple[Tilt, ...] = ()
    marks: dict[str, Mark] = {}
    devices: tuple[str, ...] = ()
    trial: Trial | None = None
    settings: int = 0  # The number of the record that holds the settings in force.

    @property
    def ledger(self) -> Ledger:
        """The one that games are played from."""
        return self.books.free if self.free_play else self.books.cash

    @property
    def books_by_currency(self) -> dict[str, Books]:
        """The currency in force comes first."""
        return {self.currency: self.books, **self.books.earlier}

    @property
    def cashable(self) -> int:
        return self.books.cash.credit - self.books.cash.uncashable

    @property
    def finishing(self) -> bool:
        return self.round is not None and self.round.finishing

    @property
    def kept_credit(self) -> int:
        """Real money that waits while the credit meter shows the free balance."""
        return self.cashable if self.free_play else 0

    @property
    def halted(self) -> bool:
        return bool(self.tilts) or not self.running

    @property
    def testable(self) -> bool:
        return self.running and all(tilt.name in _WHILE_SERVICING for tilt in self.tilts)

    @property
    def may_have_unread_coins(self) -> bool:
        """An acceptor that cannot be heard keeps its news for later."""
        return any(tilt.name == "acceptor-unplugged" for tilt in self.tilts)

    def table(self, game: Game[Any, Any]) -> Any:
        return self.tables.get(game.name) or game.table_type()
