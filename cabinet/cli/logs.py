"""`cabinet timeline`, `history`, `bonuses`, `events` and `periods`."""

import sys
from argparse import ArgumentParser, Namespace

from cabinet.cli import dates, options, output, printing, progress_bar, source
from cabinet.cli.streams import say
from cabinet.operator import gap_notes, long_reports, report_tables
from cabinet.operator.timeline import report
from cabinet.operator.timeline.reading import Timeline
from cabinet.translation import tr

TABLE_ROWS = 100


def add_arguments(parser: ArgumentParser) -> None:
    dates.add_arguments(parser, times=True)
    last = tr("only the newest N (a table shows {n} unless told; JSON and CSV, all)", n=TABLE_ROWS)
    parser.add_argument("--last", type=options.whole_number(1, 1_000_000), metavar="N", help=last)
    output.add_bom(parser)


def run(args: Namespace) -> None:
    span, capped = dates.span(args), args.format == "table" and args.last is None
    last = TABLE_ROWS + 1 if capped else args.last
    with source.opened(args) as (reader, whose, _), progress_bar.beside(args.format):
        notes = gap_notes.for_days(reader, span)
        if args.command == "timeline":
            timeline = Timeline(reader)
            found = report_tables.timeline(timeline, args.format, span, last)
            notes += report.notes(timeline, span, reader.state())
        else:
            found = report_tables.log(args.command, reader, args.format, span, last)
        if capped:
            newest = list(found.rows)
            if len(newest) > TABLE_ROWS:
                say(tr("The newest {n}. For more, use --last N or --format csv.", n=TABLE_ROWS))
            found = found._replace(rows=newest[-TABLE_ROWS:])
        output.print_bom(args)
        if args.format == "csv" and last is None and args.command in long_reports.NAMES:
            long_reports.write(sys.stdout, args.command, reader, span, whose)
        else:
            printing.print_amounts(args.format, found, whose, reader.state().notation)
    output.print_notes(notes)
