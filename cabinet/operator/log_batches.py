"""A log or the timeline, a batch at a time, from its end or from any time. For a worker thread."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from cabinet.journal.folder import Folder
from cabinet.journal.lines import JournalLine, local_ms
from cabinet.journal.opening import reading
from cabinet.journal.reader import NEWEST, Reader
from cabinet.operator import gap_notes
from cabinet.operator.timeline.entries import Entry
from cabinet.operator.timeline.reading import Timeline

BATCH = 40
TIMELINE = "timeline"


class Place(NamedTuple):
    """Give one: the batch ends `before` a record, begins `after` one, or is `around` a time."""

    before: int = NEWEST
    after: int | None = None
    around: datetime | None = None


class Batch(NamedTuple):
    lines: list[JournalLine]  # Newest first.
    entries: dict[int, Entry]  # Of the timeline, by the number of each one's line.
    has_earlier: bool
    has_later: bool
    nearest: int  # Which line is nearest to the time that was asked for.
    gaps: list[str]


class _Log:
    def __init__(self, reader: Reader, name: str) -> None:
        self._reader, self._name = reader, name
        self._timeline = Timeline(reader) if name == TIMELINE else None
        self.entries: dict[int, Entry] = {}

    def before(self, seq: int, count: int) -> list[JournalLine]:
        """Newest first."""
        if self._timeline:
            return self._kept(islice(self._timeline.newest_first(before=seq), count))
        return list(self._reader.log(self._name, count, before=seq))[::-1]

    def after(self, seq: int, count: int) -> list[JournalLine]:
        """Oldest first."""
        if self._timeline:
            return self._kept(islice(self._timeline.oldest_first(after=seq), count))
        return list(islice(self._reader.log(self._name, after=seq), count))

    def seq_at(self, moment: datetime) -> int:
        entry = (self._timeline or Timeline(self._reader)).nearest(moment)
        return entry.line.seq if entry else NEWEST

    def _kept(self, entries: Iterable[Entry]) -> list[JournalLine]:
        found = {each.line.seq: each for each in entries}
        self.entries |= found
        return [each.line for each in found.values()]


def read(folder: Folder, name: str, place: Place) -> Batch:
    with reading(folder) as reader:
        log, (before, after, around) = _Log(reader, name), place
        if around:
            after = log.seq_at(around)
        if after is not None:
            later = log.after(after, BATCH // 2 if around else BATCH)
            before = (later[-1].seq if later else after) + 1
        found = log.before(before, BATCH + 1)
        lines, nearest = found[:BATCH], 0
        if around and lines:
            away_ms = [abs(line.local_ms - local_ms(around)) for line in lines]
            nearest = away_ms.index(min(away_ms))
        has_later = before < NEWEST and bool(log.after(before - 1, 1))
        gaps = gap_notes.for_days(reader)
        return Batch(lines, log.entries, len(found) > BATCH, has_later, nearest, gaps)
