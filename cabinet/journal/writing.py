"""Putting records and snapshots into a database."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from zlib import crc32

from msgspec import json

from cabinet import progress
from cabinet.journal import days, schema, snapshot
from cabinet.journal.errors import RECORDS_OUT_OF_STEP, Corrupt
from cabinet.journal.folder import sync
from cabinet.journal.lines import JournalLine, in_batches
from cabinet.journal.snapshot import Batch, JournalHead, Snapshot
from cabinet.translation import phrase

_INSERT = f"INSERT INTO records VALUES ({', '.join('?' for _ in schema.COLUMNS.split())})"
_COPYING = phrase("Copying the records")

Statement = tuple[str, Sequence[object]]


def commit(db: sqlite3.Connection, batch: Batch, body: bytes) -> None:
    """Repeating a commit is harmless: one that reported failure may have landed."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        stored = newest(db)
        if not batch.head.seq - len(batch.rows) <= stored <= batch.head.seq:
            raise Corrupt(RECORDS_OUT_OF_STEP)
        _insert(db, batch, stored)
        write_state(db, body)


def newest(db: sqlite3.Connection) -> int:
    (seq,) = db.execute("SELECT coalesce(max(seq), 0) FROM records").fetchone()
    return int(seq)


def write_state(db: sqlite3.Connection, body: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO state VALUES (1, ?, ?)", (body.decode(), crc32(body)))


def open_draft(path: Path | str) -> closing[sqlite3.Connection]:
    """A database that nobody relies on until it is whole, so it needs no log and no syncing."""
    db = sqlite3.connect(path, isolation_level=None)
    db.execute("PRAGMA synchronous = OFF")
    db.execute("PRAGMA journal_mode = MEMORY")
    return closing(db)


def create(db: sqlite3.Connection, lines: Iterable[JournalLine] = ()) -> JournalHead:
    """Give an empty draft its tables, and these lines."""
    db.execute(f"PRAGMA page_size = {schema.PAGE_BYTES}")
    db.executescript(schema.CREATE)
    return extend(db, JournalHead(), lines)


def extend(db: sqlite3.Connection, head: JournalHead, lines: Iterable[JournalLine]) -> JournalHead:
    """Add any number of lines to a draft."""
    for some in in_batches(lines):
        batch = snapshot.batch(head, some)
        db.execute("BEGIN")
        with db:
            _insert(db, batch, head.seq)
        head = batch.head
    return head


def finish(db: sqlite3.Connection, body: bytes) -> None:
    """Make a draft into a journal that a cabinet can run on."""
    write_state(db, body)
    db.execute("PRAGMA journal_mode = WAL")


def create_empty(path: Path, durable: bool) -> None:
    """Make an empty journal, which appears whole or not at all."""
    draft = clear_draft(path)
    with open_draft(draft) as db:
        create(db)
        finish(db, json.encode(Snapshot()))
    if durable:
        sync(draft)
    draft.replace(path)
    sync(path.parent)


def copy(db: sqlite3.Connection, path: Path, statements: Iterable[Statement] = ()) -> None:
    """Copy it into one file, which appears whole or not at all. `statements` add to the copy."""
    draft = clear_draft(path)
    with closing(sqlite3.connect(draft)) as new, new, progress.task(_COPYING):
        db.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")
        for statement in statements:
            new.execute(*statement)
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def clear_draft(path: Path) -> Path:
    """Where to make that database. What an earlier try left there is removed."""
    draft = path.with_name(f".{path.name}.new")
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(f"{draft}{suffix}").unlink(missing_ok=True)
    return draft


def _insert(db: sqlite3.Connection, batch: Batch, after: int) -> None:
    db.executemany(_INSERT, (row for row in batch.rows if row[0] > after))
    db.executemany(
        "INSERT OR REPLACE INTO days VALUES (?, ?, ?)", map(days.to_row, batch.closed_days)
    )
