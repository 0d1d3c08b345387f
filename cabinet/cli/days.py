"""`cabinet days`"""

from argparse import Namespace

from cabinet.cli import dates, logs, options, report
from cabinet.journal import days
from cabinet.journal.reader import reading
from cabinet.operator import reports

add_arguments = dates.add_arguments


def run(args: Namespace) -> int:
    span = dates.span(args)
    with reading(options.report_folder(args)) as reader:
        found, currency = days.each(reader.db, span), reader.state().currency
    rows = ({"day": str(day), **reports.totals(meters)} for day, meters in found.items())
    columns = ("day", *(reports.BRIEF if args.format == "table" else reports.TOTALS))
    report.print_rows(args.format, columns, rows, logs.amounts(currency))
    return 0
