"""A backup is one file: the journal at one moment, with its backend and its settings."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

from msgspec import json

from cabinet import __version__
from cabinet.errors import Refusal
from cabinet.journal import audit, errors, identity, schema, store, upgrade, writing
from cabinet.journal.errors import Corrupt
from cabinet.journal.folder import Folder
from cabinet.journal.opening import reading
from cabinet.journal.reader import Reader
from cabinet.journal.snapshot import Snapshot
from cabinet.model import Value
from cabinet.translation import phrase

SPARE_BYTES = 4 * store.RESERVE_BYTES  # A backup must never be what fills the cabinet's disk.
_LABEL_TABLE = "CREATE TABLE backup (backend TEXT, settings TEXT, crc INTEGER)"
_ORIGIN_TABLE = "CREATE TABLE origin (body TEXT, crc INTEGER)"
_UNWRITABLE = phrase("{path} cannot be written ({error}). Choose another place.")
_UNSOUND = phrase("{path} is not a sound backup: {cause}. Nothing was changed. Try an older one.")


class Origin(Value, frozen=True):
    """Whose backup it is. Those of release 0.1.0 do not say."""

    serial: str = ""
    release: str = "0.1.0"
    own_serial: str = ""  # The data folder's, which the settings may override.


class Backup(Value, frozen=True):
    backend: str | None
    settings: str
    origin: Origin
    snapshot: Snapshot


def back_up(folder: Folder, path: Path, settings: str) -> None:
    """Safe while the cabinet runs. The file appears whole and audited, or not at all."""
    if os.path.lexists(path):
        raise Refusal("{path} exists already. Give the backup another name.", path=path)
    with reading(folder) as reader:
        label = (folder.backend, settings)
        serial = identity.of(folder, reader).serial
        origin = json.encode(Origin(serial, __version__, folder.serial))
        audit.require_sound(reader)
        (size,) = reader.db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(path.parent).free < size + SPARE_BYTES:
                raise Refusal(
                    "{folder} has no room for a backup. Free some space.", folder=path.parent
                )
            insert = ("INSERT INTO backup VALUES (?, ?, ?)", (*label, crc32(json.encode(label))))
            whose = ("INSERT INTO origin VALUES (?, ?)", (origin.decode(), crc32(origin)))
            writing.copy(reader.db, path, (_LABEL_TABLE, ()), insert, (_ORIGIN_TABLE, ()), whose)
        except (OSError, sqlite3.Error) as error:
            with suppress(OSError):
                writing.clear_draft(path)
            raise Refusal(_UNWRITABLE, path=path, error=error) from None


def unpack(path: Path, journal: Path) -> Backup:
    """Make a journal in the present format from a backup in any, and audit it."""
    shutil.copyfile(path, journal)
    try:
        schema.check_writable(journal)
        with closing(sqlite3.connect(journal, isolation_level=None)) as db:
            version = schema.format_of(db, path)
            backend, settings = _take_label(db)
            origin = _take_origin(db)
        if version < schema.VERSION:
            _upgrade(journal, version)
        with closing(sqlite3.connect(journal)) as db:
            audit.require_sound(reader := Reader(db))
            return Backup(backend, settings, origin, reader.snapshot)
    except (Corrupt, sqlite3.Error) as error:
        if not errors.is_damage(error):
            raise
        raise Refusal(_UNSOUND, path=path, cause=errors.cause(error)) from None


def _take_label(db: sqlite3.Connection) -> tuple[str | None, str]:
    if not db.execute("SELECT 1 FROM sqlite_schema WHERE sql = ?", (_LABEL_TABLE,)).fetchone():
        raise Corrupt("it has no settings, so `cabinet backup` did not write it")
    backend, settings, crc = db.execute("SELECT * FROM backup").fetchone() or (None, "", None)
    if crc != crc32(json.encode((backend, settings))):
        raise Corrupt("its settings fail their checksum")
    db.execute("DROP TABLE backup")
    return backend, settings


def _take_origin(db: sqlite3.Connection) -> Origin:
    if not db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'origin'").fetchone():
        return Origin()
    body, crc = db.execute("SELECT CAST(body AS BLOB), crc FROM origin").fetchone() or (b"", None)
    if crc != crc32(body or b""):
        raise Corrupt("its serial fails its checksum")
    db.execute("DROP TABLE origin")
    return json.decode(body, type=Origin)


def _upgrade(journal: Path, version: int) -> None:
    older = journal.replace(journal.with_name("older-format"))
    with closing(sqlite3.connect(older)) as old, writing.open_draft(journal) as new:
        upgrade.rewrite(old, version, new, None)
    older.unlink()
