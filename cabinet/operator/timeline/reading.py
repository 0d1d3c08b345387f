"""Choosing entries. Only the days that hold them are read, however long the journal is."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache, partial
from itertools import chain

from cabinet.journal.days import ALWAYS, DateRange
from cabinet.journal.lines import DAY_MS, local_ms
from cabinet.journal.reader import NEWEST, Reader
from cabinet.operator.timeline import standing
from cabinet.operator.timeline.entries import Entry, Folding

_DAYS_KEPT = 3  # A day and its neighbours.


class Timeline:
    """Always in the order in which things happened, whatever the clock did."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._days = reader, reader.days()
        self.last_seq = reader.snapshot.head.seq
        self._credit = standing.CreditFinder(reader, self._days)
        self._of_day = lru_cache(_DAYS_KEPT)(self._fold)

    def oldest_first(
        self, span: DateRange = ALWAYS, after: int = 0, before: int = NEWEST
    ) -> Iterator[Entry]:
        days = self._days
        places = (
            at for at in self._places(span) if after < days[at].last and days[at].first < before
        )
        found = chain.from_iterable(map(self._of_day, places))
        return (each for each in _within(span, found) if after < each.line.seq < before)

    def newest_first(self, span: DateRange = ALWAYS, before: int = NEWEST) -> Iterator[Entry]:
        places = (at for at in reversed(self._places(span)) if self._days[at].first < before)
        found = chain.from_iterable(reversed(self._of_day(at)) for at in places)
        return (each for each in _within(span, found) if each.line.seq < before)

    def nearest(self, moment: datetime) -> Entry | None:
        """To that reading of the clock. Of two that are as near, the later."""
        wanted_ms = local_ms(moment)
        wanted, dates = wanted_ms // DAY_MS, {day.day for day in self._days}
        near = {
            max((each for each in dates if each <= wanted), default=None),
            min((each for each in dates if each >= wanted), default=None),
        }
        places = (at for at, day in enumerate(self._days) if day.day in near)
        return min(
            chain.from_iterable(map(self._of_day, places)),
            key=lambda each: (abs(each.line.local_ms - wanted_ms), -each.line.seq),
            default=None,
        )

    def either_side(self, moment: datetime) -> tuple[Entry | None, Entry | None]:
        """The last entry before that reading of the clock, and the one that followed it."""
        if (near := self.nearest(moment)) is None:
            return None, None
        wanted_ms, seq = local_ms(moment), near.line.seq
        if near.line.local_ms < wanted_ms:
            return near, next(self.oldest_first(after=seq), None)
        for earlier in self.newest_first(before=seq):
            if earlier.line.local_ms != near.line.local_ms:  # Several may share its instant.
                return (earlier if earlier.line.local_ms < wanted_ms else None), near
            near = earlier
        return None, near

    def _places(self, span: DateRange) -> list[int]:
        first, last = span.days
        return [at for at, day in enumerate(self._days) if first <= day.day <= last]

    def _fold(self, at: int) -> list[Entry]:
        reader, day = self._reader, self._days[at]
        seq = day.first - 1
        folding = Folding(
            partial(self._credit.after, at=at),
            reader.line(seq) if seq else None,
            standing.tilts_at(reader, seq),
            standing.settings_at(reader, seq),
        )
        return folding.entries(reader.between(day.first, day.last))


def _within(span: DateRange, entries: Iterable[Entry]) -> Iterable[Entry]:
    if span.whole_days:
        return entries
    first_ms, last_ms = span.local_ms
    return (each for each in entries if first_ms <= each.line.local_ms <= last_ms)
