from argparse import ArgumentParser, Namespace

from cabinet.cli import dates, options, output, printing
from cabinet.journal import identity
from cabinet.journal.opening import reading
from cabinet.operator import gap_notes, report_tables


def add_arguments(parser: ArgumentParser) -> None:
    dates.add_arguments(parser)
    output.add_bom(parser)


def run(args: Namespace) -> None:
    span, folder = dates.span(args), options.report_folder(args)
    with reading(folder) as reader:
        found, notes = (
            report_tables.by_day(reader, args.format, span),
            gap_notes.for_days(reader, span),
        )
        whose, notation = identity.of(folder, reader), reader.state().notation
    output.print_bom(args)
    printing.print_amounts(args.format, found, whose, notation)
    output.print_notes(notes)
