"""A statement's lines, the same in the menu, in a table and on paper."""

from typing import Literal, NamedTuple

from cabinet.notation import Notation, dates
from cabinet.operator.statement.figures import Part, Statement
from cabinet.translation import tr


class Line(NamedTuple):
    label: str
    value: str
    stress: Literal["", "total", "share", "short"] = ""


def span(statement: Statement, notation: Notation) -> list[Line]:
    start, locale = statement.start, notation.locale
    return [
        Line(tr("Opened"), dates.year_to_minute(start, locale) if start else tr("Not on record")),
        Line(tr("Closed"), dates.year_to_minute(statement.end, locale)),
    ]


def takings(part: Part, notation: Notation) -> list[Line]:
    money = notation.format(part.currency).written
    by_hopper = part.money_out + part.overpaid
    return [
        Line(tr("Money in"), money(part.money_in)),
        *([Line(tr("Paid by the hopper"), money(by_hopper))] if by_hopper else []),
        Line(tr("Paid by hand"), money(part.hand_paid)),
        Line(tr("Takings"), money(part.takings), "total"),
    ]


def count(part: Part, notation: Notation) -> list[Line]:
    money = notation.format(part.currency).written
    lines = [Line(tr("Hopper refills"), money(part.refilled))] if part.refilled else []
    if part.counted is None or part.over_or_short is None:
        return [*lines, Line(tr("Cash counted"), tr("Not counted"))]
    lines.append(Line(tr("Cash counted"), money(part.counted)))
    if part.over_or_short > 0:
        return [*lines, Line(tr("Surplus"), money(part.over_or_short))]
    return [
        *lines,
        Line(tr("Shortage"), money(part.shortage or 0), "short" if part.shortage else ""),
    ]


def shares(part: Part, percent: float | None, notation: Notation) -> list[Line]:
    money = notation.format(part.currency).written
    if part.venue_share is None or part.operator_share is None:
        return [Line(tr("Venue's share"), tr("Not on record"))]
    return [
        Line(tr("Venue's share, {percent:g}%", percent=percent), money(part.venue_share), "share"),
        Line(tr("Operator's share"), money(part.operator_share)),
    ]


def sections(statement: Statement, part: Part, notation: Notation) -> list[list[Line]]:
    percent = statement.venue_share_percent
    return [takings(part, notation), shares(part, percent, notation), count(part, notation)]


def terms(statement: Statement) -> list[str]:
    """Why the shares are what they are, where that is not plain."""
    found = []
    if statement.venue_share_percent:
        if any(part.takings < 0 for part in statement.parts):
            found.append(tr("More was paid out than came in. The operator bears the loss."))
        if any(part.shortage for part in statement.parts):
            found.append(tr("A shortage does not lessen the venue's share."))
    return found
