"""The history and the timeline as CSV. They can have millions of rows, so helpers share them."""

from functools import lru_cache, partial
from io import StringIO
from typing import TextIO

from cabinet.journal import stretches
from cabinet.journal.days import DateRange
from cabinet.journal.identity import Identity
from cabinet.journal.reader import Reader
from cabinet.journal.stretches import Stretch
from cabinet.operator import report_csv, report_tables
from cabinet.operator.report_tables import READING, ReportTable
from cabinet.operator.timeline.reading import Timeline

NAMES = ("timeline", "history")
_timeline = lru_cache(1)(Timeline)  # It adds up every day as it opens.


def write(file: TextIO, name: str, reader: Reader, span: DateRange, whose: Identity) -> None:
    columns = _table(name, reader, span, Stretch(1, 0)).signed(whose).columns
    report_csv.write(file, columns, ())
    work = partial(_text, name, span, whose, tuple(columns))
    try:
        file.writelines(stretches.worked(READING, reader, reader.days(span), work))
    finally:
        _timeline.cache_clear()


def _text(
    name: str,
    span: DateRange,
    whose: Identity,
    columns: tuple[str, ...],
    reader: Reader,
    stretch: Stretch,
) -> str:
    """`columns` are given, as a helper may find a newer state, with other columns."""
    rows = _table(name, reader, span, stretch).signed(whose).rows
    report_csv.write_rows(text := StringIO(), columns, rows)
    return text.getvalue()


def _table(name: str, reader: Reader, span: DateRange, stretch: Stretch) -> ReportTable:
    if name == "timeline":
        return report_tables.timeline(_timeline(reader), "csv", span, within=stretch)
    return report_tables.log(name, reader, "csv", span, within=stretch)
