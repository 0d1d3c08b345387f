"""Reading a journal, safely even while the cabinet writes to it."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

from cabinet.errors import Refusal
from cabinet.journal import schema, witness
from cabinet.journal.days import ALWAYS, Span
from cabinet.journal.folder import Damaged, Folder
from cabinet.journal.schema import COLUMNS, Corrupt, Line
from cabinet.machine.state import State

RECENT_RECORDS = 2000  # Checked before any play. The patrol checks the older ones later.
_LOG_BYTES = 1 << 16
STORE_ERRORS = (sqlite3.Error, OSError, Corrupt, UnicodeDecodeError, TypeError, zlib.error)
LOGS = {
    "games": "kind = 'game'",
    "bonuses": schema.BONUS_KINDS,
    "events": schema.EVENT_KINDS,
    "periods": schema.PERIOD_KINDS,
}


class Reader:
    def __init__(self, db: sqlite3.Connection, folder: Folder) -> None:
        self.db = db
        self.folder = folder
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version == 0:
            raise Corrupt("the journal is empty")
        if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION + version:
            raise Corrupt("its header is altered")
        if version != schema.VERSION:
            raise Refusal(
                f"{folder.journal} is in format {version}, and this release reads format "
                f"{schema.VERSION}. Install the newer release that wrote it."
            )

    def state(self) -> State:
        return schema.read_state(self.db)

    def sound_state(self, witnessed: State | None) -> State:
        """The state, after every check that is quick enough for a boot."""
        state = self.state()
        if not state.books.balance:
            raise Corrupt("the credit is not what the meters imply")
        if schema.newest(self.db)[0] != state.books.seq:
            raise Corrupt("the records do not end where the meters do")
        if witnessed and witnessed.revision > state.revision:
            raise Corrupt("its newest commits are missing")
        self.check_records(state.books.seq, RECENT_RECORDS)
        return state

    def check_records(self, last: int, count: int) -> None:
        before = max(0, last - count)
        query = f"SELECT {COLUMNS} FROM records WHERE seq BETWEEN ? AND ? ORDER BY seq"
        rows = self.db.execute(query, (before, last)).fetchall()
        crc = rows.pop(0)[-1] if before and rows else 0
        if len(list(schema.verified(rows, before, crc))) != last - before:
            raise Corrupt(f"records before {last} are missing")

    def everything(self) -> Iterator[Line]:
        rows = self.db.execute(f"SELECT {COLUMNS} FROM records ORDER BY seq")
        return map(schema.to_line, schema.verified(rows))

    def log(
        self, name: str, last: int | None = None, span: Span = ALWAYS, before: int = 1 << 62
    ) -> Iterator[Line]:
        """One of LOGS, oldest first; or just the `last` so many of those `before` a record."""
        query = (
            f"SELECT {COLUMNS} FROM records WHERE {LOGS[name]} "
            f"AND seq < ? AND {schema.DAY} BETWEEN ? AND ? ORDER BY seq"
        )
        if last is None:
            return map(schema.to_line, self.db.execute(query, (before, *span.days)))
        rows = self.db.execute(f"{query} DESC LIMIT ?", (before, *span.days, last)).fetchall()
        return map(schema.to_line, reversed(rows))

    def settings(self, seq: int) -> str:
        """The settings in that record, as JSON; or "" if it holds none."""
        query = f"SELECT {COLUMNS} FROM records WHERE seq = ? AND kind = 'settings'"
        row = self.db.execute(query, (seq,)).fetchone()
        return schema.to_line(row).record.detail if row else ""


def failure(folder: Folder, error: Exception) -> Refusal:
    if schema.is_damage(error):
        return Damaged(folder, str(error))
    return Refusal(
        f"The journal in {folder.path} cannot be used: {error}. "
        "Check that the disk has room and works, and that this user may write to that folder."
    )


@contextmanager
def _address(folder: Folder) -> Iterator[str]:
    """SQLite reads through the write-ahead log's files, which a cabinet removes as it stops.

    Where they cannot be made again, it reads the bare file instead, and that takes no locks.
    """
    uri = f"{folder.journal.as_uri()}?mode=ro"
    written_ns = folder.journal.stat().st_mtime_ns
    writable = os.access(folder.path, os.W_OK) and shutil.disk_usage(folder.path).free > _LOG_BYTES
    if writable or os.access(f"{folder.journal}-wal", os.F_OK):
        yield uri
        return
    try:
        yield f"{uri}&immutable=1"
    finally:
        if folder.journal.stat().st_mtime_ns != written_ns:
            raise Refusal("The cabinet started while its journal was being read. Run this again.")


@contextmanager
def reading(folder: Folder) -> Iterator[Reader]:
    """A read-only view of one moment."""
    opened = False
    try:
        if not folder.journal.exists():
            if not folder.is_new:
                raise Corrupt("the journal is missing")
            raise Refusal(
                f"There is no journal in {folder.path}. "
                "Run the cabinet first, or name its folder with --data."
            )
        with _address(folder) as uri, closing(sqlite3.connect(uri, uri=True)) as db:
            db.execute("BEGIN")
            opened = True
            yield Reader(db, folder)
    except STORE_ERRORS as error:
        if opened and isinstance(error, OSError):  # SQLite raises none, so it is the caller's.
            raise
        raise failure(folder, error) from error


def check_startable(folder: Folder) -> State:
    """The state that a cabinet would start from, or a refusal. Nothing is changed."""
    if folder.damage.exists():
        cause = folder.damage.read_text(errors="replace")
        raise Damaged(folder, cause if cause.isprintable() and cause else "it was found so earlier")
    if folder.is_new:
        return State()
    witnessed = witness.read(folder.witness)  # Read first: a running cabinet moves it on.
    with reading(folder) as reader:
        return reader.sound_state(witnessed)
