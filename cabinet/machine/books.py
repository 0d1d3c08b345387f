"""The books: credit and meters, which change only by posting a record."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import json
from msgspec.structs import replace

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
]


class Record(Value, frozen=True):
    """One line of the journal."""

    kind: Kind
    cents: int = 0
    subject: str = ""  # A game's account, a device, or an event's name.
    detail: str = ""
    free: bool = False  # Free play has a ledger of its own.


class Story(Value, frozen=True, array_like=True):
    """The detail of a game record. Amounts are cents."""

    stake: int
    win: int
    bonus: int
    credit_before: int
    credit_after: int
    cards: str
    choices: str
    result: str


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
}
_SIGNS = {posting.meter: posting.sign for posting in POSTINGS.values()}
COUNTERS = frozenset(posting.counter for posting in POSTINGS.values() if posting.counter)


def _meter_names(*postings: Posting) -> tuple[str, ...]:
    names = (name for posting in postings for name in (posting.meter, posting.counter) if name)
    return tuple(dict.fromkeys(names))


METERS = _meter_names(*POSTINGS.values())
GAME_METERS = _meter_names(*(posting for posting in POSTINGS.values() if posting.per_game))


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
        implied = sum(sign * self.meter(name) for name, sign in _SIGNS.items())
        return self.credit == implied and 0 <= self.uncashable <= self.credit

    def post(self, record: Record) -> "Ledger":
        posting = POSTINGS[record.kind]
        accounts, uncashable = self.accounts, self.uncashable
        if posting.per_game:
            meters = _advance(accounts.get(record.subject, {}), posting, record.cents)
            accounts = {**accounts, record.subject: meters}
        if record.kind == "grant":
            uncashable += record.cents
        elif record.kind in ("stake", "raise", "revoke"):
            uncashable = max(0, uncashable - record.cents)
        credit = self.credit + posting.sign * record.cents
        meters = _advance(self.meters, posting, record.cents)
        return Ledger(credit, min(uncashable, credit), meters, accounts)


class Books(Value, frozen=True):
    seq: int = 0  # The number of the last record posted, which is that record's id.
    cash: Ledger = Ledger()
    free: Ledger = Ledger()

    @property
    def balance(self) -> bool:
        return self.cash.balances and self.free.balances

    def post(self, record: Record) -> "Books":
        seq = self.seq + 1
        if record.kind == "opening":
            return replace(json.decode(record.detail, type=Books), seq=seq)
        if record.kind not in POSTINGS:
            return Books(seq, self.cash, self.free)
        if record.free:
            return Books(seq, self.cash, self.free.post(record))
        return Books(seq, self.cash.post(record), self.free)


def _advance(meters: Mapping[str, int], posting: Posting, cents: int) -> dict[str, int]:
    advanced = {**meters, posting.meter: meters.get(posting.meter, 0) + cents}
    if posting.counter:
        advanced[posting.counter] = meters.get(posting.counter, 0) + 1
    return advanced
