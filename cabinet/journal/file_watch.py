"""Noticing that something else has deleted, replaced or written to the files that are in use.

SQLite would go on committing to a deleted file, and report success.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path

# Which file it is, and signs of its content.
_FileStatus = tuple[tuple[int, int], tuple[int, ...]] | None


class FileChange(Enum):
    WRITTEN = auto()
    MOVED = auto()  # The name leads to another file, or to none.


class FileWatch:
    def __init__(self, *paths: Path) -> None:
        """The files that are there now are the right ones."""
        self._paths = [os.fspath(path) for path in paths]
        self._accepted = self._look()
        self._identities = _identities(self._accepted)

    def change(self) -> FileChange | None:
        now = self._look()
        if _identities(now) != self._identities:
            return FileChange.MOVED
        return None if now == self._accepted else FileChange.WRITTEN

    def accept(self) -> None:
        """What they hold now is known to be right."""
        self._accepted = self._look()

    @contextmanager
    def own_writes(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.accept()

    def _look(self) -> list[_FileStatus]:
        return [_status(path) for path in self._paths]


def _status(path: str) -> _FileStatus:
    try:
        stat = os.stat(path)  # noqa: PTH116 (this runs at every commit, and Path is slower)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return (stat.st_dev, stat.st_ino), (stat.st_size, stat.st_mtime_ns, stat.st_mode)


def _identities(statuses: list[_FileStatus]) -> list[tuple[int, int] | None]:
    return [each[0] if each else None for each in statuses]
