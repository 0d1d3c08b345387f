"""Reading an open journal. Whatever is read is checked, and so is that nothing is left out."""

import heapq
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from cabinet.journal import days, snapshot, writing
from cabinet.journal.days import ALWAYS, DateRange, Day
from cabinet.journal.errors import RECORDS_OUT_OF_STEP, Corrupt
from cabinet.journal.lines import (
    Gap,
    JournalLine,
    Row,
    log_of,
    previous_in_log,
    require_sound,
    sound_line,
    to_line,
)
from cabinet.journal.schema import COLUMNS, LOGS
from cabinet.machine.state import State

NEWEST = 1 << 62
_BATCH_ROWS = 1000
_seq = attrgetter("seq")
_SELECT = f"SELECT {COLUMNS} FROM records"


class DatedGap(NamedTuple):
    """A gap, with the line that marks it and the days that it may touch."""

    line: JournalLine
    gap: Gap
    span: DateRange


class Reader:
    def __init__(self, db: sqlite3.Connection, uri: str = "") -> None:
        """With a `uri`, it can be pickled: another process then opens the same journal."""
        self.db, self.uri = db, uri
        self._days: dict[DateRange, list[Day]] = {}
        self.snapshot = snapshot.decode(snapshot.read_body(db))
        books = self.snapshot.state.books
        if not books.balance:
            raise Corrupt("the credit is not what the meters imply")
        if not writing.newest(db) == books.seq == self.snapshot.head.seq:
            raise Corrupt(RECORDS_OUT_OF_STEP)

    def __reduce__(self) -> tuple[Callable[[str], "Reader"], tuple[str]]:
        return _opened_again, (self.uri,)

    def state(self) -> State:
        """With only the high scores on its tables."""
        return self.snapshot.public

    def days(self, span: DateRange = ALWAYS) -> Sequence[Day]:
        """In the order of their records."""
        if span not in self._days:
            first, last = span.days
            found = days.back_to(self.db, self.snapshot.head.today, first)
            self._days[span] = [day for day in found if first <= day.day <= last][::-1]
        return self._days[span]

    def log(
        self,
        name: str,
        last: int | None = None,
        span: DateRange = ALWAYS,
        before: int = NEWEST,
        after: int = 0,
    ) -> Iterator[JournalLine]:
        """One of LOGS, oldest first, or just its `last` so many; `before` and `after` records."""
        ranges = [(1, NEWEST)] if span == ALWAYS else _joined(self.days(span))
        ranges = [(max(low, after + 1), min(high, before - 1)) for low, high in ranges]
        ranges = [(low, high) for low, high in ranges if low <= high]
        names = (name, "gaps") if name == "events" else (name,)
        walk = self._oldest_first if last is None else self._newest_first
        logs = (walk(each, ranges) for each in names)
        lines: Iterator[JournalLine] = heapq.merge(*logs, key=_seq, reverse=last is not None)
        if not span.whole_days:  # Each is tried, since the clock may have gone back in the day.
            first_ms, last_ms = span.local_ms
            lines = (line for line in lines if first_ms <= line.local_ms <= last_ms)
        return lines if last is None else reversed(list(islice(lines, last)))

    def between(self, first: int, last: int) -> Iterator[JournalLine]:
        """Every record from one to another. `first` must not be inside a gap."""
        seq = first - 1
        for line in map(sound_line, chain.from_iterable(self.rows(first, last))):
            if line.first != seq + 1:
                break
            seq = line.seq
            yield line
        if seq < last:
            raise Corrupt(f"record {seq + 1} is missing")

    def last_of(self, kinds: Sequence[str], up_to: int) -> JournalLine | None:
        """The last record of those kinds. One that damage hides is passed over for an earlier."""
        wanted = f"seq <= ? AND kind IN ({', '.join('?' * len(kinds))})"
        query = f"{_SELECT} WHERE {wanted} ORDER BY seq DESC LIMIT 1"
        row = self.db.execute(query, (up_to, *kinds)).fetchone()
        return to_line(row) if row else None

    def latest_dated(self, first: int, last: int) -> JournalLine | None:
        """Of those records, the one with the latest time, wherever the clock has put it."""
        query = f"{_SELECT} WHERE seq BETWEEN ? AND ? ORDER BY at_ms DESC LIMIT 1"
        row = self.db.execute(query, (first, last)).fetchone()
        return to_line(row) if row else None

    def gaps(self, span: DateRange = ALWAYS) -> list[DatedGap]:
        """Those that may touch these days."""
        found = []
        for line in self.log("gaps"):
            if gap := line.gap:
                since = ALWAYS.first if gap.since is None else days.date_of(gap.since)
                ends = (since, *map(days.date_of, (line.day, gap.until or line.day)))
                touched = DateRange(min(ends), max(ends))
                if touched.first <= span.last and span.first <= touched.last:
                    found.append(DatedGap(line, gap, touched))
        return found

    def settings(self, seq: int) -> str:
        """The settings in that record, as JSON; or "" if it holds none."""
        if not 0 < seq <= self.snapshot.head.seq:
            return ""
        record = self.line(seq).record
        return record.detail if record.kind == "settings" else ""

    def line(self, seq: int) -> JournalLine:
        """That record, or the gap that stands for it."""
        row = self.db.execute(f"{_SELECT} WHERE seq >= ? ORDER BY seq LIMIT 1", (seq,)).fetchone()
        line = to_line(row) if row else None
        if line is None or not line.first <= seq <= line.seq:
            raise Corrupt(f"record {seq} is missing")
        return line

    def rows(self, first: int, last: int, wanted: str = "1") -> Iterator[list[Row]]:
        """In checked batches, though nothing has checked that none is left out."""
        query = f"{_SELECT} WHERE {wanted} AND seq BETWEEN ? AND ? ORDER BY seq"
        found = self.db.execute(query, (first, last))
        while rows := found.fetchmany(_BATCH_ROWS):
            require_sound(rows)
            yield rows

    def _oldest_first(self, name: str, ranges: Iterable[tuple[int, int]]) -> Iterator[JournalLine]:
        for low, high in ranges:
            end, seq = self._last_up_to(name, high), 0
            if end < low:
                continue
            for row in chain.from_iterable(self.rows(low, end, LOGS[name])):
                line, previous = sound_line(row), previous_in_log(row)
                if not (previous == seq if seq else previous < low <= line.seq) or line.seq > end:
                    raise _missing(name, previous)
                seq = line.seq
                yield line
            if seq != end:
                raise _missing(name, end)

    def _newest_first(self, name: str, ranges: list[tuple[int, int]]) -> Iterator[JournalLine]:
        query = f"{_SELECT} WHERE {LOGS[name]} AND seq BETWEEN ? AND ? ORDER BY seq DESC"
        for low, high in reversed(ranges):
            wanted = self._last_up_to(name, high)
            rows: Iterator[Row | None] = chain(self.db.execute(query, (low, wanted)), (None,))
            while wanted >= low:
                if (row := next(rows)) is None or row[0] != wanted:
                    raise _missing(name, wanted)
                yield to_line(row)
                wanted = previous_in_log(row)

    def _last_up_to(self, name: str, high: int) -> int:
        """The number of a log's last record up to there, as the one after it says."""
        newest = self.snapshot.head.newest.get(name, 0)
        if newest <= high:
            return newest
        query = f"{_SELECT} WHERE {LOGS[name]} AND seq > ? ORDER BY seq LIMIT 1"
        row = self.db.execute(query, (high,)).fetchone()
        if row is None or log_of(to_line(row).record.kind, row[6]) != name:
            raise _missing(name, newest)
        if not previous_in_log(row) <= high < row[0]:
            raise _missing(name, previous_in_log(row))
        return previous_in_log(row)


def _opened_again(uri: str) -> Reader:
    db = sqlite3.connect(uri, uri=True)
    db.execute("BEGIN")
    return Reader(db, uri)


def check_records(db: sqlite3.Connection, last: int, count: int) -> int:
    """Check so many records, back from that one. Returns the number of the next to check."""
    query = f"{_SELECT} WHERE seq <= ? ORDER BY seq DESC LIMIT ?"
    rows = db.execute(query, (last, count)).fetchall()
    for line in map(to_line, rows):
        if line.seq != last:
            raise Corrupt(f"record {last} is missing")
        last = line.first - 1
    if last and len(rows) < count:
        raise Corrupt(f"record {last} is missing")
    return last


def _joined(found: Iterable[Day]) -> list[tuple[int, int]]:
    """The first and last record of each stretch of days that follow one another."""
    ranges: list[tuple[int, int]] = []
    for day in found:
        first = ranges.pop()[0] if ranges and ranges[-1][1] + 1 == day.first else day.first
        ranges.append((first, day.last))
    return ranges


def _missing(log: str, seq: int) -> Corrupt:
    return Corrupt(f"record {seq}, one of its {log}, is missing or altered")
