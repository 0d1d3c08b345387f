"""Format 1, which release 0.1.0 wrote: reading it, and the step from it to format 2.

Its checksums ran on from record to record, its tables were plain text, and it went on adding to
the same meters when the currency changed.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any
from zlib import crc32

import msgspec
from msgspec import json
from msgspec.structs import replace

from cabinet.journal import replay, snapshot
from cabinet.journal.contents import Contents
from cabinet.journal.errors import Corrupt
from cabinet.journal.lines import Line, unpacked
from cabinet.machine.books import Books, Record

COLUMNS = ("seq", "at_ms", "kind", "cents", "subject", "detail", "free", "zone_min", "crc")


def read(db: sqlite3.Connection) -> Contents:
    state = json.decode(snapshot.read_body(db), type=dict[str, Any])
    return Contents(state, partial(_checked, db, state["books"]["seq"]))


def checksum(row: Sequence[object], previous: int) -> int:
    return crc32(json.encode(row[:-1]), previous)


def to_line(row: Sequence[Any]) -> Line:
    seq, at_ms, kind, cents, subject, detail, free, zone_min, _ = row
    return Line(seq, at_ms, Record(kind, cents, subject, unpacked(detail), bool(free)), zone_min)


def to_format2(old: Contents) -> Contents:
    """Each record gets its currency, each currency its own books, and each table a version."""
    change = next(filter(None, map(_change, old.lines())), None)
    currency = change.detail if change else old.state.get("currency") or _configured(old.lines())

    def lines() -> Iterator[Line]:
        if change:
            return (line for line, _ in _split(old.lines(), currency))
        return (replace(line, currency=currency) for line in old.lines())

    if not old.state:
        return Contents({}, lines)
    state = old.state | {"tables": {game: (1, each) for game, each in old.state["tables"].items()}}
    if not change:
        return Contents(state | {"currency": currency}, lines)
    mixed, books, count = msgspec.convert(state["books"], Books), Books(), 0
    for line, after in _split(old.lines(), currency):
        if line.seq <= mixed.seq:
            books, currency_then, count = after, line.currency, count + 1
    if count and currency_then != old.state["currency"]:  # The record of the last change is lost.
        books = books.exchanged(currency_then, old.state["currency"])
    if books.period != mixed.period:
        books = books.in_period(mixed.period)
    books = replace(replay.balanced(books, mixed.cash.credit), seq=mixed.seq)
    return Contents(state | {"books": msgspec.to_builtins(books)}, lines, count == mixed.seq)


def _checked(db: sqlite3.Connection, last: int) -> Iterator[Line]:
    seq = crc = 0
    for row in db.execute(f"SELECT {', '.join(COLUMNS)} FROM records ORDER BY seq"):
        seq, crc = seq + 1, checksum(row, crc)
        if (row[0], row[-1]) != (seq, crc):
            raise Corrupt(f"record {seq} is missing or altered")
        yield to_line(row)
    if seq != last:
        raise Corrupt("the records do not end where the meters do")


def _change(line: Line) -> Record | None:
    """Format 1 logged a change of currency only in words, such as "$ to €"."""
    record = line.record
    if record.subject != "currency" or record.kind != "event":
        return None
    old, _, new = record.detail.partition(" to ")
    return Record("currency", 0, new, old)


def _configured(lines: Iterable[Line]) -> str:
    """For a state that names no currency: that of the first settings, if there are any."""
    settings = (line.record.detail for line in lines if line.record.kind == "settings")
    return next((json.decode(each)["machine"]["currency"] for each in settings), "")


def _split(lines: Iterable[Line], currency: str) -> Iterator[tuple[Line, Books]]:
    """Each line in format 2, and the books after it."""
    books, changed_in_period = Books(), False
    for line in lines:
        record, before = line.record, currency
        if change := _change(line):
            record, currency, changed_in_period = change, change.subject, True
        elif record.kind == "period" and changed_in_period:
            record = replace(record, detail=json.encode(books.this_period).decode())
            changed_in_period = False
        line = replace(line, record=record, currency=currency)
        books = replay.posted(books, before, line)
        yield line, books
