from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, redirect_stdout
from datetime import datetime
from pathlib import Path

from msgspec.structs import asdict

from cabinet.cli import options, output, printing
from cabinet.journal import identity
from cabinet.journal.identity import Identity
from cabinet.journal.opening import reading
from cabinet.name_characters import letters_wide
from cabinet.notation import Notation
from cabinet.operator.report_tables import ReportTable
from cabinet.operator.statement import figures, page, words
from cabinet.operator.statement.figures import Statement
from cabinet.translation import tr


def add_arguments(parser: ArgumentParser) -> None:
    which, number = tr("by default, the last that was closed"), options.whole_number(1, 1_000_000)
    parser.add_argument("--period", type=number, metavar="N", help=which)
    purpose = tr("write here, not to stdout: a page to print, unless --format says otherwise")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help=purpose)
    parser.add_argument("--format", type=str.lower, choices=(*output.FORMS, "html"))
    output.add_bom(parser)


def run(args: Namespace) -> None:
    folder, form = options.report_folder(args), args.format or ("html" if args.output else "table")
    with reading(folder) as reader:
        statement, notation = figures.of(reader, args.period), reader.state().notation
        whose, name = identity.of(folder, reader), identity.machine_name(reader)
    with ExitStack() as stack:
        if args.output:
            file = stack.enter_context(args.output.open("w", encoding="utf-8"))
            stack.enter_context(redirect_stdout(file))
        if form == "html":
            print(page.render(statement, name, whose, notation), end="")
        elif form == "table":
            _print_table(statement, name, whose, notation)
        else:
            output.print_bom(args)
            _print_figures(form, statement, name, whose)
    if form != "table":
        output.print_notes(statement.notes)


def _print_figures(form: str, statement: Statement, name: str, whose: Identity) -> None:
    def written(time: datetime | None) -> str | None:
        return time.isoformat(timespec="seconds") if time else None

    period = {
        "period": statement.period,
        "name": name,
        "start": written(statement.start),
        "end": written(statement.end),
        "complete": not statement.notes,
        "venue_share_percent": statement.venue_share_percent,
    }
    present, *earlier = parts = [asdict(part) for part in statement.parts]
    if form == "json":
        output.print_json({**period, **present, "earlier_currencies": earlier, **asdict(whose)})
    else:
        rows = ReportTable((*period, *present), [period | part for part in parts])
        printing.print_signed(form, rows, whose)


def _print_table(statement: Statement, name: str, whose: Identity, notation: Notation) -> None:
    sections = [words.span(statement, notation)]
    for part in statement.parts:
        sections += words.sections(statement, part, notation)
    width = 4 + max(letters_wide(line.label + line.value) for each in sections for line in each)
    print(f"{name}: " + tr("Statement for period {number}", number=statement.period))
    for lines in sections:
        print()
        for label, value, _ in lines:
            print(label + " " * (width - letters_wide(label + value)) + value)
    print("", *statement.notes, *words.terms(statement), whose.signature, sep="\n")
