"""`cabinet bonuses`"""

from argparse import Namespace

from cabinet.cli import logs
from cabinet.operator import reports

add_arguments = logs.add_arguments


def run(args: Namespace) -> int:
    return logs.print_log(args, "bonuses", reports.BONUSES, reports.bonuses)
