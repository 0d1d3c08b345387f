"""Working out each currency's share of a format 1 journal, whose meters added them all up."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from msgspec import json
from msgspec.structs import replace

from cabinet.journal import posting
from cabinet.journal.lines import JournalLine
from cabinet.machine.books import Books, Record
from cabinet.model import Document

_SUMMED = ("cash", "free", "till", "theory", "period_began")  # Keys of the books, as stored.


class Currencies(NamedTuple):
    first: str  # "" if nothing says.
    changes: dict[int, str]  # Each later one, by the number of its first record.


def currencies(lines: Iterable[JournalLine], last: str, last_seq: int) -> Currencies:
    """`last` is that of the state, which had so many records.

    Where the record of a change is lost, it is put at the gap nearest to the change of settings.
    """
    first, current, changes, seq = "", "", {}, 0
    after_gaps: list[int] = []  # The record after each gap, since the last known change.
    configured: dict[str, int] = {}  # When the settings first named each, since then.

    def known_to_be(currency: str) -> None:
        nonlocal first
        if not current:
            first = next(iter(configured), currency) if after_gaps else currency
        if after_gaps and currency != (current or first):
            near = configured.get(currency, seq)
            changes[min(after_gaps, key=lambda after: abs(after - near))] = currency

    for line in lines:
        if line.seq != seq + 1:
            after_gaps.append(line.seq)
        seq = line.seq
        if line.record.kind == "settings":
            configured.setdefault(json.decode(line.record.detail)["machine"]["currency"], seq)
        elif change := _change(line):
            known_to_be(change.detail)
            current = changes[seq] = change.subject
            after_gaps, configured = [], {}
    if seq < last_seq:
        after_gaps.append(seq + 1)
    if last and last_seq >= max(changes, default=0):
        known_to_be(last)
    return Currencies(first or next(iter(configured), ""), changes)


def split(lines: Iterable[JournalLine], found: Currencies) -> Iterator[tuple[JournalLine, Books]]:
    """Each line in format 2, and the books after it."""
    books, currency, changed_in_period = Books(), found.first, False
    for line in lines:
        record, before = _change(line) or line.record, currency
        if line.seq in found.changes:
            currency, changed_in_period = found.changes[line.seq], True
            if record.kind != "currency":
                books, before = books.exchanged(before, currency), currency
        if record.kind == "period" and changed_in_period:
            record = replace(record, detail=json.encode(books.this_period).decode())
            changed_in_period = False
        line = replace(line, record=record, currency=currency)
        books = posting.post_line(books, before, line)
        yield line, books


def apart(
    mixed: Books, last: str, lines: Iterable[JournalLine], found: Currencies
) -> tuple[Books, bool]:
    """The stored books by currency, and whether they count the records that are lost."""
    books, currency = Books(), found.first
    short: set[str] = set()  # The currencies that lost records may have been in.
    for line, after in split(lines, found):
        if line.seq <= mixed.seq:
            if line.seq != books.seq + 1:
                short |= {currency, line.currency}
            books, currency = after, line.currency
    if books.seq != mixed.seq:
        short |= {currency, last}
        if currency != last:
            books = books.exchanged(currency, last)
    if books.period != mixed.period:
        books = books.in_period(mixed.period)
    if len(short) == 1:  # Then it has whatever the others do not.
        parts = {**books.earlier, last: replace(books, earlier={})}
        lacking = parts.pop(only := next(iter(short)), Books())
        parts[only] = _rest_of(mixed, parts.values(), lacking)
        books = replace(parts.pop(last), earlier=parts)
    elif more := mixed.free.credit - books.free.credit:
        books = replace(books, free=books.free.post(Record("correction", more)))
    return replace(posting.balanced(books, mixed.cash.credit), seq=mixed.seq), len(short) <= 1


def _change(line: JournalLine) -> Record | None:
    """Format 1 logged a change of currency only in words, such as "$ to €"."""
    record = line.record
    if record.subject != "currency" or record.kind != "event":
        return None
    old, _, new = record.detail.partition(" to ")
    return Record("currency", 0, new, old)


def _rest_of(mixed: Books, others: Iterable[Books], books: Books) -> Books:
    """These books, with all that `mixed` has beyond the others."""
    stored = json.decode(json.encode(mixed))
    rest = {name: stored.get(name, {}) for name in _SUMMED}
    for other in others:
        rest = _less(rest, json.decode(json.encode(other)))
    summed = {name: rest.get(name, {}) for name in _SUMMED}
    return msgspec.convert(json.decode(json.encode(books)) | summed, Books)


def _less(whole: Document, part: Document) -> Document:
    """Subtract plain data, figure by figure, and drop whatever comes to nothing."""
    # A meter that only the part has is a transfer of the free balance.
    left: Document = {key: 0 for key, each in part.items() if isinstance(each, int)}
    left |= whole
    for key in left.keys() & part.keys():
        if isinstance(left[key], dict):
            left[key] = _less(left[key], part[key])
        elif isinstance(left[key], list):
            figures = [each - other for each, other in zip(left[key], part[key], strict=True)]
            left[key] = figures if any(figures) else []
        else:
            left[key] -= part[key]
    return {key: each for key, each in left.items() if each}
