"""The options that commands share, and what --config and --data mean."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cabinet import places
from cabinet.cli.streams import say
from cabinet.config import loader
from cabinet.config.model import Config
from cabinet.errors import Refusal
from cabinet.translation import phrase, tr
from cabinet.user_text import shortened

if TYPE_CHECKING:
    from cabinet.journal.folder import Folder

MAX_SEED_DIGITS = 100


def settings_path(args: Namespace) -> Path:
    """The one file that holds the settings in force."""
    return places.settings(args.config, data_folder(args)).in_force


def data_folder(args: Namespace) -> Path | None:
    """None for a command that keeps nothing unless it is given --data."""
    folder: Path | None = args.data
    if folder is None and args.command != "play":
        folder = places.data(args.backend) if "backend" in args else places.data_to_report()
    return _readable(folder) if folder and not args.config else folder


def _readable(folder: Path) -> Path:
    if folder.is_dir() and not os.access(folder, os.R_OK | os.X_OK):
        message = phrase(
            "Only group {group} may read {folder}. Use sudo, or join the group and log in again: "
            "sudo adduser $USER {group}"
        )
        raise Refusal(message, group=folder.group(), folder=folder)
    return folder


def settings(args: Namespace) -> Config:
    """The configuration, whatever its pays return: for commands that take no money."""
    return loader.load(settings_path(args))


def approved_settings(args: Namespace) -> Config:
    """The configuration, if a cabinet may run on it."""
    from cabinet.operator.approval import approved

    return approved(settings_path(args))


def report_folder(args: Namespace) -> "Folder":
    from cabinet.journal.folder import Folder

    if args.data is None:
        say(tr("Using {folder}", folder=places.data_to_report()))
    return Folder(_readable(args.data or places.data_to_report()))


def folder_to_change(args: Namespace) -> "Folder":
    folder = report_folder(args)
    if folder.path.is_dir() and not os.access(folder.path, os.W_OK):
        raise Refusal(
            "This user may read {folder} but not change it. Use sudo.", folder=folder.path
        )
    return folder


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument's type."""

    def parse(word: str) -> int:
        digits = word.strip().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 30 and least <= int(digits) <= most):
            message = phrase('"{word}" should be a whole number from {least} to {most:,}')
            raise ArgumentTypeError(tr(message, word=shortened(word), least=least, most=most))
        return int(digits)

    return parse


def add_seed(parser: ArgumentParser, purpose: str) -> None:
    def parse(word: str) -> int:
        if len(word) <= MAX_SEED_DIGITS:
            with suppress(ValueError):
                return int(word)
        message = phrase('"{word}" should be a whole number of up to {most} digits')
        raise ArgumentTypeError(tr(message, word=shortened(word), most=MAX_SEED_DIGITS))

    parser.add_argument("--seed", type=parse, metavar="N", help=purpose)


def add_size(parser: ArgumentParser, purpose: str) -> None:
    def parse(word: str) -> tuple[int, int]:
        width, _, height = word.lower().partition("x")
        pixels = whole_number(240, 4096)
        return pixels(width), pixels(height)

    parser.add_argument("--size", type=parse, metavar="WxH", help=purpose)


def add_credit(parser: ArgumentParser, purpose: str) -> None:
    parser.add_argument("--credit", type=whole_number(0, 10_000_000), metavar="CENTS", help=purpose)
