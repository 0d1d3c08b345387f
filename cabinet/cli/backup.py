"""`cabinet backup`"""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from cabinet.cli import options
from cabinet.config.loader import MAX_BYTES
from cabinet.journal import backup
from cabinet.text import read_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "target",
        nargs="?",
        type=Path,
        default=Path(),
        help="a new file, or a folder to make a dated one in (by default, this folder)",
    )


def run(args: Namespace) -> int:
    folder, path = options.report_folder(args), args.target
    if path.is_dir():
        path /= f"cabinet-{datetime.now():%Y%m%d-%H%M%S}.backup"
    backup.back_up(folder, path, read_text(options.settings_path(args), MAX_BYTES))
    print(path)
    return 0
