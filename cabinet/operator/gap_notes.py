"""What a report must say when records that bear on it are missing."""

from cabinet.journal import days
from cabinet.journal.days import ALWAYS, Span
from cabinet.journal.queries import Missing, Reader
from cabinet.machine.books import Totals
from cabinet.model import money
from cabinet.operator import reports

MOST_NOTES = 10


def for_days(reader: Reader, span: Span = ALWAYS) -> list[str]:
    """For a log, or for totals by date."""
    found = reader.gaps(span)
    notes = _worded(found)
    if any(each.gap.metered and each.gap.totals is None for each in found):
        notes += _undated(reader)
    return notes


def for_meters(reader: Reader) -> list[str]:
    """For the lifetime and period meters, which outlast most gaps."""
    return _worded([each for each in reader.gaps() if not each.gap.metered])


def words(missing: Missing) -> str:
    line, gap, span = missing
    if span.first == span.last:
        when = f"on {span.last}"
    elif span.first == ALWAYS.first:
        when = f"up to {span.last}"
    else:
        when = f"from {span.first} to {span.last}"
    if gap.restored:
        return f"A backup was restored. What happened after it was made, {when}, is in no figure."
    if gap.inherited:
        return f"The meters were already short of some records before the recovery of {span.last}."
    if line.record.kind == "opening":
        lost = f"Records {when} are missing: a recovery left them in the archive."
    elif gap.records == 1:
        lost = f"Record {line.seq:,}, {when}, is missing."
    else:
        lost = f"Records {line.first:,} to {line.seq:,}, {when}, are missing."
    if gap.totals is None:
        counted = (
            "The meters count it all, but no day does." if gap.metered else "Nothing counts it."
        )
    else:
        counted = (
            f"That day's totals count it all, {'as do' if gap.metered else 'unlike'} the meters."
        )
    return f"{lost} {counted}"


def _worded(found: list[Missing]) -> list[str]:
    notes = [words(each) for each in found[:MOST_NOTES]]
    if more := found[MOST_NOTES:]:
        notes.append(f"There are {len(more):,} more gaps. The event log lists them.")
    return notes


def _undated(reader: Reader) -> list[str]:
    dated, notes = days.totals(reader.days()), []
    for currency, books in reader.state().books_by_currency.items():
        meters = books.lifetime.since(dated.get(currency, Totals())).meters
        taken = meters.get("money_in", 0)
        paid, wagered = taken - reports.takings(meters), meters.get("wagered", 0)
        if taken or paid or wagered:
            taken_in, paid_out, staked = (money(each, currency) for each in (taken, paid, wagered))
            notes.append(
                f"In all, the lifetime meters count {taken_in} in, {paid_out} out and {staked} "
                "wagered beyond what the days do."
            )
    return notes
