"""The way out of a locked store: archive it, and open a new journal with logged balances."""

import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json
from msgspec.structs import replace

from cabinet.errors import Refusal
from cabinet.journal import schema, store, witness
from cabinet.journal.audit import audit
from cabinet.journal.disk import Disk
from cabinet.journal.folder import Damaged, Folder, sync
from cabinet.journal.reader import STORE_ERRORS, Reader, check_startable
from cabinet.machine.books import Books, Record
from cabinet.machine.state import State
from cabinet.model import Value


class Recovery(Value, frozen=True):
    cause: str
    source: str
    state: State
    archive: Path


def recover(folder: Folder, now: datetime, credit: int | None = None) -> Recovery | None:
    """None if the journal is sound. `credit` overrules whatever can be salvaged."""
    if not folder.path.is_dir():
        raise Refusal(f"There is no folder {folder.path}. Name the cabinet's own with --data.")
    with folder.claim():
        if (cause := _damage(folder)) is None:
            return None
        folder.condemn(cause)  # Locked until the last step, in case the power fails before it.
        source, state = salvage(folder)
        if state is None and credit is None:
            raise Refusal(
                f"No balance can be read from {folder.path}. Find out what the player is owed, "
                "then run this again with --credit CENTS (0 for nothing)."
            )
        archive = put_away(folder, now)
        detail = f"{cause}; balances from {source}; archived in {archive.name}"
        state, records = _opening(state or State(), credit, detail)
        lines = schema.stamped(records, 1, now.astimezone())
        for path in journal_files(folder):
            path.unlink()
        store.create(folder.journal, state, lines, Disk())
        witness.write(folder.witness, json.encode(state))
        folder.damage.unlink()
        sync(folder.path)
        return Recovery(cause, source, state, archive)


def _damage(folder: Folder) -> str | None:
    try:
        check_startable(folder)
        findings = audit(folder)
    except Damaged as damage:
        return damage.cause
    wrong = [finding.meter for finding in findings if finding.stored != finding.rebuilt]
    return f"{wrong[0]} disagrees with the records" if wrong else None


def salvage(folder: Folder) -> tuple[str, State | None]:
    """The newest state that can be trusted, and where it was found."""
    found = {"the witness file": witness.read(folder.witness)}
    with TemporaryDirectory() as scratch:  # SQLite may write even as it reads.
        for path in journal_files(folder):
            shutil.copy(path, scratch)
        copy = Folder(Path(scratch))
        with closing(sqlite3.connect(copy.journal)) as db:
            with suppress(*STORE_ERRORS):
                found["the journal's stored meters"] = schema.read_state(db)
            with suppress(*STORE_ERRORS):
                found["the journal's records"] = _rebuild(Reader(db, copy), found)
    sound = {source: state for source, state in found.items() if state and state.books.balance}
    if not sound:
        return "the operator", None
    source = max(reversed(sound), key=lambda s: (sound[s].books.seq, sound[s].revision))
    return source, sound[source]


def _rebuild(reader: Reader, others: dict[str, State | None]) -> State | None:
    """The books by the records alone. A round left open has lost its cards, so it is refunded."""
    books, open_stakes = Books(), []
    for line in reader.everything():
        books = books.post(line.record)
        if line.record.kind in ("stake", "raise"):
            open_stakes.append(line.record)
        elif line.record.kind == "game":
            open_stakes.clear()
    if not books.seq or any(state and state.books == books for state in others.values()):
        return None
    seq = books.seq
    for stake in open_stakes:
        books = books.post(replace(stake, kind="win"))
    newest = max((state.revision for state in others.values() if state), default=0)
    return State(revision=newest + 1, books=replace(books, seq=seq))


def _opening(state: State, credit: int | None, detail: str) -> tuple[State, list[Record]]:
    cash = state.books.cash
    records = [
        Record("opening", cash.credit, "opening-balances", json.encode(state.books).decode()),
        Record("event", 0, "recovered", detail),
    ]
    if credit is not None and credit != cash.credit:
        records.append(Record("correction", credit - cash.credit, detail="by the operator"))
        state = replace(state, payout=None)
    books = Books()
    for record in records:
        books = books.post(record)
    # Devices are read afresh, and the records of the settings stay in the old journal.
    in_play = state.round and replace(state.round, settings=0)
    return replace(state, books=books, marks={}, settings=0, round=in_play), records


def journal_files(folder: Folder) -> list[Path]:
    return sorted(folder.path.glob(f"{folder.journal.name}*"))


def put_away(folder: Folder, now: datetime, *others: Path) -> Path:
    """Copy the journal, its guards and any other files to a new archive."""
    names = (f"{now:%Y%m%d-%H%M%S}-{number}" for number in count(1))
    archive = next(path for name in names if not (path := folder.path / "archive" / name).exists())
    archive.mkdir(parents=True)
    for path in (*journal_files(folder), folder.witness, folder.damage, *others):
        if path.exists():
            sync(Path(shutil.copy(path, archive)))
    sync(archive)
    return archive
