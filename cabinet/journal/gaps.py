"""Marking where records are lost, and keeping what their days' totals still know of them."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby

from msgspec.structs import replace

from cabinet.journal import days
from cabinet.journal.days import Day
from cabinet.journal.lines import DAY_MS, Gap, JournalLine, clock, gap_record
from cabinet.machine.books import Record, Totals


class GapMarker:
    """Turns the lines that survive into a run with no number missing."""

    def __init__(self, known: Iterable[Day], metered_to: int, currency: str, now: datetime) -> None:
        """The meters count the records up to `metered_to`. `currency` is for want of any other."""
        longest = {day.first: day for day in sorted(known, key=lambda day: day.last)}
        self._days = sorted((day for day in longest.values() if day.whole), key=lambda d: d.first)
        self._firsts = [day.first for day in self._days]
        self._metered_to, self._currency, self._now = metered_to, currency, now
        self.lost: list[range] = []

    def marked(self, lines: Iterable[JournalLine], end: int) -> Iterator[JournalLine]:
        """There were at least `end` records."""
        for day, group in groupby(self._filled(lines, end), lambda each: self._day(each[0].seq)):
            if day is None:
                yield from (line for line, _ in group)
            else:
                yield from _totalled(day, list(group))

    def _filled(self, lines: Iterable[JournalLine], end: int) -> Iterator[tuple[JournalLine, bool]]:
        """Each line, and whether it is a new gap."""
        before = None
        for line in lines:
            if not line.currency:
                line = replace(line, currency=self._currency)
            if (first := before.seq + 1 if before else 1) < line.first:
                yield from self._gaps_for(first, line.first - 1, before, line)
            if first <= line.first:
                yield line, False
                before = line
        if (first := before.seq + 1 if before else 1) <= end:
            yield from self._gaps_for(first, end, before, None)

    def _gaps_for(
        self, first: int, last: int, before: JournalLine | None, after: JournalLine | None
    ) -> Iterator[tuple[JournalLine, bool]]:
        """One gap for each day that is known to be in it, and one for each stretch between."""
        self.lost.append(range(first, last + 1))
        while first <= last:
            if day := self._day(first):
                end = min(last, day.last)
                near = (each for each in (before, after) if each and each.day == day.day)
                dated = replace(next(near, _start_of(day)), currency=day.currency)
                gap = Gap(end + 1 - first, day.day, end <= self._metered_to, Totals())
            else:
                later = self._days[bisect_right(self._firsts, first) :]
                if later and later[0].first <= last:
                    end, dated = later[0].first - 1, _start_of(later[0])
                else:
                    end, dated = last, after or self._at_present()
                since, until = days.dates_after(
                    first - 1, before.day if before else None, later[0] if later else None
                )
                gap = Gap(end + 1 - first, since, end <= self._metered_to, until=until)
            before = replace(dated, seq=end, record=gap_record(gap))
            yield before, True
            first = end + 1

    def _day(self, seq: int) -> Day | None:
        at = bisect_right(self._firsts, seq) - 1
        return self._days[at] if at >= 0 and seq <= self._days[at].last else None

    def _at_present(self) -> JournalLine:
        at_ms, zone_min = clock(self._now)
        return JournalLine(0, at_ms, Record("gap"), zone_min, self._currency)


def _start_of(day: Day) -> JournalLine:
    return JournalLine(0, day.day * DAY_MS, Record("gap"), 0, day.currency)


def _totalled(day: Day, group: list[tuple[JournalLine, bool]]) -> list[JournalLine]:
    """The day's last new gap carries all that its other lines lack."""
    lines = [line for line, _ in group]
    if new := [at for at, (_, is_new) in enumerate(group) if is_new]:
        gap = lines[new[-1]].gap
        assert gap
        lacking = day.totals.since(days.totals_of(lines))
        lines[new[-1]] = replace(lines[new[-1]], record=gap_record(replace(gap, totals=lacking)))
    return lines
