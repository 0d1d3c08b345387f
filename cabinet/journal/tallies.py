"""Every record of a stretch, checked, and counted where their order makes no difference.

Posting a million games' records one by one takes far longer than reading them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import astuple

from cabinet.journal import lines
from cabinet.journal.errors import Corrupt
from cabinet.journal.lines import DAY_MS, IN_NO_LOG, JournalLine, Row, log_of, sound_line
from cabinet.journal.reader import Reader
from cabinet.journal.stretches import Stretch
from cabinet.machine.books import POSTINGS, ExpectedTotals, Record, read_summary

# They add to meters and to the credit, and do nothing else unless some credit is uncashable.
_COUNTED = frozenset(
    ("coin", "stake", "raise", "win", "bonus", "game", "payout", "hand-pay", "event")
).union(("ticket-win", "ticket-out"))
_seq, _record = itemgetter(0), itemgetter(2, 3, 4, 5, 6)


class Tally(JournalLine, frozen=True, kw_only=True):
    """The last of some lines in a row, of one day and currency, standing for them all."""

    since: int
    alike: list[tuple[Record, int]]  # Without the games. What adds to the credit comes first.
    expected: dict[str, ExpectedTotals]

    @property
    def first(self) -> int:
        return self.since

    @property
    def counts(self) -> Sequence[tuple[Record, int]]:
        return self.alike


class Tallied(NamedTuple):
    lines: list[JournalLine]
    follows: dict[str, tuple[int, int]]  # Each log's first record here, and the one before that.
    newest: dict[str, int]


def tallied(reader: Reader, stretch: Stretch) -> Tallied:
    found = Tallied([], {}, {})
    for rows in reader.rows(*stretch):
        _follow_logs(rows, found)
        found.lines.extend(_lines(rows))
    return found


def out_of_its_log(seq: int) -> Corrupt:
    return Corrupt(f"record {seq} does not follow the last in its log")


def _follow_logs(rows: Sequence[Row], found: Tallied) -> None:
    newest = found.newest
    for row in rows:
        if row[2] not in IN_NO_LOG and (log := log_of(row[2], row[6])):
            seq, previous = row[0], lines.previous_in_log(row)
            if log not in newest:
                found.follows[log] = seq, previous
            elif newest[log] != previous:
                raise out_of_its_log(seq)
            newest[log] = seq


def _lines(rows: Sequence[Row]) -> Iterator[JournalLine]:
    for (counted, _, _), group in groupby(rows, _likeness):
        alike = list(group)
        first = alike[0][0]
        if counted and list(map(_seq, alike)) == list(range(first, first + len(alike))):
            yield _tally(alike)
        else:  # Whoever posts them will name any that is missing.
            yield from map(sound_line, alike)


def _likeness(row: Row) -> tuple[bool, int, str]:
    return row[2] in _COUNTED, (row[1] + row[7] * 60_000) // DAY_MS, row[8]


def _tally(rows: Sequence[Row]) -> Tally:
    games: defaultdict[str, list[str | bytes]] = defaultdict(list)
    for row in rows:
        if row[2] == "game" and not row[6]:
            games[row[4]].append(row[5])
    counts = Counter([_record(row) for row in rows if row[2] != "game"])
    alike = [
        (Record(kind, cents, subject, lines.unpacked(detail), bool(free)), times)
        for (kind, cents, subject, detail, free), times in counts.items()
    ]
    alike.sort(key=lambda each: -POSTINGS[each[0].kind].sign if each[0].kind in POSTINGS else 0)
    expected = {
        account: ExpectedTotals.of(map(read_summary, map(lines.unpacked, details)))
        for account, details in games.items()
    }
    return Tally(*astuple(sound_line(rows[-1])), since=rows[0][0], alike=alike, expected=expected)
