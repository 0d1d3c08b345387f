"""`cabinet audit`"""

from argparse import Namespace

from cabinet.cli import logs, options, report
from cabinet.errors import Refusal
from cabinet.journal.audit import findings
from cabinet.journal.reader import reading
from cabinet.operator import gap_notes

add_arguments = report.add_format


def run(args: Namespace) -> int:
    folder = options.report_folder(args)
    with reading(folder) as reader:
        found, notes = findings(reader), gap_notes.for_days(reader)
    rows = [
        {
            "meter": f.meter,
            "stored": f.stored,
            "rebuilt": f.rebuilt,
            "agrees": f.stored == f.rebuilt,
        }
        for f in found
    ]
    report.print_rows(args.format, ("meter", "stored", "rebuilt", "agrees"), rows)
    logs.warn(notes)
    if wrong := [str(row["meter"]) for row in rows if not row["agrees"]]:
        raise Refusal(
            f"The records disagree with: {', '.join(wrong)}. Stop the cabinet and run: "
            f"cabinet recover --data {folder}"
        )
    options.say("Every meter agrees with the journal.")
    return 0
