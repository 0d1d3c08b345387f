"""Writing to the stick, under TRACS/<serial>. A file appears whole or not at all."""

import re
import shutil
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path

from cabinet.journal.folder import sync, sync_all
from cabinet.operator.stick.drive import Stick
from cabinet.translation import phrase

TOP = "TRACS"
_DRAFTS = ".unfinished"


def export(
    stick: Stick, serial: str, now: datetime, ending: str, write: Callable[[Path], object]
) -> str:
    """Have `write` make a file or a folder at the path that it is given. Returns its name."""
    serial = re.sub(r"[^\w-]+", "-", serial).strip("-") or "cabinet"  # As FAT allows.
    with stick.mounted(phrase("Writing to the stick")) as root:
        folder = root / TOP / serial
        drafts = folder / _DRAFTS
        shutil.rmtree(drafts, ignore_errors=True)  # What a pulled stick was left with.
        drafts.mkdir(parents=True)
        try:
            name = _unused(folder, f"{serial}-{now:%Y-%m-%d-%H%M}", ending)
            write(drafts / name)
            sync_all(drafts)
            (drafts / name).rename(folder / name)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
        for each in (folder, folder.parent, root):
            sync(each)
    return f"{TOP}/{serial}/{name}"


def _unused(folder: Path, stem: str, ending: str) -> str:
    """The clock may be wrong, and so give one time twice."""
    taken = {each.name.lower() for each in folder.iterdir()}
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{ending}" for n in count(1))
    return next(name for name in names if name.lower() not in taken)
