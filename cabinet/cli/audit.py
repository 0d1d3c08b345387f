from argparse import Namespace

from msgspec.structs import asdict

from cabinet.cli import options, output, printing, source
from cabinet.cli.streams import say
from cabinet.errors import Refusal
from cabinet.journal.audit import check_meters
from cabinet.operator import gap_notes
from cabinet.operator.report_tables import ReportTable
from cabinet.translation import phrase, tr

add_arguments = output.add_format


def run(args: Namespace) -> None:
    with source.opened(args) as (reader, whose, _):
        found, notes = check_meters(reader), gap_notes.for_days(reader)
    rows = [asdict(each) | {"agrees": each.stored == each.rebuilt} for each in found]
    columns = ("meter", "stored", "rebuilt", "agrees")
    printing.print_signed(args.format, ReportTable(columns, rows), whose)
    output.print_notes(notes)
    if wrong := [each.meter for each in found if each.stored != each.rebuilt]:
        message = phrase(
            "The records disagree with: {meters}. Stop the cabinet and run: "
            "cabinet recover --data {folder}"
        )
        raise Refusal(message, meters=", ".join(wrong), folder=options.report_folder(args))
    say(tr("Every meter agrees with the journal."))
