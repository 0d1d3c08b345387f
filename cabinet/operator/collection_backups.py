"""The backups that a collection and the closing of its period leave in the data folder."""

import re

from cabinet.journal.backup import back_up
from cabinet.journal.folder import Folder

_NAME = re.compile(r"collection-(?P<number>\d{10})(?P<closing>-closed)?\.backup")


def make(folder: Folder, seq: int, settings: str, kept: int, closing: bool) -> str:
    """Numbered by the record that it reaches, since a clock can be wrong about which is newest.

    One that is `closing` a period replaces those made while a period was open: restoring one of
    them would open it again, and its takings would be counted twice.
    """
    names = sorted(path.name for path in folder.backups.glob("*.backup"))
    others = [found for name in names if (found := _NAME.fullmatch(name))]
    if others:  # A restore takes the records' numbers back.
        seq = max(seq, int(others[-1]["number"]) + 1)
    name = f"collection-{seq:010}{'-closed' if closing else ''}.backup"
    back_up(folder, folder.backups / name, settings)
    keeping = [each for each in reversed(others) if each["closing"] or not closing][: kept - 1]
    for old in others:
        if old not in keeping:
            (folder.backups / old.string).unlink()
    return name
