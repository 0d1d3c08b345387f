from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from cabinet import places
from cabinet.cli import options
from cabinet.errors import Refusal
from cabinet.journal.restore import restore
from cabinet.operator import pin
from cabinet.translation import tr


def add_arguments(parser: ArgumentParser) -> None:
    backup = tr("a file that `cabinet backup` or a collection made")
    parser.add_argument("backup", type=Path, help=backup)
    credit = tr("what the player is owed now. The backup's own credit is never used")
    options.add_credit(parser, credit)
    keep = tr("leave the settings in force as they are")
    parser.add_argument("--keep-settings", action="store_true", help=keep)
    collected = tr(
        "on a new card: the box was collected and the period closed after the backup was made, so "
        "close it again, with an empty box and no share due"
    )
    parser.add_argument("--collected", action="store_true", help=collected)


def run(args: Namespace) -> None:
    folder = options.folder_to_change(args)
    if not args.backup.is_file():
        raise Refusal(
            "There is no file {path}. Name one that `cabinet backup` wrote.", path=args.backup
        )
    settings = None if args.keep_settings else places.settings(args.config, folder.path).saved_as
    named = args.config is not None
    done = restore(
        folder,
        args.backup,
        datetime.now(),
        args.credit,
        settings,
        named=named,
        collected=args.collected,
    )
    print(tr("Restored {backup} to {folder}", backup=args.backup, folder=folder))
    if done.archive:
        print(tr("What it replaced is archived in {folder}", folder=done.archive))
    for file in done.settings_files:
        print(tr("Its settings are in {file}", file=file))
    for note in done.notes:
        print(tr(note))
    if pin.is_set(folder):
        print(tr("The cabinet keeps the PIN that it had."))
    else:
        print(
            tr("There is no PIN now, as a backup holds none. Set one in the menu, under Machine.")
        )
    print(tr("Credit: {amount}", amount=done.state.money(done.state.books.cash.credit)))
