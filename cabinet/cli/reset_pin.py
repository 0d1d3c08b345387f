"""`cabinet reset-pin`"""

from argparse import ArgumentParser, Namespace

from cabinet.cli import options
from cabinet.operator import pin


def add_arguments(parser: ArgumentParser) -> None:
    """It has none of its own."""


def run(args: Namespace) -> int:
    folder = options.folder_to_change(args)
    if pin.reset(folder):
        print("The PIN is removed. The service key alone now opens the menu: set a new one there.")
    else:
        print(f"There is no PIN in {folder.path}. Nothing was changed.")
    return 0
