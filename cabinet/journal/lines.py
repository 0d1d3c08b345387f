"""A record as it is stored: numbered, dated, in its currency, and with its own checksum."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta, timezone
from functools import cache
from itertools import filterfalse, islice
from operator import itemgetter
from zlib import crc32

from msgspec import json

from cabinet.journal.errors import Corrupt
from cabinet.journal.schema import COLUMNS, TOO_MANY_TO_LIST
from cabinet.machine.books import Books, Kind, Record, Totals
from cabinet.machine.state import State
from cabinet.model import Value

PACK_ABOVE = 200  # A longer detail, such as a match of Poker TRACS, is stored through zlib.
# Primes zlib with the words of long game summaries. It is part of the format: never change it.
_WORDS = (
    b" left right left left right right spare dare bet-more bet-more left RS RC RT BS BC BT RT BS"
    b" ?S ?C ?T ?T ?S ?S ?T ?C ?C ?S ?C ?C ?T ?T ?T ?C ?S ?S ?S ?T ?S ?C ?T ?C"
    b'","deal (xx) check (xxx) bet (cc) raise (ff) call (fc) fold (ss) deal (b) stand (s) card1 ('
    b'card2 (card3 (","1st with 2nd with 3rd with 4th with 1 chips",null,0,0]'
)
DAY_MS = 86_400_000
EPOCH = date(1970, 1, 1)
_BATCH_LINES = 2000
_WIDTH = len(COLUMNS.split())
_MINUTE = timedelta(minutes=1)
_OWN_LOGS = {"game": "games", "period": "periods", "gap": "gaps", "opening": "gaps"}
IN_NO_LOG = frozenset(("coin", "payout", "stake", "raise", "win", "settings", *TOO_MANY_TO_LIST))

_encode = json.Encoder().encode
_fields, _checksum = itemgetter(slice(-1)), itemgetter(-1)
_TEXTS = itemgetter(4), itemgetter(5), itemgetter(8)  # The subject, the detail and the currency.

Row = tuple[int, int, Kind, int, str, str | bytes, int, int, str, int, int]


class Gap(Value, frozen=True):
    """The detail of a gap record, which has the number of the last record that it stands for."""

    records: int
    since: int | None  # The first day that it may touch, or None for any. Its own is the last.
    metered: bool  # Whether the lifetime meters count what happened in it.
    totals: Totals | None = None  # What it adds to its day, if that is known.
    restored: bool = False  # It is the time between a backup and its restore.
    until: int | None = None  # A later day than its own, if the clock was set back within it.
    inherited: bool = False  # It stands for an earlier unmetered gap, whose own record is lost.


class JournalLine(Value, frozen=True):
    """A record with its number and the time of day, which is only a label: a Pi's clock jumps."""

    seq: int
    at_ms: int
    record: Record
    zone_min: int = 0  # How far the cabinet's clock was ahead of UTC.
    currency: str = ""

    @property
    def day(self) -> int:
        """Since EPOCH, on the cabinet's own calendar, which a later change of zone cannot move."""
        return self.local_ms // DAY_MS

    @property
    def local_ms(self) -> int:
        """What the cabinet's clock showed, since EPOCH."""
        return self.at_ms + self.zone_min * 60_000

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.at_ms / 1000, _zone(self.zone_min))

    @property
    def iso_time(self) -> str:
        """To the second."""
        return datetime.fromtimestamp(self.at_ms // 1000, _zone(self.zone_min)).isoformat()

    @property
    def gap(self) -> Gap | None:
        if self.record.kind == "gap":
            return _read_gap(self.record.detail)
        if self.record.kind == "opening" and self.seq == 1:
            return Gap(1, None, metered=True)  # Format 1 recovered into an empty journal.
        return None

    @property
    def first(self) -> int:
        """The number of the first record that it stands for."""
        if self.record.kind != "gap":
            return self.seq
        return self.seq + 1 - _read_gap(self.record.detail).records

    @property
    def counts(self) -> Sequence[tuple[Record, int]]:
        """The records that it stands for, with how many there are of each."""
        return ((self.record, 1),)


_read_gap = json.Decoder(Gap).decode


@cache
def _zone(minutes: int) -> timezone:
    return timezone(timedelta(minutes=minutes))


def gap_record(gap: Gap) -> Record:
    return Record("gap", detail=json.encode(gap).decode())


def opening_record(books: Books) -> Record:
    """From this record on, the books are these."""
    return Record("opening", books.cash.credit, "opening-balances", json.encode(books).decode())


def clock(now: datetime) -> tuple[int, int]:
    """A line's `at_ms` and `zone_min`."""
    return int(now.timestamp() * 1000), int((now.utcoffset() or timedelta()) / _MINUTE)


def local_ms(moment: datetime) -> int:
    """Like a line's, for a reading of the clock in any zone."""
    return (moment.replace(tzinfo=None) - datetime(1970, 1, 1)) // timedelta(milliseconds=1)


def stamped(records: Sequence[Record], state: State, now: datetime) -> list[JournalLine]:
    """The lines of the records that led to this state."""
    (at_ms, zone_min), currency, lines = clock(now), state.currency, []
    for back, record in enumerate(reversed(records)):
        lines.append(JournalLine(state.books.seq - back, at_ms, record, zone_min, currency))
        if record.kind == "currency":
            currency = record.detail
    return lines[::-1]


def in_batches(lines: Iterable[JournalLine]) -> Iterator[list[JournalLine]]:
    """So that a journal of any length fits in memory."""
    rest = iter(lines)
    while batch := list(islice(rest, _BATCH_LINES)):
        yield batch


def log_of(kind: Kind, free: int) -> str | None:
    """Which of `schema.LOGS` holds such a record."""
    if log := _OWN_LOGS.get(kind):
        return log
    if free or kind in IN_NO_LOG:
        return None
    return "bonuses" if kind == "bonus" else "events"


def to_row(line: JournalLine, back: int) -> Row:
    """`back` is how far it is to the last record of the same log, so none can drop out unseen."""
    r = line.record
    detail = _packed(r.detail) if len(r.detail) > PACK_ABOVE else r.detail
    stamp = (int(r.free), line.zone_min, line.currency, back)
    fields = (line.seq, line.at_ms, r.kind, r.cents, r.subject, detail, *stamp)
    return *fields, crc32(_encode(fields))


def are_sound(rows: Sequence[Sequence[object]]) -> bool:
    if list(map(crc32, map(_encode, map(_fields, rows)))) != list(map(_checksum, rows)):
        return False
    # One bit turns empty text into an empty blob, which has the same JSON.
    return not any(b"" in map(text, rows) for text in _TEXTS)


def is_sound(row: Sequence[object]) -> bool:
    return len(row) == _WIDTH and are_sound((row,))


def require_sound(rows: Sequence[Row]) -> None:
    if not are_sound(rows):
        raise Corrupt(f"record {next(filterfalse(is_sound, rows))[0]} is altered")


def to_line(row: Row) -> JournalLine:
    require_sound((row,))
    return sound_line(row)


def sound_line(row: Row) -> JournalLine:
    """Of a row that has been checked."""
    seq, at_ms, kind, cents, subject, detail, free, zone_min, currency, _, _ = row
    record = Record(kind, cents, subject, unpacked(detail), bool(free))
    return JournalLine(seq, at_ms, record, zone_min, currency)


def previous_in_log(row: Row) -> int:
    """The number of the record before it in its log, or 0."""
    return row[0] - row[-2]


def unpacked(detail: str | bytes) -> str:
    if isinstance(detail, str):
        return detail
    return zlib.decompressobj(-zlib.MAX_WBITS, _WORDS).decompress(detail).decode()


def _packed(text: str) -> bytes:
    packer = zlib.compressobj(9, wbits=-zlib.MAX_WBITS, zdict=_WORDS)
    return packer.compress(text.encode()) + packer.flush()
