"""Proving a journal: every meter rebuilt from the records, and compared with the stored one."""

from collections.abc import Iterator

from msgspec import json, structs

from cabinet.journal import days, witness
from cabinet.journal.folder import Folder
from cabinet.journal.reader import reading
from cabinet.journal.schema import Corrupt
from cabinet.machine.books import METERS, Books, Ledger, Totals
from cabinet.model import Value


class Finding(Value, frozen=True):
    meter: str
    stored: int
    rebuilt: int


def audit(folder: Folder) -> list[Finding]:
    """Raises `Damaged` if the journal is not even whole enough to compare."""
    witnessed = witness.read(folder.witness)
    with reading(folder) as reader:
        (verdict,) = reader.db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Corrupt(" ".join(verdict.split()))
        stored, rebuilt = reader.sound_state(witnessed).books, Books()
        for line in days.checked(reader.db, reader.everything()):
            record = line.record
            if record.kind == "period" and (
                json.decode(record.detail, type=Totals) != rebuilt.this_period
            ):
                raise Corrupt(f"the totals of period {record.subject} disagree with its records")
            rebuilt = rebuilt.post(record)
    ours, theirs = dict(_figures(stored)), dict(_figures(rebuilt))
    return [Finding(name, ours.get(name, 0), theirs.get(name, 0)) for name in ours | theirs]


def _figures(books: Books) -> Iterator[tuple[str, int]]:
    yield "records", books.seq
    yield from _ledger_figures(books.cash)
    yield from (("in_box", books.till.box), ("in_hopper", books.till.hopper))
    yield from books.till.meters.items()
    yield "period", books.period
    for account, meters in {"": books.this_period.meters, **books.this_period.accounts}.items():
        scope = f"period.{account}".rstrip(".")
        yield from ((f"{scope}.{name}", value) for name, value in meters.items())
    for account, theory in books.theory.items():
        yield from ((f"theory.{account}.{name}", n) for name, n in structs.asdict(theory).items())
    if books.free != Ledger():
        yield from ((f"free_play.{name}", value) for name, value in _ledger_figures(books.free))


def _ledger_figures(ledger: Ledger) -> Iterator[tuple[str, int]]:
    yield "credit", ledger.credit
    yield "uncashable", ledger.uncashable
    yield from (dict.fromkeys(METERS, 0) | ledger.meters).items()
    for account, meters in ledger.accounts.items():
        yield from ((f"{account}.{name}", value) for name, value in meters.items())
