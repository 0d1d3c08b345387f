from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from cabinet.cli import options, output, source
from cabinet.cli.streams import say
from cabinet.errors import Refusal
from cabinet.journal import identity
from cabinet.journal.folder import Damaged
from cabinet.journal.recorder import DAMAGED
from cabinet.machine.state import State, Tilt
from cabinet.operator import gap_notes
from cabinet.operator.metrics import MetricsFile
from cabinet.translation import tr


def add_arguments(parser: ArgumentParser) -> None:
    text = tr("the collector's folder, or - for stdout (by default metrics.folder, or else stdout)")
    parser.add_argument("folder", nargs="?", type=Path, help=text)


def run(args: Namespace) -> None:
    folder = None if source.is_backup(args) else options.report_folder(args)
    damage = None
    try:
        with source.in_folder(folder) if folder else source.opened(args) as found:
            reader, whose, backend = found
            state, tilts = reader.state(), reader.state().tilts
            output.print_notes(gap_notes.for_meters(reader))
    except Damaged as error:  # The collector must hear of it, and must not keep the old figures.
        assert folder
        damage, state, tilts = error, State(), (Tilt(DAMAGED, ""),)
        whose, backend = identity.given(folder, _configured_serial(args)), folder.backend
    figures = MetricsFile(state, tilts, backend or "sim", datetime.now(), whose)
    target = args.folder
    if target is None and folder and (configured := options.settings(args).metrics.folder):
        target = folder.path / configured
    if target in (None, Path("-")):
        print(figures.text(), end="")
    else:
        say(tr("Wrote {file}", file=figures.write(target)))
    if damage:
        raise damage


def _configured_serial(args: Namespace) -> str:
    """Settings that are unreadable too must not keep the damage from the collector."""
    try:
        return options.settings(args).machine.serial
    except (Refusal, OSError):
        return ""
