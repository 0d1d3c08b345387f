"""What a report reads: the journal in the folder that --data names, or the backup that it does."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from cabinet.cli import options
from cabinet.errors import Refusal, legible
from cabinet.journal import identity
from cabinet.journal.folder import Folder
from cabinet.journal.identity import Identity
from cabinet.journal.opening import reading
from cabinet.journal.reader import Reader
from cabinet.translation import phrase

_ONLY_BACKUPS = phrase(
    "There is no journal in {folder}, but there are backups. Name one, as in --data {backup}, or "
    "add them up with: cabinet route {folder}"
)
_DEPTH = 3  # From a stick's root to TRACS/SERIAL/.


class Source(NamedTuple):
    reader: Reader
    whose: Identity
    backend: str | None


def is_backup(args: Namespace) -> bool:
    """A backup may have any name but the journal's, for which `Folder` has the remedy."""
    return bool(args.data and args.data.is_file() and args.data.name != "journal.sqlite3")


@contextmanager
def opened(args: Namespace) -> Iterator[Source]:
    if is_backup(args):
        from cabinet.journal import backup

        with backup.opened(args.data) as (found, reader):
            yield Source(reader, Identity(found.origin.serial), found.backend)
    else:
        with in_folder(options.report_folder(args)) as source:
            yield source


@contextmanager
def in_folder(folder: Folder) -> Iterator[Source]:
    if folder.is_new and (example := _a_backup_in(folder.path)):
        raise Refusal(_ONLY_BACKUPS, folder=folder, backup=legible(str(example)))
    with reading(folder) as reader:
        yield Source(reader, identity.of(folder, reader), folder.backend)


def _a_backup_in(folder: Path) -> Path | None:
    patterns = ("*/" * depth + "[!.]*.backup" for depth in range(_DEPTH))
    return max((path for each in patterns for path in folder.glob(each)), default=None)
