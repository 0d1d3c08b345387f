"""`cabinet check`"""

from argparse import Namespace
from functools import partial

from cabinet.cli import options, report
from cabinet.journal.folder import Folder
from cabinet.journal.reader import check_startable
from cabinet.model import money

add_arguments = report.add_format


def run(args: Namespace) -> int:
    config = options.approved_settings(args)
    # A file that is checked on its own is not held to account for some cabinet's journal.
    if (args.data or not args.config) and (data := options.data_folder(args)):
        check_startable(Folder(data))
    wins = {game.name: game.largest_win() for game in config.policy().open_games}
    rows = [{"game": name, "largest_win": cents} for name, cents in wins.items()]
    dressed = partial(money, currency=config.machine.currency)
    report.print_rows(args.format, ("game", "largest_win"), rows, {"largest_win": dressed})
    if args.format == "table":
        print(f"\nThe largest possible win is {dressed(max(wins.values()))}.")
    options.say(f"The settings in force are {options.settings_path(args)}, and they are valid.")
    return 0
