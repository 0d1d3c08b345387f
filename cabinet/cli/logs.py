"""What `history`, `bonuses`, `events`, `periods` and `days` share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cabinet.cli import dates, options, report
from cabinet.journal.reader import reading
from cabinet.journal.schema import Line
from cabinet.machine.books import COUNTERS
from cabinet.model import money
from cabinet.operator import reports

TABLE_ROWS = 100
_AMOUNTS = (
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


def amounts(currency: str) -> report.Formats:
    return dict.fromkeys(_AMOUNTS, partial(money, currency=currency))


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
        formats = amounts(reader.state().currency)
        if args.bom and args.format == "csv":
            print("\ufeff", end="")
        report.print_rows(args.format, columns, rows(lines), formats)
    return 0
