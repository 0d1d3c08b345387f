from argparse import Namespace

from cabinet.cli import options
from cabinet.operator import pin
from cabinet.translation import tr


def run(args: Namespace) -> None:
    folder = options.folder_to_change(args)
    if pin.reset(folder):
        print(
            tr("The PIN is removed. The service key alone now opens the menu: set a new one there.")
        )
    else:
        print(tr("There is no PIN in {folder}. Nothing was changed.", folder=folder.path))
