"""Each report as columns and rows, which the commands print and the USB stick is given."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import asdict

from cabinet import progress
from cabinet.journal import days
from cabinet.journal.days import ALWAYS, DateRange
from cabinet.journal.identity import Identity
from cabinet.journal.lines import JournalLine
from cabinet.journal.reader import NEWEST, Reader
from cabinet.journal.stretches import Stretch
from cabinet.machine.state import State
from cabinet.model import Document
from cabinet.operator import reports
from cabinet.operator.timeline import report
from cabinet.operator.timeline.entries import Entry
from cabinet.operator.timeline.reading import Timeline
from cabinet.translation import phrase

LOGS = ("periods", "history", "bonuses", "events")
READING = phrase("Reading the records")
_ALL = Stretch(1, NEWEST)


class ReportTable(NamedTuple):
    """JSON has all of each row. CSV and tables have the columns."""

    columns: Sequence[str]
    rows: Iterable[Document]

    def signed(self, identity: Identity) -> "ReportTable":
        """Every row says whose it is, so that rows from many cabinets can be put together."""
        whose = asdict(identity)
        return ReportTable((*self.columns, *whose), (row | whose for row in self.rows))


def log(
    name: str,
    reader: Reader,
    form: str,
    span: DateRange = ALWAYS,
    last: int | None = None,
    within: Stretch = _ALL,
) -> ReportTable:
    """One of LOGS, oldest first; or just its `last` so many entries."""
    state, stored = reader.state(), "games" if name == "history" else name
    lines = reader.log(stored, last, span, before=within.last + 1, after=within.first - 1)
    if last is None and within == _ALL:
        lines = with_progress(reader, lines)
    if name == "history":
        rows = reports.history(lines, as_lists=form == "json")
        return _amounts(form, reports.history_columns(state), rows)
    if name == "bonuses":
        return _amounts(form, reports.BONUSES, reports.bonuses(lines))
    if name == "events":
        return _amounts(form, reports.EVENTS, reports.events(lines))
    rows = reports.periods(lines, reports.mode_meters(state))
    return _with_meters(form, ("period", "time"), state, rows)


def timeline(
    source: Timeline,
    form: str,
    span: DateRange = ALWAYS,
    last: int | None = None,
    within: Stretch = _ALL,
) -> ReportTable:
    entries: Iterable[Entry] = source.oldest_first(span, within.first - 1, within.last + 1)
    if last is not None:
        entries = reversed(list(islice(source.newest_first(span), last)))
    elif within == _ALL:
        entries = progress.counted(READING, entries, source.last_seq, attrgetter("line.seq"))
    columns = report.TABLE if form == "table" else report.COLUMNS
    return _amounts(form, columns, map(report.row, entries))


def with_progress(reader: Reader, lines: Iterable[JournalLine]) -> Iterator[JournalLine]:
    return progress.counted(READING, lines, reader.snapshot.head.seq, attrgetter("seq"))


def by_day(reader: Reader, form: str, span: DateRange = ALWAYS) -> ReportTable:
    state = reader.state()
    rows = reports.days(days.each(reader.days(span)), reports.mode_meters(state))
    return _with_meters(form, ("day",), state, rows)


def meters(document: Document) -> ReportTable:
    """What `reports.meters` gives, as a row for each figure."""
    return ReportTable(("scope", "meter", "value", "currency"), _meter_rows(document))


def scopes(meters: Document) -> dict[str, dict[str, int]]:
    whole = {name: value for name, value in meters.items() if isinstance(value, int)}
    if "period" in meters:
        return {"lifetime": whole, "period": meters["period"]}
    return {"total": whole}


def games(meters: Document) -> dict[str, dict[str, int]]:
    variants = {f"variant {name}": each for name, each in meters["variants"].items()}
    found = {**meters["games"], **variants}
    if "free_play" in meters and meters["free_play"]["games_played"]:
        found["free play"] = meters["free_play"]
    return found


def prizes(meters: Document) -> dict[str, dict[str, int]]:
    won, left = meters.get("prizes", {}), meters.get("stock")
    if left is None:
        return {name: {"won": count} for name, count in won.items()}
    return {name: {"won": won.get(name, 0), "left": left.get(name, 0)} for name in left | won}


def _meter_rows(meters: Document) -> Iterator[Document]:
    """An earlier currency's scopes have other names, so a sum over one scope never mixes two."""
    for part in (meters, *meters["earlier_currencies"]):
        currency = part["currency"]
        won = {reports.prize_column(name): each for name, each in prizes(part).items()}
        for scope, figures in (scopes(part) | games(part) | won).items():
            name = scope if part is meters else f"{scope} in {currency}"
            for meter, value in figures.items():
                yield {"scope": name, "meter": meter, "value": value, "currency": currency}


def _with_meters(
    form: str, first: Sequence[str], state: State, rows: Iterable[Document]
) -> ReportTable:
    """Rows of meters, after those `first` columns. Outside JSON, each prize has a column too."""
    won = {} if form == "json" else {reports.prize_column(n): n for n in reports.prize_names(state)}
    columns = *first, *reports.meter_columns(state, table=form == "table"), *won
    widened = (row | {c: row["prizes"].get(n, 0) for c, n in won.items()} for row in rows)
    return _amounts(form, columns, widened)


def _amounts(form: str, columns: Sequence[str], rows: Iterable[Document]) -> ReportTable:
    """A table has the currency in each amount, so it needs no column for it."""
    return ReportTable(columns if form == "table" else (*columns, "currency"), rows)
