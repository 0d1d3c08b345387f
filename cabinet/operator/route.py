"""Which of a heap of backups to add up: the newest of each cabinet, and no cabinet twice.

A serial cannot decide that. Release 0.1.0 had none, an owner may change one, and two cabinets may
be given the same. So two backups are of one cabinet if the records of one go on from the other's.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, NoReturn

from cabinet.errors import Refusal, legible
from cabinet.journal import backup, schema
from cabinet.journal.backup import Backup
from cabinet.journal.errors import STORE_ERRORS, cause
from cabinet.journal.lines import JournalLine
from cabinet.journal.opening import RECENT_RECORDS
from cabinet.journal.reader import Reader, check_records
from cabinet.translation import phrase, tr

MOST_BACKUPS = 10_000
_COMPARED = 50  # Of a backup's last records.


@dataclass
class Cabinet:
    """The newest backup of it that has been found so far, audited and open."""

    path: Path
    backup: Backup
    reader: Reader
    closer: ExitStack
    notes: list[str] = field(default_factory=list)


class Unreadable(NamedTuple):
    path: Path
    problem: str


class Route(NamedTuple):
    cabinets: list[Cabinet]
    unreadable: list[Unreadable]


def backups_in(paths: Iterable[Path]) -> list[Path]:
    """Each file that is named, and each `.backup` in or under each folder."""
    found: dict[str, Path] = {}
    for path in paths:
        if not (path.is_file() or path.is_dir()):
            raise Refusal("There is no file or folder {path}.", path=legible(str(path)))
        files = [path] if path.is_file() else _under(path)
        none = True
        for file in files:
            found.setdefault(os.path.realpath(file), file)
            none = False
            if len(found) > MOST_BACKUPS:
                message = phrase("There are over {most:,} backups there. Name fewer.")
                raise Refusal(message, most=MOST_BACKUPS)
        if none:
            raise Refusal("There is no .backup file in or under {path}.", path=legible(str(path)))
    return list(found.values())


@contextmanager
def opened(files: Sequence[Path]) -> Iterator[Route]:
    route = Route([], [])
    try:
        # The largest is likely the newest, and then the others need not be copied and audited.
        for path in sorted(files, key=_size, reverse=True):
            try:
                if not _is_superseded(path, route.cabinets):
                    _place(_audited(path), route.cabinets)
            except Refusal as refusal:
                route.unreadable.append(Unreadable(path, str(refusal)))
            except STORE_ERRORS as error:
                text = phrase("{path} cannot be read: {cause}.")
                problem = tr(text, path=legible(str(path)), cause=cause(error))
                route.unreadable.append(Unreadable(path, problem))
        route.cabinets.sort(key=lambda each: (each.backup.origin.serial, each.path))
        yield route
    finally:
        for cabinet in route.cabinets:
            cabinet.closer.close()


def last_line(reader: Reader) -> JournalLine | None:
    seq = reader.snapshot.head.seq
    return reader.line(seq) if seq else None


def _under(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> NoReturn:  # A folder that is passed over may hold a cabinet.
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        # Other systems keep their wastebaskets and their notes on each file under such names.
        folders[:] = sorted(
            name for name in folders if not name.startswith((".", "$")) and name != "lost+found"
        )
        for name in sorted(names):
            if name.lower().endswith(".backup") and not name.startswith("."):
                yield Path(parent, name)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _audited(path: Path) -> Cabinet:
    with ExitStack() as stack:
        found, reader = stack.enter_context(backup.opened(path))
        return Cabinet(path, found, reader, stack.pop_all())


def _is_superseded(path: Path, cabinets: Sequence[Cabinet]) -> bool:
    """A quick look, with the checks of a boot. Any doubt leaves it to the audit."""
    if not (cabinets and path.is_file()):
        return False
    try:
        uri = f"{path.resolve().as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as db:
            if schema.format_of(db, path) != schema.VERSION:
                return False
            reader = Reader(db)
            check_records(db, reader.snapshot.head.seq, RECENT_RECORDS)
            return any(_goes_on_from(each.reader, reader) for each in cabinets)
    except (Refusal, *STORE_ERRORS):
        return False


def _place(new: Cabinet, cabinets: list[Cabinet]) -> None:
    for kept in list(cabinets):
        if _replaces(kept, new):
            new.closer.close()
            return
        if _replaces(new, kept):
            cabinets.remove(kept)
            kept.closer.close()
    cabinets.append(new)


def _replaces(newer: Cabinet, older: Cabinet) -> bool:
    if _goes_on_from(newer.reader, older.reader):
        return True
    serials = {newer.backup.origin.serial, older.backup.origin.serial} - {""}
    if len(serials) < 2 and _restored_since(newer.reader, older.reader):
        text = phrase(
            "It was restored from an earlier backup than {file}, whose end is in no total."
        )
        newer.notes.append(tr(text, file=legible(str(older.path))))
        return True
    return False


def _goes_on_from(newer: Reader, older: Reader) -> bool:
    """Whether it has the other's first and last records, and its settings, or gaps for some."""
    last = older.snapshot.head.seq
    if not 0 < last <= newer.snapshot.head.seq:
        return False
    probes = {1, older.state().settings or 1, *range(max(1, last - _COMPARED), last + 1)}
    return _agree(newer, older, probes)


def _restored_since(newer: Reader, older: Reader) -> bool:
    """Whether it began as the other did, and was put back to a backup after the other's end.

    If the other went on after that, they are two cabinets, and one was set up from a copy.
    """
    if not ((last := last_line(older)) and last_line(newer) and _agree(newer, older, (1,))):
        return False
    return any(
        (line.record.kind, line.record.subject) == ("event", "restored")
        and line.at_ms >= last.at_ms
        for line in newer.log("events")
    )


def _agree(one: Reader, other: Reader, numbers: Iterable[int]) -> bool:
    pairs = [(one.line(seq), other.line(seq)) for seq in numbers]
    known = [a == b for a, b in pairs if "gap" not in (a.record.kind, b.record.kind)]
    return bool(known) and all(known)
