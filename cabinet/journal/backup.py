"""A backup is one file: the journal at one moment, with its settings and the owner's files."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta, timezone
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from msgspec import DecodeError, json
from msgspec.structs import replace

from cabinet import __version__
from cabinet.errors import Refusal
from cabinet.journal import (
    audit,
    clock_check,
    errors,
    identity,
    owner_files,
    schema,
    store,
    upgrade,
    writing,
)
from cabinet.journal.errors import Corrupt
from cabinet.journal.folder import Folder
from cabinet.journal.opening import reading
from cabinet.journal.owner_files import OwnerFiles
from cabinet.journal.reader import Reader
from cabinet.journal.snapshot import Snapshot
from cabinet.machine.state import State
from cabinet.model import Value
from cabinet.translation import phrase

SPARE_BYTES = 4 * store.RESERVE_BYTES  # A backup must never be what fills the cabinet's disk.
_LABEL_TABLE = "CREATE TABLE backup (backend TEXT, settings TEXT, crc INTEGER)"
_ORIGIN_TABLE = "CREATE TABLE origin (body TEXT, crc INTEGER)"
_UNWRITABLE = phrase("{path} cannot be written ({error}). Choose another place.")
_NO_ROOM = phrase("{folder} has no room for a backup. Free some space.")
_UNSOUND = phrase("{path} is not a sound backup: {cause}. Nothing was changed. Try an older one.")


class Origin(Value, frozen=True):
    """Whose backup it is. Those of release 0.1.0 do not say."""

    serial: str = ""
    release: str = "0.1.0"
    own_serial: str = ""  # The data folder's, which the settings may override.
    made: datetime | None = None  # By the cabinet's clock.
    files: int = 0  # How many of the owner's it holds.
    theme: str = ""  # The folder that holds those of the theme.


class Backup(Value, frozen=True):
    backend: str | None
    settings: str
    origin: Origin
    snapshot: Snapshot
    files: tuple[str, ...] = ()
    latest: datetime | None = None  # No right clock is earlier than this.


class Unwritable(Refusal):
    """The place for a backup will not take it. The journal is not at fault."""

    def __init__(self, text: str, /, *, full: bool, **values: object) -> None:
        super().__init__(text, **values)
        self.full = full


def back_up(
    folder: Folder,
    path: Path,
    settings: str,
    files: OwnerFiles = owner_files.NONE,
    now: datetime | None = None,
) -> None:
    """Safe while the cabinet runs. The file appears whole and audited, or not at all."""
    if os.path.lexists(path):
        raise Refusal("{path} exists already. Give the backup another name.", path=path)
    with reading(folder) as reader:
        label = (folder.backend, settings)
        serial = identity.of(folder, reader).serial
        made = now or datetime.now().astimezone()
        origin = json.encode(
            Origin(serial, __version__, folder.serial, made, len(files.paths), files.theme)
        )
        audit.require_sound(reader)
        (size,) = reader.db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
        size += sum(each.stat().st_size for each in files.paths.values())
        labels = (
            (_LABEL_TABLE, ()),
            ("INSERT INTO backup VALUES (?, ?, ?)", (*label, crc32(json.encode(label)))),
            (_ORIGIN_TABLE, ()),
            ("INSERT INTO origin VALUES (?, ?)", (origin.decode(), crc32(origin))),
        )
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(path.parent).free < size + SPARE_BYTES:
                raise Unwritable(_NO_ROOM, full=True, folder=path.parent)
            writing.copy(reader.db, path, chain(labels, owner_files.statements(files)))
        except (OSError, sqlite3.Error) as error:
            full = errors.is_full(error)
            raise Unwritable(_UNWRITABLE, full=full, path=path, error=error) from None
        finally:
            with suppress(OSError):
                writing.clear_draft(path)


def origin_of(path: Path) -> Origin | None:
    """What it says of itself, at a glance and unaudited. None if it does not look like a backup."""
    uri = f"{path.absolute().as_uri()}?immutable=1"
    with suppress(Refusal, Corrupt, sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as db:
        schema.format_of(db, path)
        origin = _origin(db)
        return replace(origin, made=origin.made or _last_written(db))
    return None


def unpack(path: Path, journal: Path, files_into: Path | None = None) -> Backup:
    """Make a journal in the present format from a backup in any, and audit it."""
    shutil.copyfile(path, journal)
    try:
        schema.check_writable(journal)
        with closing(sqlite3.connect(journal, isolation_level=None)) as db:
            version = schema.format_of(db, path)
            backend, settings = _take_label(db)
            origin = _origin(db)
            origin = replace(origin, made=origin.made or _last_written(db))
            db.execute("DROP TABLE IF EXISTS origin")
            files = owner_files.take(db, origin.files, files_into)
        if version < schema.VERSION:
            _upgrade(journal, version)
        with closing(sqlite3.connect(journal)) as db:
            audit.require_sound(reader := Reader(db, f"{journal.absolute().as_uri()}?immutable=1"))
            return Backup(
                backend, settings, origin, reader.snapshot, files, clock_check.latest(reader)
            )
    except (Corrupt, sqlite3.Error) as error:
        if not errors.is_damage(error):
            raise
        raise Refusal(_UNSOUND, path=path, cause=errors.cause(error)) from None


@contextmanager
def opened(path: Path) -> Iterator[tuple[Backup, Reader]]:
    """Audited, and read through a temporary copy."""
    with TemporaryDirectory() as folder:
        found = unpack(path, journal := Path(folder, "journal"))
        with closing(sqlite3.connect(journal)) as db:
            yield found, Reader(db)


def continues(later: State, earlier: State) -> bool:
    """False for the journal of a new card, which knows nothing of the cash box."""
    further = later.books.seq >= earlier.books.seq
    richer = later.books.counted_in >= earlier.books.counted_in
    return further and richer and later.currency == earlier.currency


def _take_label(db: sqlite3.Connection) -> tuple[str | None, str]:
    if not db.execute("SELECT 1 FROM sqlite_schema WHERE sql = ?", (_LABEL_TABLE,)).fetchone():
        raise Corrupt("it has no settings, so `cabinet backup` did not write it")
    backend, settings, crc = db.execute("SELECT * FROM backup").fetchone() or (None, "", None)
    if crc != crc32(json.encode((backend, settings))):
        raise Corrupt("its settings fail their checksum")
    db.execute("DROP TABLE backup")
    return backend, settings


def _origin(db: sqlite3.Connection) -> Origin:
    found = db.execute("SELECT sql FROM sqlite_schema WHERE name = 'origin'").fetchone()
    if found is None:
        return Origin()
    if found != (_ORIGIN_TABLE,):
        raise Corrupt("its tables are missing or altered")
    body, crc = db.execute("SELECT CAST(body AS BLOB), crc FROM origin").fetchone() or (b"", None)
    if crc != crc32(body or b""):
        raise Corrupt("its serial fails its checksum")
    with suppress(DecodeError):
        origin = json.decode(body, type=Origin)
        if re.fullmatch(r"[\w-]{0,40}", origin.own_serial):  # It becomes a file's name.
            return origin
    raise Corrupt("its serial cannot be read")


def _last_written(db: sqlite3.Connection) -> datetime | None:
    row = db.execute("SELECT at_ms, zone_min FROM records ORDER BY seq DESC LIMIT 1").fetchone()
    with suppress(TypeError, ValueError, OverflowError, OSError):  # It has not been audited.
        return datetime.fromtimestamp(row[0] / 1000, timezone(timedelta(minutes=row[1])))
    return None


def _upgrade(journal: Path, version: int) -> None:
    older = journal.replace(journal.with_name("older-format"))
    with closing(sqlite3.connect(older)) as old, writing.open_draft(journal) as new:
        upgrade.rewrite(old, version, new, None)
    older.unlink()
