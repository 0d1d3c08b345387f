"""--from and --to."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date, datetime

from cabinet.cli import report
from cabinet.errors import Refusal
from cabinet.journal.days import ALWAYS, Span


def add_arguments(parser: ArgumentParser) -> None:
    report.add_format(parser)
    for flag, end in (("--from", "first"), ("--to", "last")):
        parser.add_argument(
            flag,
            dest=f"{end}_day",
            type=_day,
            default=getattr(ALWAYS, end),
            metavar="DATE",
            help=f"the {end} day to include, by the cabinet's calendar, such as 2027-01-31",
        )


def span(args: Namespace) -> Span:
    if args.first_day > args.last_day:
        raise Refusal(f"--from {args.first_day} is after --to {args.last_day}. Swap them.")
    return Span(args.first_day, args.last_day)


def _day(word: str) -> date:
    try:
        return datetime.strptime(word.strip().replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        raise ArgumentTypeError(f'"{word[:40]}" should be a date such as 2027-01-31') from None
