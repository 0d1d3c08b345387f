"""--from and --to."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date, datetime

from cabinet.cli import output
from cabinet.errors import Refusal
from cabinet.journal.days import ALWAYS, DateRange
from cabinet.translation import tr
from cabinet.user_text import QUOTED


def add_arguments(parser: ArgumentParser) -> None:
    output.add_format(parser)
    first = tr("the first day to include, by the cabinet's calendar, such as 2027-01-31")
    last = tr("the last day to include, by the cabinet's calendar, such as 2027-01-31")
    parser.add_argument("--from", dest="first_day", type=_day, metavar="DATE", help=first)
    parser.add_argument("--to", dest="last_day", type=_day, metavar="DATE", help=last)


def span(args: Namespace) -> DateRange:
    first, last = args.first_day or ALWAYS.first, args.last_day or ALWAYS.last
    if first > last:
        raise Refusal("--from {first} is after --to {last}. Swap them.", first=first, last=last)
    return DateRange(first, last)


def _day(word: str) -> date:
    try:
        return datetime.strptime(word.strip().replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        message = tr('"{word}" should be a date such as 2027-01-31', word=word[:QUOTED])
        raise ArgumentTypeError(message) from None
