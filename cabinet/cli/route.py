"""`cabinet route`: several cabinets' backups, added up."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from cabinet import __version__
from cabinet.cli import dates, output
from cabinet.errors import Refusal, legible
from cabinet.journal import days, identity
from cabinet.journal.days import ALWAYS, DateRange
from cabinet.journal.identity import Identity
from cabinet.machine.books import Totals
from cabinet.model import Document
from cabinet.notation import Notation
from cabinet.operator import gap_notes, reports, route
from cabinet.operator.route import Cabinet
from cabinet.translation import phrase, tr

_METERS = ("money_in", "money_out", "hand_paid", "takings", "collected", "over_or_short")
_TABLE = ("serial", "name", "release", "until", *_METERS, "games_played")
_WHOSE = ("serial", "name", "release", "until", "file")
_CSV = ("row", *_WHOSE, *reports.TOTALS, "currency", "decimals", "complete")


def add_arguments(parser: ArgumentParser) -> None:
    purpose = tr("a backup, or a folder to search for them, such as a USB stick")
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE|FOLDER", help=purpose)
    dates.add_arguments(parser, times=False)
    output.add_bom(parser)


def run(args: Namespace) -> None:
    span = dates.span(args)
    with route.opened(route.backups_in(args.paths)) as (cabinets, unreadable):
        _require_one_backend(cabinets)
        rows = [row for cabinet in cabinets for row in _rows(cabinet, span)]
        notes = [*_doubts(cabinets), *(n for c in cabinets for n in _notes(c, span))]
    totals = list(_totals(rows, complete=not unreadable))
    left_out = [{"file": legible(str(path)), "problem": why} for path, why in unreadable]
    if args.format == "json":
        whole = {"cabinets": rows, "totals": totals, "unreadable": left_out, "notes": notes}
        output.print_json({**whole, "release": __version__})
    elif args.format == "csv":
        output.print_bom(args)
        kinds = {"cabinet": rows, "unreadable": left_out, "total": totals}
        every = (dict.fromkeys(_CSV) | r | {"row": k} for k, some in kinds.items() for r in some)
        output.print_rows("csv", _CSV, every)
    else:
        _print_table(rows, totals)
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


def _gap_notes(cabinet: Cabinet, span: DateRange) -> list[str]:
    reader = cabinet.reader
    return gap_notes.for_meters(reader) if span == ALWAYS else gap_notes.for_days(reader, span)


def _rows(cabinet: Cabinet, span: DateRange) -> Iterator[Document]:
    """One for each currency."""
    reader, origin = cabinet.reader, cabinet.backup.origin
    state, last = reader.state(), route.last_line(reader)
    if span == ALWAYS:
        found = {currency: books.lifetime for currency, books in state.books_by_currency.items()}
        complete = all(each.gap.metered for each in reader.gaps())
    else:
        moved = {c: each for c, each in days.totals(reader.days(span)).items() if each.meters}
        found = moved or {state.currency: Totals()}
        complete = all(each.gap.totals is not None for each in reader.gaps(span))
    for currency, totals in found.items():
        meters = reports.totals(totals.meters)
        yield {
            "serial": origin.serial,
            "name": identity.machine_name(reader),
            "release": origin.release,
            "until": last.time.isoformat(timespec="seconds") if last else None,
            "file": legible(str(cabinet.path)),
            **{name: meters[name] for name in reports.TOTALS},
            "currency": currency,
            "decimals": state.notation.format(currency).decimals,
            "complete": complete,
        }


def _totals(rows: Sequence[Document], complete: bool) -> Iterator[Document]:
    """One sign with two numbers of decimals is two currencies."""
    for currency, decimals in dict.fromkeys((row["currency"], row["decimals"]) for row in rows):
        alike = [row for row in rows if (row["currency"], row["decimals"]) == (currency, decimals)]
        yield {
            **{name: sum(row[name] for row in alike) for name in reports.TOTALS},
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


def _notes(cabinet: Cabinet, span: DateRange) -> Iterator[str]:
    notes, last = [*cabinet.notes, *_gap_notes(cabinet, span)], route.last_line(cabinet.reader)
    asked = span.first if span.last == ALWAYS.last else span.last
    if last and last.time.date() < asked:
        notes.append(tr("Its records end on {day}.", day=last.time.date()))
    whose = cabinet.backup.origin.serial or legible(str(cabinet.path))
    return (f"{whose}: {note}" for note in notes)


def _print_table(rows: Sequence[Document], totals: Sequence[Document]) -> None:
    def amount(column: str, row: Document) -> str:
        notation = Notation(decimals={row["currency"]: row["decimals"]})
        return notation.money(row[column], row["currency"])

    def serial(row: Document) -> str:
        name = Identity(row["serial"]).named
        return name if row["complete"] else tr("{name} (incomplete)", name=name)

    summed = (dict.fromkeys(_WHOSE) | each | {"serial": tr("Total")} for each in totals)
    formats: output.Formats = {
        "until": lambda time: time[:16].replace("T", " "),
        "games_played": "{:,}".format,
    }
    amounts: output.Formats = {name: partial(amount, name) for name in _METERS}
    output.print_rows("table", _TABLE, [*rows, *summed], formats, {"serial": serial, **amounts})
    print(tr("Added up by release {release}", release=__version__))
