"""Whether the clock is behind the records, as it is on a new card or with no battery."""

from datetime import datetime

from cabinet.journal.reader import Reader

_SLACK_S = 120  # A power cut, or setting the clock by hand, can lose a minute.


def latest(reader: Reader) -> datetime | None:
    """The latest time on any record of the open period, the one that began it included.

    The last record will not do: a wrong clock dates those of its own start.
    """
    first = max((line.seq for line in reader.log("periods", last=1)), default=1)
    days = [day for day in reader.days() if day.last >= first]
    last_date = max((day.day for day in days), default=None)
    found = (
        reader.latest_dated(max(first, day.first), day.last) for day in days if day.day == last_date
    )
    return max((line.time for line in found if line), default=None)


def is_behind(now: datetime, recorded: datetime) -> bool:
    return now.timestamp() + _SLACK_S < recorded.timestamp()
