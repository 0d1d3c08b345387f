"""Each day's meters, kept as its records are written, so that no report need add those up."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import islice

from cabinet.journal.schema import DAYS_TABLE, EPOCH, Corrupt, Line
from cabinet.machine.books import Totals, movements
from cabinet.model import Value

_BATCH = 2000


class Span(Value, frozen=True):
    """Whole days on the cabinet's calendar, with both ends included."""

    first: date = date.min
    last: date = date.max

    @property
    def days(self) -> tuple[int, int]:
        return (self.first - EPOCH).days, (self.last - EPOCH).days


ALWAYS = Span()


def add(db: sqlite3.Connection, lines: Iterable[Line], table: str = "days") -> None:
    tally: Counter[tuple[int, str, str]] = Counter()
    for line in lines:
        for account, meter, amount in movements(line.record):
            tally[line.day, account, meter] += amount
    db.executemany(
        f"INSERT INTO {table} VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
        [(*key, amount) for key, amount in tally.items()],
    )


def checked(db: sqlite3.Connection, lines: Iterator[Line]) -> Iterator[Line]:
    """Pass on every line of a journal, and then hold its daily totals to them."""
    db.execute(f"CREATE TEMP TABLE rebuilt {DAYS_TABLE}")
    while batch := list(islice(lines, _BATCH)):
        add(db, batch, "rebuilt")
        yield from batch
    for ours, theirs in (("days", "rebuilt"), ("rebuilt", "days")):
        query = f"SELECT 1 FROM {ours} NATURAL LEFT JOIN {theirs} WHERE {theirs}.day IS NULL"
        if db.execute(query).fetchone():
            raise Corrupt("its daily totals disagree with its records")


def totals(db: sqlite3.Connection, span: Span) -> Totals:
    query = "SELECT account, meter, sum(amount) FROM days WHERE day BETWEEN ? AND ? GROUP BY 1, 2"
    meters: Counter[str] = Counter()
    accounts: dict[str, dict[str, int]] = {}
    for account, meter, amount in db.execute(query, span.days):
        meters[meter] += amount
        if account:
            accounts.setdefault(account, {})[meter] = amount
    return Totals(dict(meters), accounts)


def each(db: sqlite3.Connection, span: Span) -> dict[date, dict[str, int]]:
    """The meters of every day on which one moved."""
    query = "SELECT day, meter, sum(amount) FROM days WHERE day BETWEEN ? AND ? GROUP BY 1, 2"
    found: dict[date, dict[str, int]] = {}
    for day, meter, amount in db.execute(query, span.days):
        found.setdefault(EPOCH + timedelta(day), {})[meter] = amount
    return found
