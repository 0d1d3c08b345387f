"""Every report as a file, for someone who has a spreadsheet and no shell."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from cabinet.journal import identity
from cabinet.journal.days import ALWAYS
from cabinet.journal.folder import Folder
from cabinet.journal.opening import reading
from cabinet.journal.reader import Reader
from cabinet.operator import gap_notes, long_reports, report_csv, report_tables, reports
from cabinet.operator.report_tables import ReportTable
from cabinet.operator.statement import figures, page, rows
from cabinet.translation import phrase, tr

_UNITS = phrase(
    "Amounts in the CSV files are whole numbers of the currency's smallest unit, such as cents: "
    "{number} means {amount}."
)
_SHARES = phrase("statements.csv has the takings, the count and the shares of each closed period.")
_EXAMPLE_CENTS = 2625


def export(folder: Folder, into: Path) -> list[Path]:
    """Write them into that folder, all as of one moment, and return the files. None is synced.

    It raises a Refusal for damaged records, or an OSError, and then leaves no file half written.
    """
    written: list[Path] = []

    @contextmanager
    def new_file(name: str, encoding: str = "utf-8") -> Iterator[TextIO]:
        path = into / name
        try:
            with path.open("w", encoding=encoding, newline="") as file:
                yield file
        except BaseException:
            with suppress(OSError):
                path.unlink()
            raise
        written.append(path)

    with reading(folder) as reader:
        whose = identity.of(folder, reader)
        # First, so that no report is ever there without its warnings.
        if notes := gap_notes.for_days(reader):
            with new_file("missing-records.txt") as file:
                file.writelines(f"{note}\n" for note in notes)
        with new_file("README.txt") as file:
            amount = reader.state().money(_EXAMPLE_CENTS)
            units = tr(_UNITS, number=str(_EXAMPLE_CENTS), amount=amount)
            file.writelines(f"{line}\n" for line in (whose.signature, units, tr(_SHARES)))
        for name, table in _tables(reader):
            with new_file(f"{name}.csv", "utf-8-sig") as file:  # Excel needs the mark.
                report_csv.write(file, *table.signed(whose))
        for name in long_reports.NAMES:
            with new_file(f"{name}.csv", "utf-8-sig") as file:
                long_reports.write(file, name, reader, ALWAYS, whose)
        name, notation = identity.machine_name(reader), reader.state().notation
        for statement in figures.every(reader):
            with new_file(f"statement-{statement.period:04}.html") as file:
                file.write(page.render(statement, name, whose, notation))
    return written


def _tables(reader: Reader) -> Iterator[tuple[str, ReportTable]]:
    yield "meters", report_tables.meters(reports.meters(reader.state()))
    yield "days", report_tables.by_day(reader, "csv")
    yield "statements", rows.table(figures.every(reader), identity.machine_name(reader))
    for name in report_tables.LOGS:
        if name not in long_reports.NAMES:
            yield name, report_tables.log(name, reader, "csv")
