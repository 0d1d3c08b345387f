"""The menu's PIN: hashed, in a file of its own that no report or backup includes."""

import os
from contextlib import suppress

from msgspec import DecodeError, json
from msgspec.structs import replace

from cabinet.errors import Refusal
from cabinet.journal.folder import Folder, sync, write_durably
from cabinet.model import Value

LEAST_DIGITS, MOST_DIGITS = 4, 8
FREE_TRIES = 2
FIRST_DELAY_MS, LONGEST_DELAY_MS = 10_000, 3_600_000


class StoredPin(Value, frozen=True):
    salt: bytes
    digest: bytes
    failures: int = 0


def is_set(folder: Folder) -> bool:
    return folder.pin.exists() and folder.pin.stat().st_size > 0


def reset(folder: Folder) -> bool:
    """Remove the PIN, if there is one. The empty file is left for the cabinet to find and log."""
    if not is_set(folder):
        return False
    os.truncate(folder.pin, 0)  # In place, so that it stays the cabinet's own under sudo.
    sync(folder.pin)
    return True


class PinLock:
    """Its methods wait for the disk or the hash, so none runs on the frame thread."""

    def __init__(self, folder: Folder, now_ms: float) -> None:
        self.is_set = folder.pin.exists()
        self.failures = 0
        self.failed_ms = now_ms  # A Pi cannot tell how long it was off, so a start waits afresh.
        self._path = folder.pin

    @property
    def next_try_ms(self) -> float:
        doublings = min(self.failures - FREE_TRIES - 1, 20)
        delay_ms = min(FIRST_DELAY_MS << doublings, LONGEST_DELAY_MS) if doublings >= 0 else 0
        return self.failed_ms + delay_ms

    def reload(self) -> None:
        """Catch up with the file, which the command line may have emptied."""
        if self._path.exists() and self._path.stat().st_size:
            self.failures = max(self.failures, self._read().failures)
        else:
            self.change("")

    def opens(self, pin: str) -> bool:
        """The try is stored as wrong before it is judged, so pulling the plug cannot undo it."""
        self.reload()
        if not self.is_set:
            return True
        stored = self._read()
        self._store_failures(stored, self.failures + 1)
        if right := _hash(pin, stored.salt) == stored.digest:
            self._store_failures(stored, 0)
        return right

    def change(self, pin: str) -> None:
        """An empty PIN is none."""
        if pin:
            salt = os.urandom(16)
            self._write(StoredPin(salt, _hash(pin, salt)))
        else:
            self._path.unlink(missing_ok=True)
            sync(self._path.parent)
        self.is_set, self.failures = bool(pin), 0

    def _store_failures(self, stored: StoredPin, failures: int) -> None:
        self.failures = failures
        with suppress(OSError):  # A full disk must not shut the operator out.
            self._write(replace(stored, failures=failures))

    def _read(self) -> StoredPin:
        try:
            return json.decode(self._path.read_bytes(), type=StoredPin)
        except (OSError, DecodeError, UnicodeError):
            raise Refusal("The stored PIN cannot be read. Run: cabinet reset-pin") from None

    def _write(self, stored: StoredPin) -> None:
        write_durably(self._path, json.encode(stored), 0o600)


def _hash(pin: str, salt: bytes) -> bytes:
    from hashlib import scrypt

    return scrypt(pin.encode(), salt=salt, n=1 << 14, r=8, p=1)
