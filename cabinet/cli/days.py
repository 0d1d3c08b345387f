from argparse import ArgumentParser, Namespace

from cabinet.cli import dates, output, printing, source
from cabinet.operator import gap_notes, report_tables


def add_arguments(parser: ArgumentParser) -> None:
    dates.add_arguments(parser)
    output.add_bom(parser)


def run(args: Namespace) -> None:
    span = dates.span(args)
    with source.opened(args) as (reader, whose, _):
        found, notes = (
            report_tables.by_day(reader, args.format, span),
            gap_notes.for_days(reader, span),
        )
        notation = reader.state().notation
    output.print_bom(args)
    printing.print_amounts(args.format, found, whose, notation)
    output.print_notes(notes)
