"""`cabinet recover`"""

from argparse import ArgumentParser, Namespace
from datetime import datetime

from cabinet.cli import options
from cabinet.journal.recovery import recover
from cabinet.model import money


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--credit",
        type=options.whole_number(0, 10_000_000),
        metavar="CENTS",
        help="the credit to open with, in place of what can be salvaged",
    )


def run(args: Namespace) -> int:
    folder = options.folder_to_change(args)
    done = recover(folder, datetime.now(), args.credit)
    if done is None:
        print(f"The journal in {folder.path} is sound. Nothing was changed.")
        return 0
    print(f"Damage: {done.cause}")
    print(f"The old journal, with its history, days and periods, is archived in {done.archive}")
    print(f"Opening balances are from {done.source}")
    print(f"Credit: {money(done.state.books.cash.credit, done.state.currency)}")
    return 0
