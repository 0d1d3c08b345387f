"""`cabinet metrics`"""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from cabinet.cli import options
from cabinet.journal.reader import reading
from cabinet.machine.state import Tilt
from cabinet.operator.metrics import Figures


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="the collector's folder, or - for stdout (by default metrics.folder, or else stdout)",
    )


def run(args: Namespace) -> int:
    folder = options.report_folder(args)
    with reading(folder) as reader:
        state = reader.state()
    tilts = state.tilts + (Tilt("journal-damaged", ""),) * folder.damage.exists()
    figures = Figures(state, tilts, folder.backend or "sim", datetime.now())
    target = args.folder
    if target is None and (configured := options.settings(args).metrics.folder):
        target = folder.path / configured
    if target in (None, Path("-")):
        print(figures.text(), end="")
    else:
        options.say(f"Wrote {figures.write(target)}")
    return 0
