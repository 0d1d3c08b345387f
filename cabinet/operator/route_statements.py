"""The closed periods that a route's round made, each with its count and its shares."""

from collections.abc import Iterator, Sequence

from cabinet.journal.days import ALWAYS, DateRange
from cabinet.journal.reader import Reader
from cabinet.operator.statement import figures
from cabinet.operator.statement.figures import Part, Statement
from cabinet.translation import tr

AMOUNTS = tuple(name for name in Part.__struct_fields__ if name != "currency")


def chosen(reader: Reader, span: DateRange) -> list[Statement]:
    """Those that were closed in those days, or with no days, the last."""
    every = list(figures.every(reader))
    if span == ALWAYS:
        return every[-1:]
    return [each for each in every if span.first <= each.end.date() <= span.last]


def notes(statements: Sequence[Statement]) -> Iterator[str]:
    """Whatever the totals lack."""
    if not statements:
        yield tr("It has no closed period to add.")
    for each in statements:
        lacks = list(each.notes)
        if all(part.counted is None for part in each.parts):
            lacks.append(tr("Its box was not counted."))
        if each.venue_share_percent is None:
            lacks.append(tr("Its shares are not on record, and are in no total."))
        if lacks:
            yield tr("Period {number}: {notes}", number=each.period, notes=" ".join(lacks))
