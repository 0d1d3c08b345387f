"""A statement's figures, for JSON and CSV."""

from collections.abc import Iterable
from datetime import datetime

from msgspec.structs import asdict

from cabinet.model import Document
from cabinet.operator.report_tables import ReportTable
from cabinet.operator.statement.figures import Part, Statement

_HEADING = ("period", "name", "start", "end", "complete", "may_be_paid", "venue_share_percent")
COLUMNS = (*_HEADING, *Part.__struct_fields__)


def of(statement: Statement, name: str) -> list[Document]:
    """A row for each currency. `name` is the machine's."""
    heading = {
        "period": statement.period,
        "name": name,
        "start": _written(statement.start),
        "end": _written(statement.end),
        "complete": not statement.notes,
        "may_be_paid": statement.may_be_paid,
        "venue_share_percent": statement.venue_share_percent,
    }
    return [heading | asdict(part) for part in statement.parts]


def table(statements: Iterable[Statement], name: str) -> ReportTable:
    return ReportTable(COLUMNS, (row for each in statements for row in of(each, name)))


def _written(time: datetime | None) -> str | None:
    return time.isoformat(timespec="seconds") if time else None
