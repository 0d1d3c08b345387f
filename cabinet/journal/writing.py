"""Putting records and snapshots into a database."""

import sqlite3
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from zlib import crc32

from cabinet.journal import days, schema, snapshot
from cabinet.journal.errors import Corrupt
from cabinet.journal.lines import Line
from cabinet.journal.snapshot import Batch, Head

_BATCH_LINES = 2000
_INSERT = f"INSERT INTO records VALUES ({', '.join('?' for _ in schema.COLUMNS.split())})"


def commit(db: sqlite3.Connection, batch: Batch, body: bytes) -> None:
    """Repeating a commit is harmless: one that reported failure may have landed."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        stored = newest(db)
        if not batch.head.seq - len(batch.rows) <= stored <= batch.head.seq:
            raise Corrupt("the records do not end where the meters do")
        _insert(db, batch, stored)
        write_state(db, body)


def newest(db: sqlite3.Connection) -> int:
    (seq,) = db.execute("SELECT coalesce(max(seq), 0) FROM records").fetchone()
    return int(seq)


def write_state(db: sqlite3.Connection, body: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO state VALUES (1, ?, ?)", (body.decode(), crc32(body)))


def draft(path: Path | str) -> sqlite3.Connection:
    """A database that nobody relies on until it is whole, so it needs no log and no syncing."""
    db = sqlite3.connect(path, isolation_level=None)
    db.execute("PRAGMA synchronous = OFF")
    db.execute("PRAGMA journal_mode = MEMORY")
    return db


def create_tables(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA page_size = {schema.PAGE_BYTES}")
    db.executescript(schema.CREATE)


def extend(db: sqlite3.Connection, head: Head, lines: Iterable[Line]) -> Head:
    """Add any number of lines to a draft."""
    rest = iter(lines)
    while some := list(islice(rest, _BATCH_LINES)):
        batch = snapshot.batch(head, some)
        db.execute("BEGIN")
        with db:
            _insert(db, batch, head.seq)
        head = batch.head
    return head


def _insert(db: sqlite3.Connection, batch: Batch, after: int) -> None:
    db.executemany(_INSERT, (row for row in batch.rows if row[0] > after))
    db.executemany(
        "INSERT OR REPLACE INTO days VALUES (?, ?, ?)", map(days.to_row, batch.closed_days)
    )
