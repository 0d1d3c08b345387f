"""`cabinet route`: several cabinets' backups, added up."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cabinet import __version__
from cabinet.cli import dates, output
from cabinet.errors import Refusal, legible
from cabinet.journal import days, identity
from cabinet.journal.days import ALWAYS, DateRange
from cabinet.journal.identity import Identity
from cabinet.machine.books import Totals
from cabinet.model import Document
from cabinet.notation import Notation
from cabinet.operator import gap_notes, reports, route, route_statements
from cabinet.operator.route import Cabinet
from cabinet.operator.statement import rows as statement_rows
from cabinet.translation import phrase, tr

_WHOSE = ("serial", "name", "release", "until", "file")


class _Report(NamedTuple):
    read: Callable[[Cabinet, DateRange], tuple[list[Document], list[str]]]  # Its rows and notes.
    row: str  # What CSV calls one, and JSON calls several.
    details: tuple[str, ...]  # CSV's columns, besides whose it is and the sums.
    summed: tuple[str, ...]
    table: tuple[str, ...]


def add_arguments(parser: ArgumentParser) -> None:
    purpose = tr("a backup, or a folder to search for them, such as a USB stick")
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE|FOLDER", help=purpose)
    closed = tr(
        "add up statements, with their shares: each cabinet's last, or those closed in those days"
    )
    parser.add_argument("--statements", action="store_true", help=closed)
    dates.add_arguments(parser, times=False)
    output.add_bom(parser)


def run(args: Namespace) -> None:
    span, report = dates.span(args), _STATEMENTS if args.statements else _METERS
    with route.opened(route.backups_in(args.paths)) as (cabinets, unreadable):
        _require_one_backend(cabinets)
        rows: list[Document] = []
        notes = list(_doubts(cabinets))
        for cabinet in cabinets:
            found, lacking = report.read(cabinet, span)
            rows += (_labelled(row, cabinet) for row in found)
            notes += _notes(cabinet, span, lacking)
    totals = list(_totals(rows, report.summed, complete=not unreadable))
    left_out = [{"file": legible(str(path)), "problem": why} for path, why in unreadable]
    if args.format == "json":
        whole = {f"{report.row}s": rows, "totals": totals, "unreadable": left_out, "notes": notes}
        output.print_json({**whole, "release": __version__})
    elif args.format == "csv":
        output.print_bom(args)
        kinds = {report.row: rows, "unreadable": left_out, "total": totals}
        heads = (
            "row",
            *_WHOSE,
            *report.details,
            *report.summed,
            "currency",
            "decimals",
            "complete",
        )
        every = (dict.fromkeys(heads) | r | {"row": k} for k, some in kinds.items() for r in some)
        output.print_rows("csv", heads, every)
    else:
        _print_table(report, rows, totals)
    output.print_notes([*notes, *(each.problem for each in unreadable)])
    if unreadable:
        message = phrase("The totals leave out what could not be read: {files}")
        raise Refusal(message, files=", ".join(each["file"] for each in left_out))


def _require_one_backend(cabinets: Sequence[Cabinet]) -> None:
    by_backend = {each.backup.backend: each.path for each in cabinets}
    if "sim" in by_backend and "pi" in by_backend:
        raise Refusal(
            "{path} is the simulator's, whose coins are never added to real ones. Leave it out.",
            path=legible(str(by_backend["sim"])),
        )


def _meters(cabinet: Cabinet, span: DateRange) -> tuple[list[Document], list[str]]:
    """A row for each currency."""
    reader, state = cabinet.reader, cabinet.reader.state()
    if span == ALWAYS:
        found = {currency: books.lifetime for currency, books in state.books_by_currency.items()}
        complete = all(each.gap.metered for each in reader.gaps())
        notes = gap_notes.for_meters(reader)
    else:
        moved = {c: each for c, each in days.totals(reader.days(span)).items() if each.meters}
        found = moved or {state.currency: Totals()}
        complete = all(each.gap.totals is not None for each in reader.gaps(span))
        notes = gap_notes.for_days(reader, span)
    rows: list[Document] = []
    for currency, totals in found.items():
        meters = reports.totals(totals.meters)
        figures = {name: meters[name] for name in reports.TOTALS}
        rows.append({**figures, "currency": currency, "complete": complete})
    return rows, notes


def _statements(cabinet: Cabinet, span: DateRange) -> tuple[list[Document], list[str]]:
    found = route_statements.chosen(cabinet.reader, span)
    rows = statement_rows.table(found, identity.machine_name(cabinet.reader)).rows
    return list(rows), list(route_statements.notes(found))


_METERS = _Report(
    _meters,
    row="cabinet",
    details=(),
    summed=reports.TOTALS,
    table=(
        *("release", "until", "money_in", "money_out", "hand_paid", "takings", "collected"),
        *("over_or_short", "games_played"),
    ),
)
_STATEMENTS = _Report(
    _statements,
    row="statement",
    details=("period", "start", "end", "may_be_paid", "venue_share_percent"),
    summed=route_statements.AMOUNTS,
    table=("period", "end", "takings", "counted", "shortage", "venue_share", "operator_share"),
)


def _labelled(row: Document, cabinet: Cabinet) -> Document:
    reader, origin, last = cabinet.reader, cabinet.backup.origin, route.last_line(cabinet.reader)
    return {
        "serial": origin.serial,
        "name": identity.machine_name(reader),
        "release": origin.release,
        "until": last.time.isoformat(timespec="seconds") if last else None,
        "file": legible(str(cabinet.path)),
        **row,
        "decimals": reader.state().notation.format(row["currency"]).decimals,
    }


def _totals(rows: Sequence[Document], summed: Sequence[str], complete: bool) -> Iterator[Document]:
    """One sign with two numbers of decimals is two currencies."""
    for currency, decimals in dict.fromkeys((row["currency"], row["decimals"]) for row in rows):
        alike = [row for row in rows if (row["currency"], row["decimals"]) == (currency, decimals)]
        yield {
            **{name: sum(row[name] or 0 for row in alike) for name in summed},
            "currency": currency,
            "decimals": decimals,
            "complete": complete and all(row["complete"] for row in alike),
        }


def _doubts(cabinets: Sequence[Cabinet]) -> Iterator[str]:
    """Wherever two that are counted might be one."""
    for cabinet in cabinets:
        began_again = route.last_line(cabinet.reader) and cabinet.reader.line(1).gap
        if began_again and any(not c.backup.origin.serial for c in cabinets if c is not cabinet):
            yield tr(
                "{file} has lost its first records, so a backup of that cabinet with no serial "
                "would be counted as another. Check that none is.",
                file=legible(str(cabinet.path)),
            )
    for serial, count in Counter(each.backup.origin.serial for each in cabinets).items():
        if serial and count > 1:
            files = (legible(str(c.path)) for c in cabinets if c.backup.origin.serial == serial)
            yield tr(
                "{count} cabinets have the serial {serial}, but different records, so each is "
                "counted: {files}. Give each its own machine.serial.",
                count=count,
                serial=serial,
                files=", ".join(files),
            )


def _notes(cabinet: Cabinet, span: DateRange, lacking: Sequence[str]) -> Iterator[str]:
    notes, last = [*cabinet.notes, *lacking], route.last_line(cabinet.reader)
    asked = span.first if span.last == ALWAYS.last else span.last
    if last and last.time.date() < asked:
        notes.append(tr("Its records end on {day}.", day=last.time.date()))
    whose = cabinet.backup.origin.serial or legible(str(cabinet.path))
    return (f"{whose}: {note}" for note in notes)


def _print_table(report: _Report, rows: Sequence[Document], totals: Sequence[Document]) -> None:
    def amount(column: str, row: Document) -> str:
        notation = Notation(decimals={row["currency"]: row["decimals"]})
        return "-" if row[column] is None else notation.money(row[column], row["currency"])

    def serial(row: Document) -> str:
        name = Identity(row["serial"]).named
        return name if row["complete"] else tr("{name} (incomplete)", name=name)

    def minute(time: str) -> str:
        return time[:16].replace("T", " ")

    heads = ("serial", "name", *report.table)
    summed = (dict.fromkeys(heads) | each | {"serial": tr("Total")} for each in totals)
    formats: output.Formats = {"until": minute, "end": minute, "games_played": "{:,}".format}
    amounts = {name: partial(amount, name) for name in report.summed if name not in formats}
    output.print_rows("table", heads, [*rows, *summed], formats, {"serial": serial, **amounts})
    print(tr("Added up by release {release}", release=__version__))
