"""`cabinet audit`"""

from argparse import Namespace

from cabinet.cli import options, report
from cabinet.errors import Refusal
from cabinet.journal.audit import audit

add_arguments = report.add_format


def run(args: Namespace) -> int:
    folder = options.report_folder(args)
    rows = [
        {
            "meter": f.meter,
            "stored": f.stored,
            "rebuilt": f.rebuilt,
            "agrees": f.stored == f.rebuilt,
        }
        for f in audit(folder)
    ]
    report.print_rows(args.format, ("meter", "stored", "rebuilt", "agrees"), rows)
    if wrong := [str(row["meter"]) for row in rows if not row["agrees"]]:
        raise Refusal(
            f"The records disagree with: {', '.join(wrong)}. Stop the cabinet and run: "
            f"cabinet recover --data {folder.path}"
        )
    options.say("Every meter agrees with the journal.")
    return 0
