"""The database's tables, and recognising a file as a journal. docs/records.md describes them."""

import sqlite3
from collections.abc import Mapping
from pathlib import Path

from cabinet.journal.errors import Corrupt, Foreign, cause, is_disk_fault
from cabinet.translation import phrase

VERSION = 2
APPLICATION = 0x5452_0000  # The header holds the version twice: alone, and added to this.
PAGE_BYTES = 4096
COLUMNS = "seq, at_ms, kind, cents, subject, detail, free, zone_min, currency, back, crc"
# What the index of each log holds. It is part of the format.
_INDEXED = {
    "games": "kind = 'game'",
    "bonuses": "kind = 'bonus' AND NOT free",
    "periods": "kind = 'period'",
    "gaps": "kind IN ('gap', 'opening')",
    "events": "kind NOT IN ('coin', 'payout', 'stake', 'raise', 'win', 'bonus', 'game', 'period',"
    " 'settings', 'gap', 'opening') AND NOT free",
}
INDEXED_LOGS = ("events", "bonuses", "periods", "gaps")
TOO_MANY_TO_LIST = ("ticket-win", "ticket-out", "guest")
# Which records each log holds. `lines.log_of` says the same.
LOGS = _INDEXED | {"events": f"{_INDEXED['events']} AND kind NOT IN {TOO_MANY_TO_LIST}"}
_RECORDS_1 = """CREATE TABLE records (
    seq INTEGER PRIMARY KEY,
    at_ms INTEGER NOT NULL,
    kind TEXT NOT NULL,
    cents INTEGER NOT NULL,
    subject TEXT NOT NULL,
    detail ANY NOT NULL,
    free INTEGER NOT NULL,
    zone_min INTEGER NOT NULL,
    crc INTEGER NOT NULL
) STRICT"""
_RECORDS_2 = """CREATE TABLE records (
    seq INTEGER PRIMARY KEY,
    at_ms INTEGER NOT NULL,
    kind TEXT NOT NULL,
    cents INTEGER NOT NULL,
    subject TEXT NOT NULL,
    detail ANY NOT NULL,
    free INTEGER NOT NULL,
    zone_min INTEGER NOT NULL,
    currency TEXT NOT NULL,
    back INTEGER NOT NULL,
    crc INTEGER NOT NULL
) STRICT"""
_STATE = """CREATE TABLE state (
    id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL, crc INTEGER NOT NULL
) STRICT"""
# What is read of each format, to the letter. So an error in a query is the program's own.
_TABLES: Mapping[int, tuple[str, ...]] = {
    1: (_RECORDS_1, _STATE),
    2: (
        _RECORDS_2,
        _STATE,
        "CREATE TABLE days (first INTEGER PRIMARY KEY, body TEXT NOT NULL, crc INTEGER NOT NULL)"
        " STRICT",
        *(f"CREATE INDEX {log} ON records (seq) WHERE {_INDEXED[log]}" for log in INDEXED_LOGS),
    ),
}
CREATE = f"""
BEGIN;
{";".join(_TABLES[VERSION])};
CREATE TRIGGER no_edits BEFORE UPDATE ON records BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER no_deletes BEFORE DELETE ON records BEGIN SELECT RAISE(ABORT, 'append only'); END;
PRAGMA user_version = {VERSION};
PRAGMA application_id = {APPLICATION + VERSION};
COMMIT;
"""
_NOT_A_JOURNAL = phrase(
    "{path} is some other program's database, and has been left alone. Move it away, or name the "
    "right one."
)
_NEWER = phrase(
    "{path} is in format {version}, and this release reads up to format {newest}. Install the newer"
    " release that wrote it."
)


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """The format of a journal that this release can read."""
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (application,) = db.execute("PRAGMA application_id").fetchone()
        tables = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_schema")}
    except (sqlite3.Error, UnicodeDecodeError) as error:  # The message may quote damaged bytes.
        if is_disk_fault(error):
            raise
        raise Corrupt(cause(error)) from None
    if application != APPLICATION + version:
        if not tables:
            raise Corrupt("the journal is empty")
        if tables.isdisjoint((_RECORDS_1, _RECORDS_2, _STATE)):
            raise Foreign(_NOT_A_JOURNAL, path=path)
        raise Corrupt("its header is altered")
    if version > VERSION:
        raise Foreign(_NEWER, path=path, version=version, newest=VERSION)
    if version not in _TABLES or not tables.issuperset(_TABLES[version]):
        raise Corrupt("its tables are missing or altered")
    return int(version)


def check_writable(path: Path) -> None:
    """SQLite takes a changed byte here to mean that it may only read.

    Closing a file drops the process's locks on it, so call this before it is connected.
    """
    with path.open("rb") as file:
        if file.read(19)[18:] not in (b"\x01", b"\x02"):
            raise Corrupt("its header is altered")
