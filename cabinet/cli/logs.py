"""What `history`, `bonuses`, `events`, `periods` and `days` share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence

from cabinet.cli import dates, options, report
from cabinet.journal.lines import Line
from cabinet.journal.reader import reading
from cabinet.machine.books import COUNTERS
from cabinet.operator import gap_notes, reports

TABLE_ROWS = 100
AMOUNTS = (
    *("stake", "win", "bonus", "credit_before", "credit_after", "ante", "amount"),
    *(name for name in reports.TOTALS if name not in COUNTERS),
)


def add_arguments(parser: ArgumentParser) -> None:
    dates.add_arguments(parser)
    parser.add_argument(
        "--last",
        type=options.whole_number(1, 1_000_000),
        metavar="N",
        help=f"only the newest N (a table shows {TABLE_ROWS} unless told; JSON and CSV, all)",
    )
    parser.add_argument(
        "--bom", action="store_true", help="mark a CSV as UTF-8, which Excel needs for signs like €"
    )


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        options.say(f"Note: {note}")


def print_amounts(form: str, columns: Sequence[str], rows: Iterable[report.Row]) -> None:
    """A table has the currency in each amount, so it needs no column for it."""
    shown = [name for name in columns if form != "table" or name != "currency"]
    report.print_rows(form, shown, rows, amounts=AMOUNTS)


def print_log(
    args: Namespace,
    log: str,
    columns: Sequence[str],
    rows: Callable[[Iterable[Line]], Iterable[report.Row]],
) -> int:
    span = dates.span(args)
    with reading(options.report_folder(args)) as reader:
        lines: Iterable[Line]
        if args.format == "table" and args.last is None:
            lines = list(reader.log(log, TABLE_ROWS + 1, span))
            if len(lines) > TABLE_ROWS:
                options.say(f"The newest {TABLE_ROWS}. For more, use --last N or --format csv.")
            lines = lines[-TABLE_ROWS:]
        else:
            lines = reader.log(log, args.last, span)
        notes = gap_notes.for_days(reader, span)
        if args.bom and args.format == "csv":
            print("\ufeff", end="")
        print_amounts(args.format, columns, rows(lines))
    warn(notes)
    return 0
