"""`cabinet doctor`"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from msgspec.structs import asdict

from cabinet import places
from cabinet.builder.doctor import examine
from cabinet.cli import options, report
from cabinet.errors import legible
from cabinet.journal.folder import Folder

COLUMNS = ("check", "status", "detail", "remedy")


def add_arguments(parser: ArgumentParser) -> None:
    report.add_format(parser)
    parser.set_defaults(backend="pi")


def run(args: Namespace) -> int:
    folder = Folder(args.data or places.data("pi"))
    rows = []
    for check, finding in examine(options.settings_path(args).resolve(), folder):
        rows.append({"check": check, **{k: legible(v) for k, v in asdict(finding).items()}})
        if args.format == "table":  # Line by line, since timing the display takes half a minute.
            print(f"{finding.status:8} {check:12} {finding.detail}", flush=True)
            if finding.remedy:
                print(f"{'':21} -> {finding.remedy}")
    if args.format != "table":
        report.print_rows(args.format, COLUMNS, rows)
    counts = Counter(row["status"] for row in rows)
    options.say(", ".join(f"{status}: {count}" for status, count in sorted(counts.items())))
    return 1 if counts["failed"] else 0
