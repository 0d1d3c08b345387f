"""The machine's whole state, which every commit stores, and the policy that it runs under."""

from collections.abc import Mapping
from typing import Literal

from msgspec import field

from cabinet.machine.books import Books, Ledger
from cabinet.machine.events import Checkpoint
from cabinet.machine.payout_states import HandPay, Payout
from cabinet.model import Value
from cabinet.notation import Notation
from cabinet.rules.game import AnyGame, Games
from cabinet.rules.prizes import Prize
from cabinet.rules.recording import Recording

LOBBY = "lobby"
RECORDING = "recording"
BILLS = "bill"
OUT_OF_SERVICE = "out-of-service"
UPDATING = "updating"
CURRENCY_CHANGE = "currency-change"
# Tilts that stop play, but not a test.
_WHILE_SERVICING = ("door-open", "acceptor-fault", OUT_OF_SERVICE)


class BetOdds(Value, frozen=True, array_like=True):
    """What a bet's odds promise under best play."""

    fraction: float
    variance: float  # In stakes squared.
    bonus_ppm: int


AccountOdds = dict[str, BetOdds]  # By the key of each bet.


class Policy(Value, frozen=True, kw_only=True):
    """The operator's settings, as far as money depends on them."""

    games: Games  # Disabled ones too: a round in one must still finish.
    start_game: str
    currency: str
    decimals: int | None
    locale: str
    free_play: bool
    free_play_cents: int
    credit_limit_cents: int
    hand_pay_above_cents: int
    hopper_coin_cents: int  # 0 with no hopper, and under redemption, when nothing pays out credit.
    to_hopper: Literal["none", "matching", "all"]
    hopper_full_coins: int
    devices: frozenset[str]
    bet_odds: Mapping[str, AccountOdds] = {}
    credit_cents: int = 0  # What a credit on the screen is worth, or 0 if it shows money.
    has_dispenser: bool = False  # What is wired as the hopper pays tickets, with redemption or not.
    ticket_cents: int = 0  # 0 without redemption.
    hand_pay_above_tickets: int = 0
    prizes: tuple[Prize, ...] = ()  # The best first. With any, it is an event, and free play.
    next_guest_s: int = 0
    venue_share: float = 0  # Percent.

    @property
    def has_motor(self) -> bool:
        """Whether a hopper or a dispenser is fitted."""
        return bool(self.hopper_coin_cents or self.ticket_cents)

    @property
    def open_games(self) -> tuple[AnyGame, ...]:
        return tuple(game for game in self.games.values() if game.rules.enabled)


class Round(Value, frozen=True):
    """The money side of the game in progress."""

    account: str
    credit_before: int
    stake: int = 0
    win: int = 0
    bonus: int = 0
    settings: int = 0
    bet_odds: AccountOdds = field(default_factory=dict, name="prospects")
    gambled: int = 0  # The variance that gambling its win has added, in cents squared.
    finishing: bool = False  # The cabinet is playing it out.
    tickets: int = 0  # That its wins have become.


class HopperTest(Value, frozen=True):
    order: int
    coins: int  # Yet to be counted out.
    go: bool = True


class TicketBatch(Value, frozen=True):
    order: int
    tickets: int  # Yet to be counted out.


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
    notation: Notation = field(default_factory=Notation)
    free_play: bool = False
    start_game: str = ""
    vacant: bool = True
    game: str = LOBBY
    tables: dict[str, Value] = {}  # All that may hold a hidden card: each game's, and RECORDING.
    round: Round | None = None
    payout: Payout | None = None
    hopper_count: int = 0  # Every coin that the hopper has ever been seen to give.
    tilts: tuple[Tilt, ...] = ()
    checkpoints: dict[str, Checkpoint] = field(default_factory=dict, name="marks")
    devices: tuple[str, ...] = ()
    hopper_test: HopperTest | None = field(default=None, name="trial")
    settings: int = 0  # The number of the record that holds the settings in force.
    ticket_batch: TicketBatch | None = None
    tickets_by_hand: bool = False  # The tickets that are owed wait for the attendant.
    visit_tickets: int = 0  # Won since the cabinet was last vacant.
    prizes: tuple[Prize, ...] = ()  # Those in force, at an event.
    # The present guest's one play. It is "missed" if all that it earned had run out.
    turn: Literal["open", "over", "missed", "claimed"] = "open"

    @property
    def ledger(self) -> Ledger:
        """The one that games are played from."""
        return self.books.free if self.free_play else self.books.cash

    @property
    def books_by_currency(self) -> dict[str, Books]:
        """The currency in force comes first."""
        return {self.currency: self.books, **self.books.earlier}

    @property
    def redeeming(self) -> bool:
        return self.books.tickets.ticket_cents > 0

    @property
    def paid_credit(self) -> int:
        """All but service credit."""
        return self.books.cash.credit - self.books.cash.uncashable

    @property
    def cashable(self) -> int:
        """Under redemption, only credit that a new currency would strand can be refunded."""
        if self.redeeming and all(tilt.name != CURRENCY_CHANGE for tilt in self.tilts):
            return 0
        return self.paid_credit

    @property
    def tickets_called(self) -> int:
        """The tickets that play has stopped for. A game in progress is finished first."""
        return self.books.tickets.owed if self.tickets_by_hand and not self.round else 0

    @property
    def stock(self) -> dict[str, int]:
        """How many of each prize are still to be won."""
        taken = self.books.prizes.taken
        return {each.name: max(0, each.stock - taken.get(each.name, 0)) for each in self.prizes}

    @property
    def between_guests(self) -> bool:
        return self.turn != "open" and not self.books.prizes.waiting

    @property
    def calls_attendant(self) -> bool:
        """Whether a player waits to be handed money, tickets or a prize."""
        by_hand = isinstance(self.payout, HandPay)
        return by_hand or bool(self.tickets_called or self.books.prizes.waiting)

    @property
    def finishing(self) -> bool:
        return self.round is not None and self.round.finishing

    @property
    def kept_credit(self) -> int:
        """Real money that waits while the credit meter shows the free balance."""
        return self.paid_credit if self.free_play else 0

    @property
    def halted(self) -> bool:
        return bool(self.tilts) or not self.running

    @property
    def updating(self) -> bool:
        return any(tilt.name == UPDATING for tilt in self.tilts)

    @property
    def testable(self) -> bool:
        return self.running and all(tilt.name in _WHILE_SERVICING for tilt in self.tilts)

    @property
    def may_have_unread_coins(self) -> bool:
        """An acceptor that cannot be heard keeps its news for later."""
        return any(tilt.name == "acceptor-unplugged" for tilt in self.tilts)

    @property
    def recording(self) -> Recording | None:
        """None between rounds, and in one that began under format 1."""
        found = self.tables.get(RECORDING)
        return found if isinstance(found, Recording) else None

    def money(self, cents: int, currency: str = "") -> str:
        """As staff read it: in the currency in force, unless an earlier one is named."""
        return self.notation.money(cents, currency or self.currency)

    def waiting_win(self, games: Games) -> int:
        """Cents that the player has won, and that are not on the credit meter yet."""
        if self.round is None or self.free_play:
            return 0
        game = games[self.game]
        return max(0, game.view(self.table(game)).win - self.round.win)

    def table(self, game: AnyGame) -> Value:
        return self.tables.get(game.name) or game.table_type()
