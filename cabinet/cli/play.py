import io
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from cabinet import places, progress
from cabinet.cli import options, progress_bar, streams
from cabinet.config.model import Config
from cabinet.journal.folder import Folder
from cabinet.operator import appearance
from cabinet.simulator.player import SCREEN_SIZE, Player
from cabinet.simulator.script import MAX_LINE, Script
from cabinet.simulator.simulation import Simulation
from cabinet.translation import phrase, tr
from cabinet.user_text import read_text

MAX_SCRIPT_BYTES = 64 << 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("script", help=tr("a file, or - to read and answer line by line"))
    options.add_seed(parser, tr("deal the same cards each time"))
    options.add_size(parser, tr("the size of the screen, for touch and screenshot"))


def run(args: Namespace) -> None:
    config = options.approved_settings(args)
    if args.script == "-":
        lines, source = streams.input_lines(MAX_LINE), "stdin"
    else:
        text, source = read_text(Path(args.script), MAX_SCRIPT_BYTES), args.script
        lines = progress.counted(phrase("Playing the script"), io.StringIO(text), text.count("\n"))
    with simulated_player(config, args, args.seed, SCREEN_SIZE) as player:
        Script(player, _answer).run(lines, source)


def _answer(line: str) -> None:
    progress_bar.wipe()
    print(line, flush=True)


@contextmanager
def simulated_player(
    config: Config, args: Namespace, seed: int | None, default_size: tuple[int, int]
) -> Iterator[Player]:
    """With no --data, nothing is kept."""
    appearance.use_theme(config, options.settings_path(args))
    with TemporaryDirectory() as scratch:
        files = places.settings(args.config, args.data)
        if args.data is None:
            files = files._replace(saved_as=Path(scratch) / "settings.toml")
        folder = Folder(args.data or Path(scratch))
        sim = Simulation(config, folder, seed, durable=args.data is not None, files=files)
        player = Player(sim, args.size or default_size)
        try:
            yield player
        finally:
            player.leave()
