"""Format 1, which release 0.1.0 wrote: reading it, and the step from it to format 2.

Its checksums ran on from record to record, its tables were plain text, and it went on adding to
the same meters when the currency changed.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from functools import partial
from zlib import crc32

import msgspec
from msgspec import json
from msgspec.structs import replace

from cabinet import progress
from cabinet.journal import format1_currencies, snapshot
from cabinet.journal.contents import Contents
from cabinet.journal.errors import RECORDS_OUT_OF_STEP, Corrupt
from cabinet.journal.lines import JournalLine, unpacked
from cabinet.machine.books import Books, Kind, Record
from cabinet.model import Document
from cabinet.translation import phrase

COLUMNS = ("seq", "at_ms", "kind", "cents", "subject", "detail", "free", "zone_min", "crc")
Row = tuple[int, int, Kind, int, str, str | bytes, int, int, int]


def read(db: sqlite3.Connection) -> Contents:
    state = json.decode(snapshot.read_body(db), type=Document)
    return Contents(state, partial(_checked, db, state["books"]["seq"]))


def checksum(row: Sequence[object], previous: int) -> int:
    return crc32(json.encode(row[:-1]), previous)


def to_line(row: Row) -> JournalLine:
    seq, at_ms, kind, cents, subject, detail, free, zone_min, _ = row
    subject = subject or ""  # One bit makes it an empty blob, which has the same checksum.
    return JournalLine(
        seq, at_ms, Record(kind, cents, subject, unpacked(detail), bool(free)), zone_min
    )


def to_format2(old: Contents) -> Contents:
    """Give each record a currency, each currency its books, tables a version, a payout a state."""
    last, last_seq = old.state.get("currency", ""), old.state.get("books", {}).get("seq", 0)
    found = format1_currencies.currencies(old.lines(), last, last_seq)

    def lines() -> Iterator[JournalLine]:
        if found.changes:
            return (line for line, _ in format1_currencies.split(old.lines(), found))
        return (replace(line, currency=found.first) for line in old.lines())

    if not old.state:
        return Contents({}, lines)
    tables = {game: (1, each) for game, each in old.state["tables"].items()}
    state = old.state | {"tables": tables, "currency": last or found.first}
    if payout := old.state.get("payout"):
        state["payout"] = _payout(**payout)
    if not found.changes:
        return Contents(state, lines)
    mixed = msgspec.convert(old.state["books"], Books)
    books, metered = format1_currencies.apart(mixed, last, old.lines(), found)
    return Contents(state | {"books": msgspec.to_builtins(books)}, lines, metered)


def _payout(
    cents: int, coin_cents: int, frozen: bool, order: int, ordered: int, uncertain: int
) -> Document:
    """Format 1 told a payout's state by which of these were set."""
    if not coin_cents:
        return {"state": "HandPayFixed" if frozen else "HandPayCalled", "cents": cents}
    owed = {"cents": cents, "coin_cents": coin_cents}
    if ordered:
        return {"state": "HopperPaying", **owed, "order": order, "coins": ordered}
    if uncertain:
        return {"state": "HopperInDoubt", **owed, "coins": uncertain}
    return {"state": "HopperWaiting", **owed}


def _checked(db: sqlite3.Connection, last: int) -> Iterator[JournalLine]:
    seq = crc = 0
    rows = db.execute(f"SELECT {', '.join(COLUMNS)} FROM records ORDER BY seq")
    for row in progress.counted(phrase("Reading the records of release 0.1.0"), rows, last):
        seq, crc = seq + 1, checksum(row, crc)
        if (row[0], row[-1]) != (seq, crc):
            raise Corrupt(f"record {seq} is missing or altered")
        yield to_line(row)
    if seq != last:
        raise Corrupt(RECORDS_OUT_OF_STEP)
