"""The machine's whole state, which every commit stores, and the house rules that it runs under."""

from collections.abc import Mapping
from typing import Any

from cabinet.games.base import Game
from cabinet.machine.books import Books, Ledger
from cabinet.machine.events import Mark
from cabinet.model import Value

LOBBY = "lobby"
HOPPER = "hopper"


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
    devices: frozenset[str]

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

    @property
    def ledger(self) -> Ledger:
        """The one that games are played from."""
        return self.books.free if self.free_play else self.books.cash

    @property
    def cashable(self) -> int:
        return self.books.cash.credit - self.books.cash.uncashable

    @property
    def halted(self) -> bool:
        return bool(self.tilts) or not self.running

    def table(self, game: Game[Any, Any]) -> Any:
        return self.tables.get(game.name) or game.table_type()
