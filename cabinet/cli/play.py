"""`cabinet play`"""

import io
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from cabinet import places
from cabinet.cli import options, streams
from cabinet.config.model import Config
from cabinet.journal.folder import Folder
from cabinet.simulator.player import SCREEN_SIZE, Player
from cabinet.simulator.script import MAX_LINE, Script
from cabinet.simulator.simulation import Simulation
from cabinet.text import read_text

MAX_SCRIPT_BYTES = 64 << 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("script", help="a file, or - to read and answer line by line")
    options.add_seed(parser, "deal the same cards each time")
    options.add_size(parser, "of the screen, for touch and screenshot")


def run(args: Namespace) -> int:
    config = options.approved_settings(args)
    if args.script == "-":
        lines, source = streams.input_lines(MAX_LINE), "stdin"
    else:
        lines, source = io.StringIO(read_text(Path(args.script), MAX_SCRIPT_BYTES)), args.script
    with visit(config, args.data, args.seed, args.size or SCREEN_SIZE, args.config) as player:
        Script(player, partial(print, flush=True)).run(lines, source)
    return 0


@contextmanager
def visit(
    config: Config,
    data: Path | None,
    seed: int | None,
    size: tuple[int, int],
    profile: Path | None = None,
) -> Iterator[Player]:
    """A player at a simulated cabinet. With no data folder, nothing is kept."""
    with TemporaryDirectory() as scratch:
        files = places.settings(profile, data)
        if data is None:
            files = files._replace(saved_as=Path(scratch) / "settings.toml")
        folder = Folder(data or Path(scratch))
        sim = Simulation(config, folder, seed, durable=data is not None, files=files)
        player = Player(sim, size)
        try:
            yield player
        finally:
            player.leave()
