"""Each day's meters, kept as its records are written, so that no report need add those up."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta

from cabinet.journal.schema import EPOCH, Line
from cabinet.machine.books import Totals, movements
from cabinet.model import Value

Tally = Counter[tuple[int, str, str]]  # By day, account and meter.


class Span(Value, frozen=True):
    """Whole days on the cabinet's calendar, with both ends included."""

    first: date = date.min
    last: date = date.max

    @property
    def days(self) -> tuple[int, int]:
        return (self.first - EPOCH).days, (self.last - EPOCH).days


ALWAYS = Span()


def count(tally: Tally, line: Line) -> None:
    for account, meter, amount in movements(line.record):
        tally[line.day, account, meter] += amount


def add(db: sqlite3.Connection, lines: Iterable[Line]) -> None:
    tally: Tally = Counter()
    for line in lines:
        count(tally, line)
    db.executemany(
        "INSERT INTO days VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
        [(*key, amount) for key, amount in tally.items()],
    )


def stored(db: sqlite3.Connection) -> Tally:
    rows = db.execute("SELECT day, account, meter, amount FROM days")
    return Counter({(day, account, meter): amount for day, account, meter, amount in rows})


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
