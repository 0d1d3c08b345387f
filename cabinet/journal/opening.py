"""Opening a journal to read it, safely even while the cabinet writes to it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from cabinet.errors import Refusal
from cabinet.journal import schema, snapshot, upgrade, wal, witness, writing
from cabinet.journal.errors import STORE_ERRORS, Corrupt, explained
from cabinet.journal.folder import Folder
from cabinet.journal.reader import Reader, check_records
from cabinet.journal.sealing_key import SealingKey
from cabinet.journal.witness import Witness
from cabinet.machine.state import State
from cabinet.translation import phrase

RECENT_RECORDS = 2000  # Checked before any play. The scrub checks the older ones later.
_LOG_BYTES = 1 << 16
_HEADER_BYTES = 100
_UPGRADE_CACHE_KIB = 16 << 10  # An upgraded copy that is no larger needs no room on any disk.
_NO_JOURNAL = phrase(
    "There is no journal in {folder}. Run the cabinet first, or name its folder with --data."
)


@contextmanager
def reading(folder: Folder, key: SealingKey | None = None) -> Iterator[Reader]:
    """A read-only view of one moment. A locked or stale journal is refused.

    An older format is read through an upgraded copy, whose tables are sealed with `key`.
    """
    folder.check_unlocked()
    witnessed = witness.read(folder.witness)  # Read first: a running cabinet moves it on.
    with connected(folder) as (db, uri), ExitStack() as closer:
        if (version := schema.format_of(db, folder.journal)) < schema.VERSION:
            # SQLite deletes a database with no name, even after a kill.
            old, db, uri = db, closer.enter_context(writing.open_draft("")), ""
            db.execute(f"PRAGMA cache_size = -{_UPGRADE_CACHE_KIB}")
            upgrade.rewrite(old, version, db, key)
        reader = Reader(db, uri)
        check_current(folder, reader.snapshot.state.revision, witnessed)
        yield reader


@contextmanager
def connected(folder: Folder) -> Iterator[tuple[sqlite3.Connection, str]]:
    """The database, unchecked, and its URI. Errors from it become refusals."""
    opened = False
    try:
        if not folder.journal.exists():
            if not folder.is_new:
                raise Corrupt("the journal is missing")
            raise Refusal(_NO_JOURNAL, folder=folder)
        if folder.journal.stat().st_size < _HEADER_BYTES:  # SQLite would delete the log beside it.
            raise Corrupt("the journal is empty")
        with _read_only_uri(folder) as uri, closing(sqlite3.connect(uri, uri=True)) as db:
            db.execute("BEGIN")
            opened = True
            yield db, uri
    except STORE_ERRORS as error:
        if opened and isinstance(error, OSError):  # SQLite raises none, so it is the caller's.
            raise
        raise explained(folder, error) from None


def check_startable(folder: Folder) -> State:
    """The state that a cabinet would start from, or a refusal. Nothing is changed.

    A user who may not read the key gets only the high scores on its tables.
    """
    if folder.is_new:
        folder.check_unlocked()
        return State()
    try:
        key, allowed = SealingKey.read(folder.key) or SealingKey(), True
    except PermissionError:
        key, allowed = SealingKey(), False
    with reading(folder, key) as reader:
        check_records(reader.db, reader.snapshot.head.seq, RECENT_RECORDS)
        return unsealed(reader, key) if allowed else reader.state()


def unsealed(reader: Reader, key: SealingKey) -> State:
    """Between games, a lost key costs only the cards on show and the player's choice of bet."""
    found = reader.snapshot
    if (stored := found.tables(key)) is not None:
        return snapshot.with_tables(found.state, stored)
    if found.state.round:
        raise Corrupt("the key to the game in progress is lost")
    return found.public


def check_current(folder: Folder, revision: int, witnessed: Witness | None) -> None:
    """A witness from before a power cut may be behind, so then the log itself is checked."""
    reliable = witnessed and witnessed.since_boot
    if (witnessed and witnessed.revision > revision) or (
        not reliable and wal.has_lost_commits(folder.wal)
    ):
        raise Corrupt("its newest commits are missing")


@contextmanager
def _read_only_uri(folder: Folder) -> Iterator[str]:
    """SQLite reads through the write-ahead log's files, which a cabinet removes as it stops.

    Where they cannot be made again, it reads the bare file instead, and that takes no locks.
    """
    uri = f"{folder.journal.as_uri()}?mode=ro"
    written_ns = folder.journal.stat().st_mtime_ns
    if os.access(folder.path, os.W_OK) and shutil.disk_usage(folder.path).free > _LOG_BYTES:
        yield uri
    elif _has_log(folder):
        with suppress(OSError):  # An empty file takes no room. Never open one that is in use.
            folder.shm.touch(exist_ok=False)
        yield f"{uri}&readonly_shm=1"  # The log's index is then built in memory if need be.
    else:
        try:
            yield f"{uri}&immutable=1"
        finally:
            if folder.journal.stat().st_mtime_ns != written_ns:
                raise Refusal(
                    "The cabinet started while its journal was being read. Run this again."
                )


def _has_log(folder: Folder) -> bool:
    try:
        return folder.wal.stat().st_size > 0
    except FileNotFoundError:
        return False
