"""Noticing that something else has deleted, replaced or written to an open journal's files.

SQLite would go on committing to a deleted file, and report success.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from cabinet.journal.folder import Folder


class _Seen(NamedTuple):
    identity: tuple[int, int] | None = None
    content: tuple[int, int] | None = None


class Watch:
    def __init__(self, folder: Folder) -> None:
        self._paths = (folder.journal, folder.wal)
        self._identities: list[tuple[int, int] | None] = []
        self._contents: list[tuple[int, int] | None] = []

    def begin(self) -> None:
        """The files that are there now are the ones that are open."""
        self._identities = [_look(path).identity for path in self._paths]
        self.accept()

    def accept(self) -> None:
        """What they hold now is known to be right."""
        self._contents = [_look(path).content for path in self._paths]

    @contextmanager
    def own_writes(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.accept()

    def moved(self) -> bool:
        return self._identities != [_look(path).identity for path in self._paths]

    def written_to(self) -> bool:
        return self._contents != [_look(path).content for path in self._paths]


def _look(path: Path) -> _Seen:
    try:
        stat = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return _Seen()
    return _Seen((stat.st_dev, stat.st_ino), (stat.st_size, stat.st_mtime_ns))
