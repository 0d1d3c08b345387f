"""Replacing a folder's journal, as a recovery, a restore and an upgrade all do.

The new files are made in a private folder, beside links to the old ones. One rename makes that
folder `incoming`. Before it nothing has changed, and after it whoever next claims the data folder
finishes the job, by steps that can each be repeated. Last, `incoming` becomes the archive.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import DecodeError, json

from cabinet.journal import owner_files, schema, witness, writing
from cabinet.journal.errors import STORE_ERRORS, explained
from cabinet.journal.folder import Folder, sync, sync_all, write_durably
from cabinet.journal.sealing_key import SealingKey
from cabinet.journal.snapshot import Snapshot
from cabinet.model import Value

_JOURNAL, _WITNESS, _KEY, _PLAN = "new-journal", "new-witness", "new-key", "plan.json"
_NEW_FILES, _OLD_FILES = "new-files", "files"  # The owner's.
_VERSION_BYTES = slice(60, 64)  # In an SQLite header.


class Replacement(Value, frozen=True):
    """What is left to do once the replacement is certain, and what to tell the operator of it."""

    archive: str = ""  # Its name, unless nothing is being replaced.
    backend: str | None = None
    settings: str = ""
    settings_files: tuple[bytes, ...] = ()
    upgrade: bool = False
    cause: str = ""  # This and the next are a recovery's.
    source: str = ""
    notes: tuple[str, ...] = ()
    serial: str = ""  # This and the next two are a restore's.
    owner_files: tuple[str, ...] = ()  # Each goes beside each file of settings.
    strays: tuple[bytes, ...] = ()  # Files to take away.


@contextmanager
def drafting(folder: Folder) -> Iterator[Path]:
    """Where to make the new journal, for `put_in_place`."""
    drafts = _drafts(folder)
    try:
        drafts.mkdir(mode=0o700)
        yield drafts / _JOURNAL
    except STORE_ERRORS as error:
        raise explained(folder, error) from None
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def new_files(folder: Folder) -> Path:
    """Where to put the owner's files that the plan names, while `drafting`."""
    return _drafts(folder) / _NEW_FILES


def archive_name(folder: Folder, now: datetime, suffix: str = "") -> str:
    names = (f"{now:%Y%m%d-%H%M%S}-{number}{suffix}" for number in count(1))
    return next(name for name in names if not (folder.archive / name).exists())


def put_in_place(folder: Folder, newest: Snapshot, key: SealingKey, plan: Replacement) -> None:
    drafts, body = _drafts(folder), json.encode(newest)
    with closing(sqlite3.connect(drafts / _JOURNAL, isolation_level=None)) as db:
        writing.finish(db, body)
    witness.write(drafts / _WITNESS, body, durably=False)
    key.keep(drafts / _KEY)
    (drafts / _PLAN).write_bytes(json.encode(plan))
    for path in (folder.journal, folder.witness, folder.key, *_superseded(folder)):
        if path.exists():
            _link(path, drafts / path.name)
    for number, path in enumerate(_settings_files(plan)):
        if path.exists():
            name = f"{number}-{path.name}" if (drafts / path.name).exists() else path.name
            shutil.copy(path, drafts / name)
    _archive_owner_files(drafts, plan)
    _hide_old_formats(folder)
    sync_all(drafts)
    drafts.rename(folder.incoming)
    sync(folder.path)
    _carry_out(folder, plan)


def finish(folder: Folder) -> Replacement | None:
    """Complete a replacement that was cut short, and clear away one that had not begun."""
    shutil.rmtree(_drafts(folder), ignore_errors=True)
    if not folder.incoming.exists():
        return None
    try:
        plan = json.decode((folder.incoming / _PLAN).read_bytes(), type=Replacement)
    except (FileNotFoundError, DecodeError, UnicodeError):
        plan = Replacement(archive_name(folder, datetime.now()))
    if plan.upgrade and (folder.incoming / _JOURNAL).exists():
        _discard(folder)  # The older release may have played on since, so begin again.
        return None
    _carry_out(folder, plan)
    return plan


def _carry_out(folder: Folder, plan: Replacement) -> None:
    incoming = folder.incoming
    if (incoming / _JOURNAL).exists():
        for path in (folder.wal, folder.shm):
            path.unlink(missing_ok=True)
        sync(folder.path)  # The old log must never meet the new journal.
    for name, path in ((_JOURNAL, folder.journal), (_WITNESS, folder.witness), (_KEY, folder.key)):
        if (incoming / name).exists():
            (incoming / name).replace(path)
    if plan.backend:
        folder.assign(plan.backend)
    if plan.serial:
        folder.keep_serial(plan.serial)
    _put_back_owner_files(incoming / _NEW_FILES, plan)
    for path in _settings_files(plan):
        target = Path(os.path.realpath(path))
        mode = target.stat().st_mode if target.exists() else None
        write_durably(target, plan.settings.encode(), mode)
    for path in (folder.rescued, folder.unwritten, folder.damage):
        path.unlink(missing_ok=True)
    sync(folder.path)
    if plan.archive:
        folder.archive.mkdir(mode=0o700, exist_ok=True)
        incoming.rename(folder.archive / plan.archive)
        sync(folder.archive)
    else:
        _discard(folder)
    sync(folder.path)


def _archive_owner_files(drafts: Path, plan: Replacement) -> None:
    for number, home in enumerate(owner_files.homes(_settings_files(plan))):
        for path in (*(home / name for name in plan.owner_files), *_strays(plan)):
            if path.is_relative_to(home) and path.is_file():
                kept = drafts / f"{_OLD_FILES}{number or ''}" / path.relative_to(home)
                kept.parent.mkdir(parents=True, exist_ok=True)
                _link(path, kept)


def _put_back_owner_files(source: Path, plan: Replacement) -> None:
    if not source.exists():
        return
    for path in _strays(plan):
        path.unlink(missing_ok=True)
    for home in owner_files.homes(_settings_files(plan)):
        # One that has gone from the source was in place before the power failed.
        for name in (each for each in plan.owner_files if (source / each).exists()):
            path = home / name
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.new")
            draft.unlink(missing_ok=True)
            _link(source / name, draft)
            sync(draft)
            draft.replace(path)
            draft.unlink(missing_ok=True)  # Renaming one link over its twin leaves both.
            for parent in Path(name).parents:
                sync(home / parent)
    shutil.rmtree(source)


def _strays(plan: Replacement) -> list[Path]:
    return [Path(os.fsdecode(each)) for each in plan.strays]


def _discard(folder: Folder) -> None:
    shutil.rmtree(folder.incoming.rename(_drafts(folder)))


def _drafts(folder: Folder) -> Path:
    return folder.path / ".incoming.new"


def _superseded(folder: Folder) -> tuple[Path, ...]:
    return folder.wal, folder.rescued, folder.unwritten, folder.damage


def _settings_files(plan: Replacement) -> list[Path]:
    return [Path(os.fsdecode(each)) for each in plan.settings_files]


def _link(path: Path, copy: Path) -> None:
    """A link takes no room, but not every file system has them."""
    try:
        os.link(path, copy)
    except OSError:
        shutil.copy(path, copy)


def _hide_old_formats(folder: Folder) -> None:
    """Format 1 kept face-down cards as plain text, and their game may still be in progress."""
    writing.clear_draft(folder.journal)
    with suppress(FileNotFoundError):
        folder.archive.chmod(0o700)
    for path in sorted(folder.backups.glob("*")):
        if path.is_file():
            with path.open("rb") as file:
                version = int.from_bytes(file.read(_VERSION_BYTES.stop)[_VERSION_BYTES])
            if version != schema.VERSION:
                path.chmod(0o600)
