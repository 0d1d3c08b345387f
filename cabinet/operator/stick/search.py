"""Finding files anywhere on a stick, which may also hold someone's whole music library."""

import os
from collections import deque
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from cabinet.errors import legible

DEEPEST, MOST_ENTRIES, MOST_FOUND = 5, 20_000, 200
_SYSTEM_FOLDERS = ("system volume information", "$recycle.bin", "__macosx", "lost.dir")

T = TypeVar("T")


class Found(NamedTuple):
    name: str  # From the stick's root.
    size_bytes: int
    modified_s: float

    @property
    def path(self) -> Path:
        return Path(self.name)


class Listing(NamedTuple, Generic[T]):
    found: list[T]
    complete: bool  # False if it gave up at a limit.


def search(root: Path, wanted: Callable[[Path], bool]) -> Listing[Found]:
    """Newest first. `wanted` is given each file's path from the root, in lower case.

    It goes a level at a time, so that a limit cuts off only what is deepest.
    """
    found, folders, left = [], deque([Path()]), MOST_ENTRIES
    while folders and left:
        folder = folders.popleft()
        with os.scandir(root / folder) as listing:
            entries = list(islice(listing, left))
        left -= len(entries)
        for entry in sorted(filter(_is_shown, entries), key=lambda each: each.name):
            path = folder / entry.name
            if entry.is_dir(follow_symlinks=False) and len(path.parts) <= DEEPEST:
                folders.append(path)
            elif entry.is_file(follow_symlinks=False) and wanted(Path(str(path).lower())):
                facts = entry.stat()
                found.append(Found(str(path), facts.st_size, facts.st_mtime))
    found.sort(key=lambda each: (each.modified_s, len(each.name), each.name), reverse=True)
    return Listing(found[:MOST_FOUND], left > 0 and len(found) <= MOST_FOUND)


def _is_shown(entry: os.DirEntry[str]) -> bool:
    """A Mac leaves a hidden twin beside each file, and an unfinished one of ours is hidden too."""
    name = entry.name
    return (
        not name.startswith(".") and name.lower() not in _SYSTEM_FOLDERS and name == legible(name)
    )
