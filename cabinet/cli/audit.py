from argparse import Namespace

from cabinet.cli import options, output
from cabinet.cli.streams import say
from cabinet.errors import Refusal
from cabinet.journal.audit import check_meters
from cabinet.journal.opening import reading
from cabinet.operator import gap_notes
from cabinet.translation import phrase, tr

add_arguments = output.add_format


def run(args: Namespace) -> None:
    folder = options.report_folder(args)
    with reading(folder) as reader:
        found, notes = check_meters(reader), gap_notes.for_days(reader)
    rows = [(each.meter, each.stored, each.rebuilt, each.stored == each.rebuilt) for each in found]
    output.print_tuples(args.format, ("meter", "stored", "rebuilt", "agrees"), rows)
    output.print_notes(notes)
    if wrong := [meter for meter, *_, agrees in rows if not agrees]:
        message = phrase(
            "The records disagree with: {meters}. Stop the cabinet and run: "
            "cabinet recover --data {folder}"
        )
        raise Refusal(message, meters=", ".join(wrong), folder=folder)
    say(tr("Every meter agrees with the journal."))
