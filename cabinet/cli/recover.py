"""`cabinet recover`"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from datetime import datetime

from cabinet.cli import options
from cabinet.config.model import Config
from cabinet.errors import Refusal
from cabinet.journal.recovery import recover
from cabinet.model import money


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--credit",
        type=options.whole_number(0, 10_000_000),
        metavar="CENTS",
        help="the credit to open with, in place of what can be salvaged. A waiting win is kept "
        "besides",
    )
    parser.add_argument(
        "--drop-game",
        action="store_true",
        help="end the game in progress, so that the player has only --credit",
    )


def run(args: Namespace) -> int:
    folder = options.folder_to_change(args)
    currency = Config().machine.currency
    with suppress(Refusal):  # The settings may be damaged too.
        currency = options.settings(args).machine.currency
    done = recover(folder, datetime.now(), args.credit, drop_game=args.drop_game, currency=currency)
    if done is None:
        print(f"The journal in {folder} is sound. Nothing was changed.")
        return 0
    print(f"Damage: {done.cause}")
    print(f"The old journal is archived in {done.archive}")
    print(f"The balances are from {done.source}")
    print(*done.notes, sep="\n")
    print(f"Credit: {money(done.state.books.cash.credit, done.state.currency)}")
    return 0
