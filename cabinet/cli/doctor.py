from argparse import ArgumentParser, Namespace
from collections import Counter

from cabinet import places
from cabinet.building.doctor import examine
from cabinet.cli import options, output
from cabinet.cli.streams import say
from cabinet.errors import Refusal, legible
from cabinet.journal.folder import Folder
from cabinet.translation import tr


def add_arguments(parser: ArgumentParser) -> None:
    output.add_format(parser)
    parser.set_defaults(backend="pi")


def run(args: Namespace) -> None:
    folder = Folder(args.data or places.data("pi"))
    rows = []
    for check, (status, detail, remedy) in examine(options.settings_path(args).resolve(), folder):
        rows.append((check, status, legible(detail), legible(remedy)))
        if args.format == "table":  # Line by line, since timing the display takes half a minute.
            print(f"{tr(status):8} {check:12} {tr(detail)}", flush=True)
            if remedy:
                print(f"{'':21} -> {tr(remedy)}")
    if args.format != "table":
        output.print_tuples(args.format, ("check", "status", "detail", "remedy"), rows)
    counts = Counter(status for _, status, *_ in rows)
    summary = ", ".join(f"{tr(status)}: {count}" for status, count in sorted(counts.items()))
    if counts["failed"]:
        raise Refusal(summary)
    say(summary)
