"""The stored format. docs/architecture.md describes it."""

import sqlite3
from collections.abc import Iterable
from zlib import crc32

import msgspec
from msgspec.structs import replace

from cabinet.games.registry import GAMES
from cabinet.machine.books import Kind, Record
from cabinet.machine.state import State
from cabinet.model import Value

VERSION = 1
EVENT_KINDS = (
    "kind NOT IN ('coin', 'payout', 'stake', 'raise', 'win', 'bonus', 'game') AND NOT free"
)
BONUS_KINDS = "kind = 'bonus' AND NOT free"
CREATE = f"""
BEGIN;
CREATE TABLE records (
    seq INTEGER PRIMARY KEY,
    at_ms INTEGER NOT NULL,
    kind TEXT NOT NULL,
    cents INTEGER NOT NULL,
    subject TEXT NOT NULL,
    detail TEXT NOT NULL,
    free INTEGER NOT NULL,
    crc INTEGER NOT NULL
) STRICT;
CREATE INDEX events ON records (seq) WHERE {EVENT_KINDS};
CREATE INDEX bonuses ON records (seq) WHERE {BONUS_KINDS};
CREATE TRIGGER no_edits BEFORE UPDATE ON records BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER no_deletes BEFORE DELETE ON records BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TABLE state (
    id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL, crc INTEGER NOT NULL
) STRICT;
PRAGMA user_version = {VERSION};
COMMIT;
"""
COLUMNS = "seq, at_ms, kind, cents, subject, detail, free, crc"

Row = tuple[int, int, Kind, int, str, str, int, int]


class Line(Value, frozen=True):
    """A record with its id and the time of day, which is only a label: a Pi's clock jumps."""

    seq: int
    at_ms: int
    record: Record


class Corrupt(Exception):
    """What is stored is not what was written."""


def to_row(line: Line, previous_crc: int) -> Row:
    """Each checksum continues the last, so a record cannot be lost or moved unnoticed."""
    r = line.record
    fields = (line.seq, line.at_ms, r.kind, r.cents, r.subject, r.detail, int(r.free))
    return *fields, crc32(msgspec.json.encode(fields), previous_crc)


def to_line(row: Row) -> Line:
    seq, at_ms, kind, cents, subject, detail, free, _ = row
    return Line(seq, at_ms, Record(kind, cents, subject, detail, bool(free)))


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
        return isinstance(error, Corrupt | UnicodeError | TypeError)
    passing = (
        "FULL",
        "IOERR",
        "BUSY",
        "LOCKED",
        "READONLY",
        "CANTOPEN",
        "NOMEM",
        "PERM",
        "PROTOCOL",
    )
    name = getattr(error, "sqlite_errorname", "")
    return name.removeprefix("SQLITE_").split("_")[0] not in passing
