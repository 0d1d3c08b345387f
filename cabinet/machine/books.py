"""The books: credit and meters, which change only by posting a record."""

from collections.abc import Iterable, Iterator, Mapping
from operator import add
from typing import Literal, NamedTuple

from msgspec import field, json
from msgspec.structs import astuple, replace

from cabinet.machine.prize_book import PRIZE_POSTINGS, PrizeBook, PrizeKind
from cabinet.machine.ticket_book import TICKET_POSTINGS, TicketBook, TicketKind
from cabinet.model import Value

Kind = Literal[
    "coin",
    "stake",
    "raise",
    "win",
    "bonus",
    "payout",
    "hand-pay",
    "overpay",
    "grant",
    "revoke",
    "correction",
    "game",
    "event",
    "opening",
    "test-coin",
    "test-payout",
    "refill",
    "collection",
    "difference",
    "period",
    "settings",
    "currency",  # Its subject is the new currency, and its detail the old one.
    "gap",  # Stands for records that were lost.
    "redemption",  # Its cents are a ticket's worth from now on, or 0 as redemption ends.
    TicketKind,
    PrizeKind,
]
BOX, HOPPER = "box", "hopper"
REDEEMED = "redeemed"  # The meter of wins that became tickets, in cents.
MILLION = 1_000_000


class Record(Value, frozen=True):
    """One entry in the books. The journal stores it as a numbered, dated line."""

    kind: Kind
    cents: int = 0
    subject: str = ""  # A game's account, a device, or an event's name.
    detail: str = ""
    free: bool = False  # Free play has a ledger of its own.

    @property
    def in_hopper(self) -> bool:
        """Whether its cash is the hopper's, not the box's. A coin's detail says where it fell."""
        return HOPPER in (self.subject, self.detail)

    @property
    def ante(self) -> int:
        """Of a bonus: the stake that earned it."""
        return int(self.detail)

    @property
    def tickets(self) -> int:
        """How many it counts. They are in the detail, so that no sum of cents can include them."""
        return int(self.detail) if self.kind in TICKET_POSTINGS else 0


def ticket_record(kind: TicketKind, count: int) -> Record:
    return Record(kind, detail=str(count))


def ticket_win(account: str, count: int, ticket_cents: int) -> Record:
    return Record("ticket-win", count * ticket_cents, account, str(count))


class GameSummary(Value, frozen=True, array_like=True, omit_defaults=True):
    """The detail of a game record. Amounts are cents."""

    stake: int
    win: int
    bonus: int
    credit_before: int
    credit_after: int
    cards: str
    choices: str
    result: str
    settings: int = 0  # The number of the record that holds the settings it began under.
    # What best play would pay on average, in thousandths of a cent; None if nobody knows.
    expected: int | None = None
    variance: int = 0  # In cents squared.
    bonus_ppm: int = 0  # The chance that it had of a bonus, in millionths.
    moves: str | None = None  # As `recording.packed` gives them. Format 1 did not record them.
    tickets: int = 0  # That its win and bonus became.
    prize: str = ""  # That it won at an event.


read_summary = json.Decoder(GameSummary).decode


class Posting(NamedTuple):
    sign: int  # What the record's cents do to credit.
    meter: str
    counter: str = ""
    per_game: bool = False


POSTINGS: Mapping[Kind, Posting] = {
    "coin": Posting(+1, "money_in"),
    "payout": Posting(-1, "money_out"),
    "hand-pay": Posting(-1, "hand_paid", "hand_pays"),
    "stake": Posting(-1, "wagered", "games_played", per_game=True),
    "raise": Posting(-1, "wagered", per_game=True),
    "win": Posting(+1, "won", per_game=True),
    "bonus": Posting(+1, "bonus_paid", "bonuses", per_game=True),
    "overpay": Posting(0, "overpaid"),
    "grant": Posting(+1, "granted"),
    "revoke": Posting(-1, "revoked"),
    "correction": Posting(+1, "corrections"),
    "ticket-win": Posting(-1, REDEEMED),
}
_SIGNS = {posting.meter: posting.sign for posting in POSTINGS.values()}
COUNTERS = frozenset(posting.counter for posting in POSTINGS.values() if posting.counter)


def _meter_names(*postings: Posting) -> tuple[str, ...]:
    names = (name for posting in postings for name in (posting.meter, posting.counter) if name)
    return tuple(dict.fromkeys(names))


METERS = _meter_names(*(posting for posting in POSTINGS.values() if posting.meter != REDEEMED))
GAME_METERS = _meter_names(*(posting for posting in POSTINGS.values() if posting.per_game))


def implied_credit(meters: Mapping[str, int]) -> int:
    """What those meters have added to the credit."""
    return sum(sign * meters.get(name, 0) for name, sign in _SIGNS.items())


class Ledger(Value, frozen=True):
    credit: int = 0
    uncashable: int = 0  # The part of the credit that was granted, not paid for or won.
    meters: dict[str, int] = {}
    accounts: dict[str, dict[str, int]] = {}

    def meter(self, name: str) -> int:
        return self.meters.get(name, 0)

    @property
    def balances(self) -> bool:
        """Whether the credit is what the meters imply."""
        return self.credit == implied_credit(self.meters) and 0 <= self.uncashable <= self.credit

    def post(self, record: Record, times: int = 1) -> "Ledger":
        posting, cents = POSTINGS[record.kind], record.cents * times
        accounts, uncashable = self.accounts, self.uncashable
        if posting.per_game:
            meters = _advance(accounts.get(record.subject, {}), posting, cents, times)
            accounts = {**accounts, record.subject: meters}
        if record.kind == "grant":
            uncashable += cents
        elif record.kind in ("stake", "raise", "revoke"):
            uncashable = max(0, uncashable - cents)
        credit = self.credit + posting.sign * cents
        meters = _advance(self.meters, posting, cents, times)
        return Ledger(credit, min(uncashable, credit), meters, accounts)


_TILL_METERS: Mapping[Kind, str] = {
    "test-coin": "test_in",
    "test-payout": "test_out",
    "refill": "refilled",
    "collection": "collected",
    "difference": "over_or_short",
}
TILL_METERS = tuple(_TILL_METERS.values())
_TILL_SIGNS: Mapping[Kind, int] = {
    **dict.fromkeys(("coin", "test-coin", "refill", "difference"), +1),
    **dict.fromkeys(("payout", "overpay", "test-payout", "collection"), -1),
}


class Till(Value, frozen=True):
    """What the cash box and the hopper should hold, and the operator's own meters."""

    box: int = 0
    hopper: int = 0
    meters: dict[str, int] = {}

    def post(self, record: Record, times: int) -> "Till":
        moved, meter = record.cents * times, _TILL_METERS.get(record.kind)
        meters = _sum(self.meters, {meter: moved}) if meter else self.meters
        cents = _TILL_SIGNS[record.kind] * moved
        if record.in_hopper:
            return Till(self.box, self.hopper + cents, meters)
        return Till(self.box + cents, self.hopper, meters)


class Totals(Value, frozen=True):
    """The players' and the operator's meters, over some stretch of time."""

    meters: dict[str, int] = {}
    accounts: dict[str, dict[str, int]] = {}
    prizes: dict[str, int] = {}  # How many of each were won.

    def plus(self, more: "Totals", sign: int = 1) -> "Totals":
        accounts = {
            account: _sum(self.accounts.get(account, {}), meters, sign)
            for account, meters in more.accounts.items()
        }
        meters, prizes = _sum(self.meters, more.meters, sign), _sum(self.prizes, more.prizes, sign)
        return Totals(meters, self.accounts | accounts, prizes)

    def since(self, earlier: "Totals") -> "Totals":
        return self.plus(earlier, -1)


class Period(Totals, frozen=True):
    """A period's meters in the currency that it ends in, and apart, in any that it had before."""

    earlier: dict[str, Totals] = {}
    venue_share: float | None = (
        None  # Percent, as it closed. Release 0.1.0 and a restore give none.
    )


read_period = json.Decoder(Period).decode


class ExpectedTotals(Value, frozen=True, array_like=True):
    """An account's finished games, beside what their odds promised, in `GameSummary`'s units."""

    games: int = 0
    wagered: int = 0
    paid: int = 0
    bonuses: int = 0
    expected: int = 0
    variance: int = 0
    bonus_ppm: int = 0

    @classmethod
    def of(cls, summaries: Iterable[GameSummary]) -> "ExpectedTotals":
        """Games whose odds nobody knows are left out."""
        games = [
            (1, s.stake, s.win + s.bonus, bool(s.bonus), s.expected, s.variance, s.bonus_ppm)
            for s in summaries
            if s.expected is not None
        ]
        return cls(*map(sum, zip(*games, strict=True)))

    def plus(self, more: "ExpectedTotals") -> "ExpectedTotals":
        return ExpectedTotals(*map(add, astuple(self), astuple(more)))


class Books(Value, frozen=True):
    """The books of the currency in force. Those of any other are kept whole, in `earlier`."""

    seq: int = 0  # The number of the last record posted, which is that record's id.
    cash: Ledger = Ledger()
    free: Ledger = Ledger()
    till: Till = Till()
    expected_totals: dict[str, ExpectedTotals] = field(default_factory=dict, name="theory")
    period: int = 1
    period_began: Totals = Totals()
    earlier: "dict[str, Books]" = {}
    tickets: TicketBook = TicketBook()
    prizes: PrizeBook = PrizeBook()

    @property
    def balance(self) -> bool:
        implied = sum(books.tickets.implied for books in self._every)
        return self.cash.balances and self.free.balances and 0 <= self.tickets.owed == implied

    @property
    def lifetime(self) -> Totals:
        meters = self.cash.meters | self.till.meters | self.tickets.meters | self.prizes.meters
        return Totals(meters, self.cash.accounts, self.prizes.won)

    @property
    def this_period(self) -> Period:
        own = self.lifetime.since(self.period_began)
        others = {
            currency: books.lifetime.since(books.period_began)
            for currency, books in self.earlier.items()
            if books.lifetime != books.period_began
        }
        return Period(own.meters, own.accounts, own.prizes, others)

    @property
    def counted_in(self) -> int:
        """For the mechanical counters, which know no currency and cannot run back."""
        return self._counted("money_in")

    @property
    def counted_out(self) -> int:
        return self._counted("money_out", "overpaid", "hand_paid")

    @property
    def ever_staked(self) -> int:
        """In free play too, and in any currency, so that it only ever moves by a stake."""
        return self._counted("wagered") + sum(each.free.meter("wagered") for each in self._every)

    @property
    def counted_tickets(self) -> int:
        return sum(books.tickets.dispensed for books in self._every)

    def post(self, record: Record, times: int = 1) -> "Books":
        """Only one that moves money or tickets, or nothing, may be posted several `times`."""
        seq, kind = self.seq + times, record.kind
        if record.free:
            free = self.free.post(record, times) if kind in POSTINGS else self.free
            return replace(self, seq=seq, free=free)
        if kind == "opening":
            return replace(json.decode(record.detail, type=Books), seq=seq)
        if kind == "period":
            return replace(self.in_period(self.period + 1), seq=seq)
        if kind == "currency":
            return replace(self.exchanged(record.detail, record.subject), seq=seq)
        if kind in PRIZE_POSTINGS:
            return replace(self, seq=seq, prizes=self.prizes.post(kind, record.subject))
        if kind == "redemption":
            return replace(self._redeeming_at(record.cents), seq=seq)
        if kind == "game":
            game = ExpectedTotals.of([read_summary(record.detail)])
            return replace(self.with_games(record.subject, game), seq=seq)
        cash = self.cash.post(record, times) if kind in POSTINGS else self.cash
        till = self.till.post(record, times) if kind in _TILL_SIGNS else self.till
        books = replace(self, seq=seq, cash=cash, till=till)
        if kind in TICKET_POSTINGS:
            return replace(books, tickets=self.tickets.post(kind, record.tickets * times))
        return books.emptied() if kind == "collection" else books

    def with_games(self, account: str, games: ExpectedTotals) -> "Books":
        if not games.games:
            return self
        added = self.expected_totals.get(account, ExpectedTotals()).plus(games)
        return replace(self, expected_totals=self.expected_totals | {account: added})

    def in_period(self, number: int) -> "Books":
        """With the open period's meters at zero, in every currency."""
        earlier = {currency: books.in_period(number) for currency, books in self.earlier.items()}
        return replace(self, period=number, period_began=self.lifetime, earlier=earlier)

    def exchanged(self, old: str, new: str) -> "Books":
        """Put these books by, and take up the new currency's. What is not money goes along."""
        earlier = dict(self.earlier)
        taken, leaving = earlier.pop(new, Books()), self.free
        if balance := leaving.credit:
            leaving = leaving.post(Record("revoke", balance))
            taken = replace(taken, free=taken.free.post(Record("grant", balance)))
        earlier[old] = replace(self._standing_as(Books()), seq=0, free=leaving, earlier={})
        return replace(taken._standing_as(self), seq=self.seq, period=self.period, earlier=earlier)

    def _standing_as(self, other: "Books") -> "Books":
        """With its own meters, and the tickets and prizes that the other has owing and in stock."""
        tickets = replace(other.tickets, meters=self.tickets.meters)
        return replace(self, tickets=tickets, prizes=self.prizes.standing_as(other.prizes))

    def _redeeming_at(self, ticket_cents: int) -> "Books":
        """Credit that is left as redemption ends can still only be played."""
        cash = self.cash if ticket_cents else replace(self.cash, uncashable=self.cash.credit)
        return replace(self, cash=cash, tickets=replace(self.tickets, ticket_cents=ticket_cents))

    def emptied(self) -> "Books":
        """A collection leaves nothing in the cash box, in any currency."""
        earlier = {currency: books.emptied() for currency, books in self.earlier.items()}
        return replace(self, till=replace(self.till, box=0), earlier=earlier)

    @property
    def _every(self) -> "tuple[Books, ...]":
        return self, *self.earlier.values()

    def _counted(self, *meters: str) -> int:
        return sum(books.cash.meter(name) for books in self._every for name in meters)


def movements(record: Record) -> Iterator[tuple[str, str, int]]:
    """Each account ("" for none) and meter of `Totals` that a record moves, and by how much."""
    if record.free:
        return
    if posting := POSTINGS.get(record.kind):
        account = record.subject if posting.per_game else ""
        yield account, posting.meter, record.cents
        if posting.counter:
            yield account, posting.counter, 1
    elif meter := _TILL_METERS.get(record.kind):
        yield "", meter, record.cents
    if ticketed := TICKET_POSTINGS.get(record.kind):
        yield "", ticketed.meter, record.tickets
    elif counted := PRIZE_POSTINGS.get(record.kind):
        yield "", counted, 1


def _sum(meters: Mapping[str, int], more: Mapping[str, int], sign: int = 1) -> dict[str, int]:
    return {**meters, **{name: meters.get(name, 0) + sign * n for name, n in more.items()}}


def _advance(meters: Mapping[str, int], posting: Posting, cents: int, times: int) -> dict[str, int]:
    advanced = {**meters, posting.meter: meters.get(posting.meter, 0) + cents}
    if posting.counter:
        advanced[posting.counter] = meters.get(posting.counter, 0) + times
    return advanced
