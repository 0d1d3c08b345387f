"""The stored format. docs/architecture.md describes it."""

import re
import sqlite3
import zlib
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone
from zlib import crc32

import msgspec
from msgspec.structs import replace

from cabinet.games.registry import GAMES
from cabinet.machine.books import Kind, Record
from cabinet.machine.state import State
from cabinet.model import Value

VERSION = 1
APPLICATION = 0x5452_0000  # The header holds the version twice: alone, and added to this.
EVENT_KINDS = (
    "kind NOT IN ('coin', 'payout', 'stake', 'raise', 'win', 'bonus', 'game', 'period', 'settings')"
    " AND NOT free"
)
BONUS_KINDS = "kind = 'bonus' AND NOT free"
PERIOD_KINDS = "kind = 'period'"
PACK_ABOVE = 200  # A longer detail, such as a match of Poker TRACS, is stored through zlib.
# Primes zlib with the words of long stories. It is part of the format: never change it.
_WORDS = (
    b" left right left left right right spare dare bet-more bet-more left RS RC RT BS BC BT RT BS"
    b" ?S ?C ?T ?T ?S ?S ?T ?C ?C ?S ?C ?C ?T ?T ?T ?C ?S ?S ?S ?T ?S ?C ?T ?C"
    b'","deal (xx) check (xxx) bet (cc) raise (ff) call (fc) fold (ss) deal (b) stand (s) card1 ('
    b'card2 (card3 (","1st with 2nd with 3rd with 4th with 1 chips",null,0,0]'
)
DAY_MS = 86_400_000
EPOCH = date(1970, 1, 1)
DAY = f"(at_ms + zone_min * 60000) / {DAY_MS}"
DAYS_TABLE = """(
    day INTEGER NOT NULL, account TEXT NOT NULL, meter TEXT NOT NULL, amount INTEGER NOT NULL,
    PRIMARY KEY (day, account, meter)
) STRICT, WITHOUT ROWID"""
CREATE = f"""
BEGIN;
CREATE TABLE records (
    seq INTEGER PRIMARY KEY,
    at_ms INTEGER NOT NULL,
    kind TEXT NOT NULL,
    cents INTEGER NOT NULL,
    subject TEXT NOT NULL,
    detail ANY NOT NULL,
    free INTEGER NOT NULL,
    zone_min INTEGER NOT NULL,
    crc INTEGER NOT NULL
) STRICT;
CREATE INDEX events ON records (seq) WHERE {EVENT_KINDS};
CREATE INDEX bonuses ON records (seq) WHERE {BONUS_KINDS};
CREATE INDEX periods ON records (seq) WHERE {PERIOD_KINDS};
CREATE TABLE days {DAYS_TABLE};
CREATE TRIGGER no_edits BEFORE UPDATE ON records BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER no_deletes BEFORE DELETE ON records BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TABLE state (
    id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL, crc INTEGER NOT NULL
) STRICT;
PRAGMA user_version = {VERSION};
PRAGMA application_id = {APPLICATION + VERSION};
COMMIT;
"""
COLUMNS = "seq, at_ms, kind, cents, subject, detail, free, zone_min, crc"
_PASSING = re.compile("SQLITE_(FULL|IOERR|BUSY|LOCKED|READONLY|CANTOPEN|NOMEM|PERM|PROTOCOL)")
_MINUTE = timedelta(minutes=1)

Row = tuple[int, int, Kind, int, str, str | bytes, int, int, int]


class Line(Value, frozen=True):
    """A record with its id and the time of day, which is only a label: a Pi's clock jumps."""

    seq: int
    at_ms: int
    record: Record
    zone_min: int = 0  # How far the cabinet's clock was ahead of UTC.

    @property
    def day(self) -> int:
        """Since EPOCH, on the cabinet's own calendar, which a later change of zone cannot move."""
        return (self.at_ms + self.zone_min * 60_000) // DAY_MS

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.at_ms / 1000, timezone(timedelta(minutes=self.zone_min)))


def stamped(records: Iterable[Record], first_seq: int, now: datetime) -> list[Line]:
    at_ms, zone_min = int(now.timestamp() * 1000), int((now.utcoffset() or timedelta()) / _MINUTE)
    return [Line(seq, at_ms, record, zone_min) for seq, record in enumerate(records, first_seq)]


class Corrupt(Exception):
    """What is stored is not what was written."""


def to_row(line: Line, previous_crc: int) -> Row:
    """Each checksum continues the last, so a record cannot be lost or moved unnoticed."""
    r = line.record
    detail = _packed(r.detail) if len(r.detail) > PACK_ABOVE else r.detail
    fields = (line.seq, line.at_ms, r.kind, r.cents, r.subject, detail, int(r.free), line.zone_min)
    return *fields, crc32(msgspec.json.encode(fields), previous_crc)


def to_line(row: Row) -> Line:
    seq, at_ms, kind, cents, subject, detail, free, zone_min, _ = row
    text = _unpacked(detail) if isinstance(detail, bytes) else detail
    return Line(seq, at_ms, Record(kind, cents, subject, text, bool(free)), zone_min)


def _packed(text: str) -> bytes:
    packer = zlib.compressobj(9, wbits=-zlib.MAX_WBITS, zdict=_WORDS)
    return packer.compress(text.encode()) + packer.flush()


def _unpacked(packed: bytes) -> str:
    return zlib.decompressobj(-zlib.MAX_WBITS, _WORDS).decompress(packed).decode()


def verified(rows: Iterable[Row], seq: int = 0, crc: int = 0) -> Iterable[Row]:
    """The rows, as long as they follow on from the record with this number and checksum."""
    for row in rows:
        seq, crc = seq + 1, crc32(msgspec.json.encode(row[:-1]), crc)
        if (row[0], row[-1]) != (seq, crc):
            raise Corrupt(f"record {seq} is missing or altered")
        yield row


def newest(db: sqlite3.Connection) -> tuple[int, int]:
    """The last record's number and checksum."""
    row = db.execute("SELECT seq, crc FROM records ORDER BY seq DESC LIMIT 1").fetchone()
    return row or (0, 0)


def decode_state(body: bytes, crc: int) -> State:
    if crc32(body) != crc:
        raise Corrupt("the stored credit and meters fail their checksum")
    try:
        state = msgspec.json.decode(body, type=State)
        tables = {
            name: msgspec.convert(table, GAMES[name].table_type)
            for name, table in state.tables.items()
        }
    except (msgspec.DecodeError, KeyError) as error:
        raise Corrupt(f"the stored state cannot be read ({error})") from None
    return replace(state, tables=tables)


def read_state(db: sqlite3.Connection) -> State:
    row = db.execute("SELECT CAST(body AS BLOB), crc FROM state").fetchone()
    if row is None:
        raise Corrupt("the credit and meters are missing")
    return decode_state(*row)


def write_state(db: sqlite3.Connection, body: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO state VALUES (1, ?, ?)", (body.decode(), crc32(body)))


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, rather than a disk that is full, failing or busy."""
    if not isinstance(error, sqlite3.Error):
        return isinstance(error, Corrupt | UnicodeDecodeError | TypeError | zlib.error)
    return not _PASSING.match(getattr(error, "sqlite_errorname", ""))
