"""What a report must say when records that bear on it are missing."""

from cabinet.journal import days
from cabinet.journal.days import ALWAYS, DateRange
from cabinet.journal.reader import DatedGap, Reader
from cabinet.machine.books import Totals
from cabinet.operator import reports
from cabinet.translation import phrase, tr

MOST_NOTES = 10
_COUNTED = {  # By whether a day's totals count what is missing, and whether the meters do.
    (False, False): phrase("Nothing counts it."),
    (False, True): phrase("The meters count it all, but no day does."),
    (True, False): phrase("That day's totals count it all, unlike the meters."),
    (True, True): phrase("That day's totals count it all, as do the meters."),
}


def for_days(reader: Reader, span: DateRange = ALWAYS) -> list[str]:
    """For a log, or for totals by date."""
    found = reader.gaps(span)
    notes = worded(found)
    if any(each.gap.metered and each.gap.totals is None for each in found):
        notes += _undated(reader)
    return notes


def for_meters(reader: Reader) -> list[str]:
    """For the lifetime and period meters, which outlast most gaps."""
    return worded([each for each in reader.gaps() if not each.gap.metered])


def words(missing: DatedGap) -> str:
    line, gap, span = missing
    if span.first == span.last:
        when = tr("on {day}", day=span.last)
    elif span.first == ALWAYS.first:
        when = tr("up to {day}", day=span.last)
    else:
        when = tr("from {first} to {last}", first=span.first, last=span.last)
    if gap.restored:
        return tr(
            "A backup was restored. What happened after it was made, {when}, is in no figure.",
            when=when,
        )
    if gap.inherited:
        text = phrase("The meters were already short of some records before the recovery of {day}.")
        return tr(text, day=span.last)
    if line.record.kind == "opening":
        lost = phrase("Records {when} are missing: a recovery left them in the archive.")
    elif gap.records == 1:
        lost = phrase("Record {last:,}, {when}, is missing.")
    else:
        lost = phrase("Records {first:,} to {last:,}, {when}, are missing.")
    counted = _COUNTED[gap.totals is not None, gap.metered]
    return f"{tr(lost, first=line.first, last=line.seq, when=when)} {tr(counted)}"


def worded(found: list[DatedGap]) -> list[str]:
    notes = [words(each) for each in found[:MOST_NOTES]]
    if more := found[MOST_NOTES:]:
        notes.append(tr("There are {n:,} more gaps. The event log lists them.", n=len(more)))
    return notes


def _undated(reader: Reader) -> list[str]:
    state, dated, notes = reader.state(), days.totals(reader.days()), []
    for currency, books in state.books_by_currency.items():
        meters = books.lifetime.since(dated.get(currency, Totals())).meters
        taken, wagered = meters.get("money_in", 0), meters.get("wagered", 0)
        amounts = {"taken": taken, "paid": taken - reports.takings(meters), "wagered": wagered}
        if any(amounts.values()):
            text = phrase(
                "In all, the lifetime meters count {taken} in, {paid} out and {wagered} "
                "wagered beyond what the days do."
            )
            written = {name: state.money(n, currency) for name, n in amounts.items()}
            notes.append(tr(text, **written))
    return notes
