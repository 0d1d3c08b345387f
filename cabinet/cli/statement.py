from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from msgspec.structs import asdict

from cabinet.cli import options, output, printing, source
from cabinet.journal import identity
from cabinet.journal.identity import Identity
from cabinet.name_characters import letters_wide
from cabinet.notation import Notation
from cabinet.operator.statement import figures, page, rows, words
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
    form = args.format or ("html" if args.output else "table")
    with source.opened(args) as (reader, whose, _):
        statement, notation = figures.of(reader, args.period), reader.state().notation
        name = identity.machine_name(reader)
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
    if form == "json":
        earlier = [asdict(part) for part in statement.parts[1:]]
        present = rows.of(statement, name)[0]
        output.print_json({**present, "earlier_currencies": earlier, **asdict(whose)})
    else:
        printing.print_signed(form, rows.table([statement], name), whose)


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
