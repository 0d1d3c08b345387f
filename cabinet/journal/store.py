"""Writing a journal. Every method may wait for the disk, so none runs on the frame thread."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec import json, msgpack

from cabinet.errors import Refusal
from cabinet.journal import errors, folder_upgrade, identity, opening, snapshot, witness, writing
from cabinet.journal.disk import Disk
from cabinet.journal.errors import STORE_ERRORS, Corrupt, Foreign
from cabinet.journal.file_watch import FileChange, FileWatch
from cabinet.journal.folder import Damaged, Folder, write_durably
from cabinet.journal.lines import JournalLine
from cabinet.journal.reader import Reader, check_records
from cabinet.journal.sealing_key import SealingKey
from cabinet.journal.snapshot import Batch, JournalHead, SettingsFile
from cabinet.machine.state import State

RESERVE_BYTES = 2 << 20  # Over fifty commits: ample for the coins that are already falling.
SCRUB_RECORDS = 250


class DiskFault(Exception):
    """The disk will not take a commit now, though it may later. The commit may have landed."""

    def __init__(self, tilt: str, cause: str) -> None:
        super().__init__(cause)
        self.tilt = tilt


class Journal:
    """It opens even on a disk with no room at all, and then its commits raise `DiskFault`."""

    def __init__(self, folder: Folder, backend: str, disk: Disk) -> None:
        self.folder, self.backend, self.disk = folder, backend, disk
        self.opening_state, self.opening_settings = State(), ""
        self._head, self._unscrubbed = JournalHead(), 0
        self._settings_file: SettingsFile | None = None
        self._db: sqlite3.Connection | None = None
        self._watch = self._key_watch = FileWatch()
        self._days_scrubbed = self._file_lost = self._closed = False
        self._resources = ExitStack()
        try:
            with ExitStack() as on_failure:
                on_failure.callback(self.close)
                self._start()
                on_failure.pop_all()
        except Damaged as damage:
            raise folder.mark_damaged(damage.cause) from damage
        except STORE_ERRORS as error:
            if errors.is_damage(error):
                raise folder.mark_damaged(errors.cause(error)) from error
            raise errors.explained(folder, error) from None
        self._running = self.opening_state.running

    def note_settings_file(self, path: Path | None) -> None:
        """So that `restore` knows where this cabinet reads its settings."""
        self._settings_file = SettingsFile.at(path, self.folder.path) if path else None

    def commit(self, state: State, lines: Sequence[JournalLine]) -> None:
        """Store a state with the records that led to it. Repeating a commit is harmless."""
        batch, body = self._prepared(state, lines)
        try:
            db = self._checked_db()
            with self._watch.own_writes(), self.disk.writing():
                writing.commit(db, batch, body)
        except STORE_ERRORS as error:
            if not (errors.is_full(error) and self.folder.reserve.exists()):
                raise self._classified(error) from None
            self._spend_reserve()
            self.commit(state, lines)
        self._head = batch.head
        # Only the witness of a stopped cabinet is believed after a reboot, so it must be the last.
        switched, self._running = state.running != self._running, state.running
        with suppress(OSError):  # The commit stands without it.
            witness.write(self.folder.witness, body, durably=switched and self.disk.durable)

    def scrub(self) -> None:
        """Check that the files are in place and have room, and check a few more old records."""
        try:
            db = self._checked_db()
            if not self._has_room():
                raise DiskFault("disk-full", "")
            self._keep_reserve()
            if self._key_watch.change():
                self._keep_key()
            if self._unscrubbed:
                self._unscrubbed = check_records(db, self._unscrubbed, SCRUB_RECORDS)
            elif not self._days_scrubbed:
                Reader(db).days()
                self._days_scrubbed = True
        except STORE_ERRORS as error:
            raise self._classified(error) from None

    def save_for_recovery(self, state: State, lines: Sequence[JournalLine], cause: str) -> None:
        """Lock the folder, and leave what its journal lacks where `recover` will find it."""
        folder = self.folder
        if self._file_lost and not self._claim_again():
            return
        folder.mark_damaged(cause)
        with suppress(OSError):
            self._key.keep(folder.key)
        if state.books.balance:
            batch, body = self._prepared(state, lines)
            with suppress(OSError):
                witness.write(folder.witness, body, durably=True)
                write_durably(folder.unwritten, msgpack.encode(batch.rows))
        if self._db and self._file_lost and not folder.rescued.exists():
            with suppress(*STORE_ERRORS):  # A deleted file can be read while it stays open.
                writing.copy(self._db, folder.rescued)

    def close(self) -> None:
        self._closed = True
        self._resources.close()

    def _start(self) -> None:
        folder = self.folder
        folder.check_backend(self.backend)
        self._lock = self._resources.enter_context(folder.claim())
        if not self._has_room():
            folder.reserve.unlink(missing_ok=True)
        folder_upgrade.bring_up_to_date(folder)
        self._key = SealingKey.read(folder.key) or SealingKey()
        if not folder.is_new:
            # Checked read-only first: a writer would tidy away the evidence as it closed.
            with opening.reading(folder) as found:
                self._head = found.snapshot.head
                self._unscrubbed = check_records(found.db, self._head.seq, opening.RECENT_RECORDS)
                self.opening_state = opening.unsealed(found, self._key)
                self.opening_settings = found.settings(self.opening_state.settings)
        try:
            self._checked_db()
        except STORE_ERRORS as error:
            if not errors.is_full(error):
                raise

    def _prepared(self, state: State, lines: Sequence[JournalLine]) -> tuple[Batch, bytes]:
        batch = snapshot.batch(self._head, [line for line in lines if line.seq > self._head.seq])
        return batch, json.encode(snapshot.taken(state, batch.head, self._key, self._settings_file))

    def _checked_db(self) -> sqlite3.Connection:
        """The open database, as long as it is still the one that the next start would find."""
        if self._closed:  # Closing removes the log, which must not look like a deletion.
            raise DiskFault("disk-failing", "the journal is closed")
        if self._db is None:
            self._db = self._open()
        elif (change := self._watch.change()) is FileChange.MOVED:
            self._file_lost = True
            raise Corrupt("it was deleted or replaced during play")
        elif change:
            self._check_outside_write()
        return self._db

    def _open(self) -> sqlite3.Connection:
        folder = self.folder
        self._keep_key()
        if folder.is_new:
            writing.create_empty(folder.journal, self.disk.durable)
        folder.assign(self.backend)
        if not folder.serial:
            folder.keep_serial(identity.new_serial(self.backend))
        self._serial = folder.serial
        with ExitStack() as on_failure:
            db = sqlite3.connect(folder.journal, isolation_level=None, check_same_thread=False)
            on_failure.callback(db.close)
            db.execute(f"PRAGMA synchronous = {'FULL' if self.disk.durable else 'OFF'}")
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA wal_autocheckpoint = 200")  # Short checkpoints make short stalls.
            writing.newest(db)  # The first read makes the log's files.
            self._watch = FileWatch(folder.journal, folder.wal)
            self._resources.push(on_failure.pop_all())
        return db

    def _check_outside_write(self) -> None:
        """Another program has written to it, and this connection's cache would hide the result."""
        try:
            with opening.reading(self.folder) as found:
                if found.snapshot.head.seq < self._head.seq:
                    raise Corrupt("its newest commits are missing")
                self._unscrubbed = check_records(found.db, self._head.seq, opening.RECENT_RECORDS)
        except (Damaged, Foreign) as error:
            self._file_lost = True
            raise Corrupt("it was overwritten during play") from error
        except Refusal as error:
            raise DiskFault("disk-failing", error.english) from error
        self._watch.accept()
        self._days_scrubbed = False

    def _claim_again(self) -> bool:
        """The whole folder may have gone, and its lock with it."""
        lock = self.folder.lock
        try:
            if not (lock.exists() and os.path.samestat(lock.stat(), os.fstat(self._lock.fileno()))):
                self._lock = self._resources.enter_context(self.folder.claim())
            self.folder.assign(self.backend)
            if not self.folder.serial:
                self.folder.keep_serial(self._serial)
        except (OSError, Refusal):
            return False
        return True

    def _keep_key(self) -> None:
        self._key.keep(self.folder.key)
        self._key_watch = FileWatch(self.folder.key)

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
            raise self._classified(error) from error

    def _classified(self, error: Exception) -> Exception:
        """Damage locks the folder. A mistake in the program is left as it is."""
        if errors.is_damage(error):
            return self.folder.mark_damaged(errors.cause(error))
        if errors.is_full(error):
            return DiskFault("disk-full", "")
        return DiskFault("disk-failing", str(error)) if errors.is_disk_fault(error) else error
