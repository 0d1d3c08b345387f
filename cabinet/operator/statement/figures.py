"""What a closed period took, what was counted, and who gets what. Amounts are cents."""

from collections.abc import Iterator
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from cabinet.errors import Refusal
from cabinet.journal.lines import JournalLine
from cabinet.journal.reader import Reader
from cabinet.machine.books import Totals, read_period
from cabinet.model import Value
from cabinet.operator import gap_notes, reports
from cabinet.translation import phrase, tr

NONE_YET = phrase("No period has been closed yet. Choose Collect and close in the menu.")


class Part(Value, frozen=True):
    """One currency's figures."""

    currency: str
    money_in: int
    money_out: int
    overpaid: int
    hand_paid: int
    takings: int
    refilled: int
    counted: int | None  # Taken from the box. This and the next two are None with no count.
    over_or_short: int | None
    shortage: int | None
    venue_share: int | None  # This and the next are None if the period has no share on record.
    operator_share: int | None


class Statement(Value, frozen=True):
    period: int
    start: datetime | None  # None if its record is lost.
    end: datetime
    venue_share_percent: float | None
    parts: tuple[Part, ...]  # The currency that it ended in comes first.
    notes: tuple[str, ...]  # Of missing records.
    may_be_paid: bool  # A restore lost some of it, and perhaps its collection and its share.


def venue_share(takings: int, percent: float) -> int:
    """To the nearest cent, with a half to the venue. A venue never pays toward a loss."""
    exact = max(0, takings) * Decimal(str(percent)) / 100
    return int(exact.to_integral_value(ROUND_HALF_UP))


def every(reader: Reader) -> Iterator[Statement]:
    before = None
    for line in reader.log("periods"):
        yield _statement(reader, before, line)
        before = line


def numbers(reader: Reader) -> list[int]:
    return [int(line.record.subject) for line in reader.log("periods")]


def of(reader: Reader, number: int | None = None) -> Statement:
    """By default, of the last period that was closed."""
    lines, open_now = list(reader.log("periods")), reader.state().books.period
    if open_now == 1:
        raise Refusal(NONE_YET)
    wanted = open_now - 1 if number is None else number
    if wanted >= open_now:
        raise Refusal(
            "Period {number} is not closed. The last that is closed is {last}.",
            number=wanted,
            last=open_now - 1,
        )
    for before, line in zip((None, *lines), lines, strict=False):
        if int(line.record.subject) == wanted:
            return _statement(reader, before, line)
    raise Refusal(
        "Period {number} was closed, but a recovery or a restore lost its record.", number=wanted
    )


def _statement(reader: Reader, before: JournalLine | None, closing: JournalLine) -> Statement:
    number, after = int(closing.record.subject), before.seq if before else 0
    if before:
        start = before.time if int(before.record.subject) == number - 1 else None
    else:
        start = first.time if number == 1 and not (first := reader.line(1)).gap else None
    events = reader.log("events", after=after, before=closing.seq)
    counted_in = {line.currency for line in events if line.record.kind == "collection"}
    percent = read_period(closing.record.detail).venue_share
    parts = [
        _part(currency, totals, percent, currency in counted_in)
        for currency, totals in reversed(reports.period_parts(closing).items())
    ]
    # The period's meters outlast most gaps.
    short = [g for g in reader.gaps() if after < g.line.seq < closing.seq and not g.gap.metered]
    notes = tuple(gap_notes.worded(short))
    if may_be_paid := any(each.gap.restored for each in short):
        notes = (tr("The venue's share may have been paid already: check before paying."), *notes)
    if notes:
        notes = (tr("These figures are incomplete."), *notes)
    return Statement(number, start, closing.time, percent, tuple(parts), notes, may_be_paid)


def _part(currency: str, totals: Totals, percent: float | None, was_counted: bool) -> Part:
    meters = reports.totals(totals.meters)
    takings, difference = meters["takings"], meters["over_or_short"]
    was_counted = was_counted or bool(meters["collected"] or difference)  # Its record may be lost.
    venue = None if percent is None else venue_share(takings, percent)
    return Part(
        currency,
        meters["money_in"],
        meters["money_out"],
        meters["overpaid"],
        meters["hand_paid"],
        takings,
        meters["refilled"],
        counted=meters["collected"] if was_counted else None,
        over_or_short=difference if was_counted else None,
        shortage=max(0, -difference) if was_counted else None,
        venue_share=venue,
        operator_share=None if venue is None else takings - venue,
    )
