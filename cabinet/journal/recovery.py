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
from cabinet.journal.reader import STORE_ERRORS, check_startable
from cabinet.machine.books import Books, Record
from cabinet.machine.state import State
from cabinet.model import Value


class Recovery(Value, frozen=True):
    cause: str
    source: str
    state: State
    archive: Path


class Salvage(Value, frozen=True):
    source: str
    state: State | None
    doubt: str = ""  # Why its credit must be confirmed before it is believed.


def recover(folder: Folder, now: datetime, credit: int | None = None) -> Recovery | None:
    """None if the journal is sound. `credit` overrules whatever can be salvaged."""
    if not folder.path.is_dir():
        raise Refusal(f"There is no folder {folder.path}. Name the cabinet's own with --data.")
    with folder.claim():
        if (cause := _damage(folder)) is None:
            return None
        folder.condemn(cause)  # Locked until the last step, in case the power fails before it.
        found = salvage(folder)
        source, state = found.source, found.state or State()
        if found.doubt and credit is None:
            last = f" The last credit known was {state.books.cash.credit} cents." * bool(
                found.state
            )
            raise Refusal(
                f"In {folder.path}, {found.doubt}.{last} Find out what the player is owed, then "
                "run this again with --credit CENTS (0 for nothing)."
            )
        if found.doubt:  # Its game may have been seen since, and its payout paid.
            state = replace(state, round=None, tables={}, payout=None, trial=None)
        archive = put_away(folder, now)
        notes = (cause, f"balances from {source}", found.doubt, f"archived in {archive.name}")
        state, records = _opening(state, credit, "; ".join(filter(None, notes)))
        lines = schema.stamped(records, 1, now.astimezone())
        for path in journal_files(folder):
            path.unlink()
        store.create(folder.journal, state, lines, Disk())
        witness.write(folder.witness, json.encode(state), durably=True)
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


def salvage(folder: Folder) -> Salvage:
    """The newest state that is whole, and where it was found."""
    found = []
    with TemporaryDirectory() as scratch:  # SQLite may write even as it reads.
        for path in journal_files(folder):
            shutil.copy(path, scratch)
        with closing(sqlite3.connect(Folder(Path(scratch)).journal)) as db:
            with suppress(*STORE_ERRORS):
                found.append(Salvage("the journal's stored meters", schema.read_state(db)))
            found += _witnessed(folder)
            with suppress(*STORE_ERRORS):
                found.append(_rebuilt(db))
    # Of equals the first is taken, so they stand in the order of how far each can be trusted.
    sound = [each for each in found if each.state and each.state.books.balance]
    nothing = Salvage("the operator", None, "no balance can be read")
    return max(sound, key=_age, default=nothing)


def _age(found: Salvage) -> tuple[int, int]:
    return (found.state.books.seq, found.state.revision) if found.state else (0, 0)


def _witnessed(folder: Folder) -> list[Salvage]:
    if (state := witness.read(folder.witness)) is None:
        return []
    stale = witness.may_be_stale(folder.witness, state)
    doubt = "the only copy of the balances may be from some seconds before the power failed"
    return [Salvage("the witness file", state, doubt * stale)]


def _rebuilt(db: sqlite3.Connection) -> Salvage:
    """The books by the records alone, which hold no cards of an unfinished game."""
    books, doubt = Books(), ""
    for row in schema.verified(db.execute(f"SELECT {schema.COLUMNS} FROM records ORDER BY seq")):
        books = books.post(record := schema.to_line(row).record)
        if record.kind in ("stake", "game") and not record.free:
            lost = f"a game of {record.subject} for {record.cents} cents was cut off, with any win"
            doubt = lost * (record.kind == "stake")
    return Salvage("the journal's records", State(books=books) if books.seq else None, doubt)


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
