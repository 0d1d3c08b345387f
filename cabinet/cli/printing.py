"""Printing a report from the journal, with the serial and the release."""

from datetime import date, datetime
from functools import partial

from cabinet.cli import output
from cabinet.journal.identity import Identity
from cabinet.model import Document
from cabinet.notation import Notation, dates
from cabinet.operator import reports
from cabinet.operator.report_tables import ReportTable


def print_signed(
    form: str,
    table: ReportTable,
    whose: Identity,
    formats: output.Formats | None = None,
    of_rows: output.Formats | None = None,
) -> None:
    if form == "table":
        output.print_rows(form, *table, formats, of_rows)
        print(whose.signature)  # Last, so that the heads are still the first line.
    else:
        output.print_rows(form, *table.signed(whose))


def print_amounts(form: str, table: ReportTable, whose: Identity, notation: Notation) -> None:
    """A table has its amounts and dates as they are written where the cabinet stands."""

    def amount(column: str, row: Document) -> str:
        return "" if row[column] is None else notation.money(row[column], row["currency"])

    amounts = {column: partial(amount, column) for column in reports.AMOUNTS}
    print_signed(form, table, whose, local_dates(notation), amounts)


def local_dates(notation: Notation) -> output.Formats:
    def time(written: str) -> str:
        return dates.year_to_second(datetime.fromisoformat(written), notation.locale)

    def day(written: str) -> str:
        return dates.day(date.fromisoformat(written), notation.locale)

    return {"time": time, "day": day} if notation.locale else {}
