"""`cabinet restore`"""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from cabinet import places
from cabinet.cli import options
from cabinet.journal.backup import restore
from cabinet.model import money
from cabinet.operator import pin


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "backup", type=Path, help="a file that `cabinet backup` or a collection made"
    )
    parser.add_argument(
        "--credit",
        type=options.whole_number(0, 10_000_000),
        metavar="CENTS",
        help="what the player is owed now. The backup's own credit is never used",
    )
    parser.add_argument(
        "--keep-settings", action="store_true", help="leave the settings in force as they are"
    )


def run(args: Namespace) -> int:
    folder = options.folder_to_change(args)
    settings = None if args.keep_settings else places.settings(args.config, folder.path).saved_as
    named = args.config is not None
    done = restore(folder, args.backup, datetime.now(), args.credit, settings, named=named)
    print(f"Restored {args.backup} to {folder}")
    if done.archive:
        print(f"What it replaced is archived in {done.archive}")
    for file in done.settings_files:
        print(f"Its settings are in {file}")
    for note in done.notes:
        print(note)
    if pin.is_set(folder):
        print("The cabinet keeps the PIN that it had.")
    else:
        print("There is no PIN now, as a backup holds none. Set one in the menu, under Machine.")
    print(f"Credit: {money(done.state.books.cash.credit, done.state.currency)}")
    return 0
