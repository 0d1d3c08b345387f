"""`cabinet periods`"""

from argparse import Namespace

from cabinet.cli import logs
from cabinet.operator import reports

add_arguments = logs.add_arguments


def run(args: Namespace) -> int:
    meters = reports.BRIEF if args.format == "table" else reports.TOTALS
    columns = ("period", "time", *meters, "currency")
    return logs.print_log(args, "periods", columns, reports.periods)
