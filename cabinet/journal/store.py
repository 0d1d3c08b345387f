"""Writing a journal. Every method may wait for the disk, so none runs on the frame thread."""

import errno
import os
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from msgspec import json

from cabinet.journal import days, reader, schema, witness
from cabinet.journal.disk import Disk
from cabinet.journal.folder import Damaged, Folder, sync
from cabinet.journal.reader import RECENT_RECORDS, STORE_ERRORS, Reader
from cabinet.journal.schema import Line
from cabinet.machine.state import State

RESERVE_BYTES = 2 << 20  # Over a hundred commits: ample for the coins that are already falling.
PATROL_RECORDS = 250


class DiskTrouble(Exception):
    """The disk will not take a commit now, though it may later. The commit may have landed."""

    def __init__(self, tilt: str, cause: str) -> None:
        super().__init__(cause)
        self.tilt = tilt


class Journal:
    def __init__(self, folder: Folder, backend: str, disk: Disk) -> None:
        self.folder = folder
        self.backend, self.disk = backend, disk
        try:
            with ExitStack() as resources:
                folder.check_backend(backend)
                resources.enter_context(folder.claim())
                if not self._has_room():
                    folder.reserve.unlink(missing_ok=True)
                if folder.is_new:
                    create(folder.journal, State(), (), disk)
                # Checked read-only first: a writer would tidy away the evidence as it closed.
                self.opening_state = reader.check_startable(folder)
                folder.assign(backend)
                self._db = resources.enter_context(closing(_connect(folder.journal, disk)))
                self.opening_settings = Reader(self._db, folder).settings(
                    self.opening_state.settings
                )
                self._resources = resources.pop_all()
        except Damaged as damage:
            raise folder.condemn(damage.cause) from damage
        except STORE_ERRORS as error:
            raise reader.failure(folder, error) from error
        self._running = self.opening_state.running
        self._unpatrolled = self.opening_state.books.seq - RECENT_RECORDS

    def commit(self, state: State, lines: Sequence[Line]) -> None:
        """Store a state with the records that led to it. Repeating a commit is harmless."""
        body = json.encode(state)
        try:
            with self.disk.writing():
                append(self._db, body, lines)
        except STORE_ERRORS as error:
            if not (_is_full(error) and self.folder.reserve.exists()):
                raise self._trouble(error) from error
            self._spend_reserve()
            self.commit(state, lines)
        # Only the witness of a stopped cabinet is believed after a reboot, so it must be the last.
        switched, self._running = state.running != self._running, state.running
        witness.write(self.folder.witness, body, durably=switched and self.disk.durable)

    def patrol(self) -> None:
        """Check that there is room to go on, and check a few more of the old records."""
        try:
            if not self._has_room():
                raise DiskTrouble("disk-full", "")
            self._keep_reserve()
            if self._unpatrolled > 0:
                Reader(self._db, self.folder).check_records(self._unpatrolled, PATROL_RECORDS)
                self._unpatrolled -= PATROL_RECORDS
        except STORE_ERRORS as error:
            raise self._trouble(error) from error

    def abandon(self, state: State, cause: str) -> None:
        """Lock the folder, and leave the newest sound state where `recover` will find it."""
        self.folder.condemn(cause)
        if state.books.balance:
            witness.write(self.folder.witness, json.encode(state), durably=True)

    def close(self) -> None:
        self._resources.close()

    def _has_room(self) -> bool:
        needed = RESERVE_BYTES if self.folder.reserve.exists() else 2 * RESERVE_BYTES
        return self.disk.free_bytes(self.folder.path) >= needed

    def _keep_reserve(self) -> None:
        reserve = self.folder.reserve
        if not reserve.exists() or reserve.stat().st_size < RESERVE_BYTES:
            with reserve.open("wb") as file:
                os.posix_fallocate(file.fileno(), 0, RESERVE_BYTES)

    def _spend_reserve(self) -> None:
        try:
            self.folder.reserve.unlink()
        except OSError as error:
            raise self._trouble(error) from error

    def _trouble(self, error: Exception) -> Exception:
        if schema.is_damage(error):
            return self.folder.condemn(str(error))
        if _is_full(error):
            return DiskTrouble("disk-full", "")
        return DiskTrouble("disk-failing", str(error))


def create(path: Path, state: State, lines: Sequence[Line], disk: Disk) -> None:
    """Make a journal that appears whole or not at all."""
    draft = path.with_name(f".{path.name}.new")
    for leftover in path.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    with closing(_connect(draft, disk)) as db:
        db.executescript(schema.CREATE)
        append(db, json.encode(state), lines)
    draft.replace(path)
    sync(path.parent)


def _connect(path: Path, disk: Disk) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    db.execute(f"PRAGMA synchronous = {'FULL' if disk.durable else 'OFF'}")
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA wal_autocheckpoint = 200")  # Short checkpoints make short stalls.
    return db


def append(db: sqlite3.Connection, body: bytes, lines: Sequence[Line]) -> None:
    db.execute("BEGIN IMMEDIATE")
    with db:
        seq, crc = schema.newest(db)
        if lines and lines[0].seq > seq + 1:
            raise schema.Corrupt("its newest records are missing")
        # The others landed in a commit that reported failure.
        fresh = [line for line in lines if line.seq > seq]
        for line in fresh:
            row = schema.to_row(line, crc)
            db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            crc = row[-1]
        days.add(db, fresh)
        schema.write_state(db, body)


def _is_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"
