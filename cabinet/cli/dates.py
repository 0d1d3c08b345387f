"""--from and --to."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from cabinet.cli import output
from cabinet.errors import Refusal
from cabinet.journal.days import DateRange
from cabinet.translation import phrase, tr
from cabinet.user_text import QUOTED

_DAY = timedelta(days=1)
_FORMS = {
    "%Y-%m-%d": _DAY,
    "%Y-%m-%d %H:%M": timedelta(minutes=1),
    "%Y-%m-%d %H:%M:%S": timedelta(seconds=1),
}


class _Bound(NamedTuple):
    """The day, minute or second that was named. All of it is included."""

    word: str
    start: datetime
    end: datetime


def add_arguments(parser: ArgumentParser, times: bool = False) -> None:
    output.add_format(parser)
    if times:
        first = tr('the first day or time to include, by the cabinet\'s clock: "2027-01-31 21:00"')
        last = tr('the last day or time to include, by the cabinet\'s clock: "2027-01-31 21:30"')
    else:
        first = tr("the first day to include, by the cabinet's calendar, such as 2027-01-31")
        last = tr("the last day to include, by the cabinet's calendar, such as 2027-01-31")
    bound, name = partial(_bound, times), "TIME" if times else "DATE"
    parser.add_argument("--from", dest="since", type=bound, metavar=name, help=first)
    parser.add_argument("--to", dest="until", type=bound, metavar=name, help=last)


def span(args: Namespace) -> DateRange:
    start = args.since.start if args.since else datetime.min
    end = args.until.end if args.until else datetime.max
    if start > end:
        message = phrase("--from {first} is after --to {last}. Swap them.")
        raise Refusal(message, first=args.since.word, last=args.until.word)
    return DateRange(start.date(), end.date(), start.time(), end.time())


def _bound(times: bool, word: str) -> _Bound:
    plain = word.strip().upper().replace("/", "-").replace("T", " ")
    for form, length in _FORMS.items():
        with suppress(ValueError):
            start = datetime.strptime(plain, form)
            if times or length == _DAY:
                return _Bound(word, start, start + (length - timedelta.resolution))
            message = phrase(
                '"{word}" should be a date alone, since these totals are of whole days'
            )
            raise ArgumentTypeError(tr(message, word=word[:QUOTED]))
    message = phrase('"{word}" should be a date such as 2027-01-31')
    if times:
        message = phrase(
            '"{word}" should be a date such as 2027-01-31, or a time such as "2027-01-31 21:00", '
            "as the cabinet's clock showed it and with no zone"
        )
    raise ArgumentTypeError(tr(message, word=word[:QUOTED]))
