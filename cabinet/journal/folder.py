"""A data folder: one backend's journal and the files beside it. One process uses it at a time."""

import fcntl
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from cabinet.errors import Refusal, legible
from cabinet.translation import phrase

BACKENDS = ("pi", "sim")
_SERIAL = "serial-"
_RESERVED = re.compile(
    r"(journal|rescued)\.sqlite3.*|(serial|backend)-.*|settings(-.*)?\.toml"
    r"|key|unwritten|incoming|archive|backups|witness|reserve|damaged|lock|pin",
    re.IGNORECASE,
)
_DAMAGED = phrase(
    "The journal in {folder} is damaged: {cause}. Nothing has been deleted. To archive it and keep "
    "all that can be read, run: cabinet recover --data {folder}"
)
_IN_USE = phrase("Another cabinet is using {folder}. Stop it, or give this one its own --data.")
_OTHER_BACKEND = phrase(
    "{folder} belongs to the {owner} backend, and {backend} may not use it: simulated coins must "
    "never meet real ones. Choose another folder with --data."
)
_UNFINISHED = phrase(
    "A recovery, restore or upgrade of {folder} has not finished. Run that command again, or start "
    "the cabinet."
)


class Damaged(Refusal):
    """The journal cannot be trusted. The cabinet stays locked until `cabinet recover`."""

    def __init__(self, folder: "Folder", cause: str) -> None:
        super().__init__(_DAMAGED, folder=folder, cause=cause)
        self.cause = cause


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        if any(each.is_symlink() for each in (self.path, *self.path.parents)):
            raise Refusal(
                "{path} leads into a loop of symbolic links. Name a real folder.", path=path
            )
        if self.path.is_file():
            raise Refusal(
                "{path} is a file. --data names the folder that holds the journal.", path=path
            )
        self.journal = self.path / "journal.sqlite3"
        self.wal = self.path / "journal.sqlite3-wal"
        self.shm = self.path / "journal.sqlite3-shm"
        self.key = self.path / "key"  # Opens the sealed tables.
        self.rescued = self.path / "rescued.sqlite3"  # A journal that was deleted during play.
        self.unwritten = self.path / "unwritten"  # Records that a locked journal did not take.
        self.incoming = self.path / "incoming"  # A new journal, ready to be put in place.
        self.archive = self.path / "archive"
        self.backups = self.path / "backups"
        self.witness = self.path / "witness"  # A second copy of the newest state.
        self.reserve = self.path / "reserve"  # Space to give up when the disk fills.
        self.damage = self.path / "damaged"  # Why the cabinet is locked, if it is.
        self.lock = self.path / "lock"
        self.pin = self.path / "pin"
        self.chosen_backup = self.path / ".chosen-backup"  # A folder: a copy from a USB stick.

    def __str__(self) -> str:
        return legible(str(self.path))

    @property
    def backend(self) -> str | None:
        return next((name for name in BACKENDS if self._owner(name).exists()), None)

    def assign(self, backend: str) -> None:
        """It is stored as a file's name, which no damage to a file's content can change."""
        if self.backend is None:
            write_durably(self._owner(backend), b"")

    @property
    def serial(self) -> str:
        """The one that it goes by if the settings give none. It too is stored as a name."""
        return next((path.name.removeprefix(_SERIAL) for path in self._serials()), "")

    def keep_serial(self, serial: str) -> None:
        name = self.path / f"{_SERIAL}{serial}"
        if old := self._serials():
            old[0].replace(name)
            sync(self.path)
        else:
            write_durably(name, b"")

    @property
    def is_new(self) -> bool:
        """Whether there is no trace of a journal. One that has gone missing is damage."""
        return not (self.backend or self.journal.exists() or self.witness.exists())

    def claim(self) -> BinaryIO:
        """Keep other processes out until the returned file is closed or this process dies."""
        self.path.mkdir(parents=True, exist_ok=True)
        lock = self.lock.open("ab")
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            lock.close()
            raise Refusal(_IN_USE, folder=self) from None
        return lock

    def check_backend(self, backend: str) -> None:
        if self.backend not in (None, backend):
            raise Refusal(_OTHER_BACKEND, folder=self, owner=self.backend, backend=backend)

    def check_unlocked(self) -> None:
        if self.incoming.exists():
            raise Refusal(_UNFINISHED, folder=self)
        if self.damage.exists():
            cause = self.damage.read_text(errors="replace")
            readable = cause and cause.isprintable()
            raise Damaged(self, cause if readable else "it was found so earlier")

    def mark_damaged(self, cause: str) -> Damaged:
        """Remember the damage, so that a restart cannot unlock the cabinet."""
        with suppress(OSError):
            if not self.damage.exists():
                write_durably(self.damage, legible(cause).encode())
        return Damaged(self, cause)

    def _serials(self) -> list[Path]:
        return sorted(self.path.glob(f"{_SERIAL}*"))

    def _owner(self, backend: str) -> Path:
        return self.path / f"backend-{backend}"


def is_reserved(name: str) -> bool:
    """Whether the cabinet has a use of its own for that name in a data folder."""
    return _RESERVED.fullmatch(name) is not None


def write_durably(path: Path, content: bytes, mode: int | None = None) -> None:
    """After a power cut the file holds all of the old content or all of the new."""
    draft = path.with_name(f".{path.name}.new")
    draft.unlink(missing_ok=True)
    # A private file is private from its first moment.
    opener = partial(os.open, mode=0o666 if mode is None else mode & 0o777)
    with open(draft, "xb", opener=opener) as file:
        if mode is not None:
            draft.chmod(mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync(path.parent)


def sync_all(folder: Path) -> None:
    """Wait until a folder and everything within it is on the disk."""
    for path in (*sorted(folder.rglob("*"), reverse=True), folder):
        sync(path)


def sync(path: Path) -> None:
    """Wait until a file's content, or a folder's list of files, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
