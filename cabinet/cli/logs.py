"""What `history`, `bonuses` and `events` share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cabinet.cli import options, report
from cabinet.journal.reader import reading
from cabinet.journal.schema import Line
from cabinet.model import money

TABLE_ROWS = 100
_AMOUNTS = ("stake", "win", "bonus", "credit_before", "credit_after", "ante", "amount")


def add_arguments(parser: ArgumentParser) -> None:
    report.add_format(parser)
    parser.add_argument(
        "--last",
        type=options.whole_number(1, 1_000_000),
        metavar="N",
        help=f"only the newest N (a table shows {TABLE_ROWS} unless told; JSON and CSV, all)",
    )


def print_log(
    args: Namespace,
    log: str,
    columns: Sequence[str],
    rows: Callable[[Iterable[Line]], Iterable[report.Row]],
) -> int:
    with reading(options.report_folder(args)) as reader:
        lines: Iterable[Line]
        if args.format == "table" and args.last is None:
            lines = list(reader.log(log, TABLE_ROWS + 1))
            if len(lines) > TABLE_ROWS:
                options.say(f"The newest {TABLE_ROWS}. For more, use --last N or --format csv.")
            lines = lines[-TABLE_ROWS:]
        else:
            lines = reader.log(log, args.last)
        formats = dict.fromkeys(_AMOUNTS, partial(money, currency=reader.state().currency))
        report.print_rows(args.format, columns, rows(lines), formats)
    return 0
