"""Each day's meters, kept as its records are written, so that no report need add those up."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from itertools import groupby
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from cabinet.journal.errors import Corrupt
from cabinet.journal.lines import EPOCH, JournalLine, local_ms
from cabinet.machine.books import Totals, movements
from cabinet.model import Value


class DateRange(Value, frozen=True):
    """Days on the cabinet's calendar, with both ends included.

    The times cut the first and last day of a log short. A day's totals are always whole.
    """

    first: date = date.min
    last: date = date.max
    from_time: time = time.min
    to_time: time = time.max

    @property
    def days(self) -> tuple[int, int]:
        return (self.first - EPOCH).days, (self.last - EPOCH).days

    @property
    def whole_days(self) -> bool:
        return (self.from_time, self.to_time) == (time.min, time.max)

    @property
    def local_ms(self) -> tuple[int, int]:
        start = datetime.combine(self.first, self.from_time)
        return local_ms(start), local_ms(datetime.combine(self.last, self.to_time))


ALWAYS = DateRange()
SELECT = "SELECT first, CAST(body AS BLOB), crc FROM days"


class Day(Value, frozen=True, array_like=True):
    """Records in a row that share a date and a currency. If either changes back, a date has two."""

    first: int
    last: int
    day: int
    currency: str
    latest: int  # The latest day up to here, so that a search from the newest knows when to stop.
    totals: Totals = Totals()
    whole: bool = True  # Whether `totals` count every one of those records.
    set_back: int = 0  # The last record up to here whose date is before that of the one before it.


def date_of(day: int) -> date:
    return EPOCH + timedelta(day)


def dates_after(seq: int, day: int | None, later: Day | None) -> tuple[int | None, int | None]:
    """A gap's `since` and `until`, from a record of that day to a later run of records.

    If the clock was set back in between, the lost records may be of any day so far.
    """
    return (None, later.latest) if later and later.set_back > seq else (day, None)


def extended(today: Day | None, lines: Iterable[JournalLine]) -> list[Day]:
    """The open day and any after it, with these lines added. The last is now the open one."""
    days = [today] if today else []
    for (day, currency), group in groupby(lines, lambda line: (line.day, line.currency)):
        added = list(group)
        if days and (days[-1].day, days[-1].currency) == (day, currency):
            old = days.pop()
        else:
            first = added[0].first
            before = days[-1] if days else Day(0, 0, day, currency, day)
            set_back = first if day < before.day else before.set_back
            old = Day(first, 0, day, currency, max(day, before.latest), set_back=set_back)
        whole = old.whole and all(line.gap is None or line.gap.totals for line in added)
        moved = old.totals.plus(totals_of(added))
        days.append(replace(old, last=added[-1].seq, totals=moved, whole=whole))
    return days


def totals_of(lines: Iterable[JournalLine]) -> Totals:
    meters: Counter[str] = Counter()
    accounts: dict[str, dict[str, int]] = {}
    prizes: Counter[str] = Counter()
    lost = Totals()
    for line in lines:
        for record, times in line.counts:
            for account, meter, amount in movements(record):
                meters[meter] += amount * times
                if account:
                    own = accounts.setdefault(account, {})
                    own[meter] = own.get(meter, 0) + amount * times
        if line.record.kind == "prize":
            prizes[line.record.subject] += 1
        if (gap := line.gap) and gap.totals:
            lost = lost.plus(gap.totals)
    return Totals(dict(meters), accounts, dict(prizes)).plus(lost)


def to_row(day: Day) -> tuple[int, str, int]:
    body = json.encode(day, order="deterministic")
    return day.first, body.decode(), crc32(body)


decode = json.Decoder(Day).decode


def from_row(row: tuple[int, bytes, int] | None) -> Day | None:
    """None unless it is there, and sound."""
    first, body, crc = row or (0, b"", 0)
    day = decode(body) if body and crc32(body) == crc else None
    return day if day and day.first == first else None


def back_to(db: sqlite3.Connection, today: Day | None, earliest: int) -> Iterator[Day]:
    """Newest first, and checked, as far back as any may be on or after that day."""
    rows = db.execute(f"{SELECT} ORDER BY first DESC")
    day = today
    while day and day.latest >= earliest:
        yield day
        if day.first == 1:
            return
        newer, day = day, from_row(rows.fetchone())
        if day is None or day.last + 1 != newer.first:
            raise Corrupt(f"the daily totals before record {newer.first} are missing or altered")


def totals(days: Iterable[Day]) -> dict[str, Totals]:
    """By currency."""
    found: dict[str, Totals] = {}
    for day in days:
        found[day.currency] = found.get(day.currency, Totals()).plus(day.totals)
    return found


def each(days: Iterable[Day]) -> dict[tuple[date, str], Totals]:
    """The totals of every date and currency in which a meter moved."""
    found: dict[tuple[date, str], Totals] = {}
    for day in sorted(days, key=lambda day: day.day):
        if day.totals.meters:
            key = date_of(day.day), day.currency
            found[key] = found.get(key, Totals()).plus(day.totals)
    return found
