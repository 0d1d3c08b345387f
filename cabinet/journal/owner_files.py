"""The owner's theme, reel files and words in a backup, each named from the settings' folder."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zlib import crc32

from cabinet.errors import Refusal
from cabinet.journal.errors import Corrupt
from cabinet.journal.folder import is_reserved
from cabinet.journal.writing import Statement
from cabinet.model import Value
from cabinet.theme import files as theme_files

_TABLE = "CREATE TABLE files (name TEXT, body BLOB, crc INTEGER)"
_KINDS = (theme_files.PICTURE, theme_files.SOUND, theme_files.TEXT)
_SUFFIXES = {".po"}.union(*(kind.limits_bytes for kind in _KINDS))
_LONGEST_NAME_BYTES = 240  # A draft's name is a little longer, and must fit too.


class OwnerFiles(Value, frozen=True):
    paths: Mapping[str, Path] = {}  # By name.
    theme: str = ""  # The name of the theme's folder, if that is among them.
    left_out: tuple[str, ...] = ()  # Named by the settings, but missing or kept somewhere else.


NONE = OwnerFiles()


def is_inside(name: str) -> bool:
    """Whether it stays within the settings' folder, and clear of the cabinet's own files."""
    path = PurePosixPath(name)
    if not (name.isprintable() and path.parts) or len(name.encode()) > _LONGEST_NAME_BYTES:
        return False
    hidden = any(part.startswith(".") for part in path.parts)  # As ".." and every draft are.
    return not (path.is_absolute() or hidden or is_reserved(path.parts[0]))


def is_allowed(name: str) -> bool:
    return is_inside(name) and PurePosixPath(name).suffix.lower() in _SUFFIXES


def statements(files: OwnerFiles) -> Iterator[Statement]:
    """They are read one at a time, as a theme can be larger than a Pi's memory."""
    yield _TABLE, ()
    for name, path in files.paths.items():
        try:
            body = path.read_bytes()
        except OSError as error:
            raise Refusal(
                "{file} cannot be read: {why}. Check the name.", file=path, why=error.strerror
            ) from None
        yield "INSERT INTO files VALUES (?, ?, ?)", (name, body, _checksum(name.encode(), body))


def take(db: sqlite3.Connection, count: int, into: Path | None) -> tuple[str, ...]:
    """Check them and remove them from a backup's copy, keeping them if there is a folder to."""
    names = []
    if db.execute("SELECT 1 FROM sqlite_schema WHERE sql = ?", (_TABLE,)).fetchone():
        rows = db.execute("SELECT CAST(name AS BLOB), CAST(body AS BLOB), crc FROM files")
        for written, body, crc in rows:
            if written is None or body is None or crc != _checksum(written, body):
                raise Corrupt("one of the owner's files fails its checksum")
            if not is_allowed(name := written.decode(errors="surrogateescape")):
                raise Corrupt(f"it holds a file that no backup may: {name}")
            names.append(name)
            if into:
                (into / name).parent.mkdir(parents=True, exist_ok=True)
                (into / name).write_bytes(body)
        db.execute("DROP TABLE files")
    if len(names) != count:
        raise Corrupt("some of the owner's files are missing")
    return tuple(names)


def homes(settings_files: Sequence[Path]) -> list[Path]:
    """The folders that those settings name their files from."""
    return list(dict.fromkeys(Path(os.path.realpath(each)).parent for each in settings_files))


def check_room_for(names: Sequence[str], settings_files: Sequence[Path]) -> None:
    """Once a restore is certain it must be able to finish, or the cabinet would never start."""
    settings = {Path(os.path.realpath(each)) for each in settings_files}
    for home in homes(settings_files):
        for name in names:
            path = home / name
            parent = next(each for each in path.parents if os.path.lexists(each))
            real = Path(os.path.realpath(parent), path.relative_to(parent))
            inside = real.is_relative_to(home) and is_inside(str(real.relative_to(home)))
            writable = parent.is_dir() and os.access(parent, os.W_OK) and not path.is_dir()
            if real in settings or not (inside and writable):
                raise Refusal(
                    "{path} cannot be written. Check it, or keep the present settings.", path=path
                )


def strays(theme: str, names: Sequence[str], settings_files: Sequence[Path]) -> Iterator[Path]:
    """What the theme's folder has gained since, which could clash with what is put back."""
    for home in homes(settings_files) if any(n.startswith(f"{theme}/") for n in names) else ():
        with suppress(OSError):
            for file in theme_files.listed(home / theme).files.values():
                if (name := f"{theme}/{file.written}") not in names and is_allowed(name):
                    yield home / name


def _checksum(name: bytes, body: bytes) -> int:
    return crc32(body, crc32(name))
