"""The backups that a collection and the closing of its period leave in the data folder."""

from pathlib import Path

from cabinet.journal import backup
from cabinet.journal.folder import Folder
from cabinet.journal.reader import reading


def make(folder: Folder, seq: int, settings: str, kept: int, closing: bool) -> str:
    """Named by the record that it reaches, since a clock can be wrong about which is newest.

    One that is `closing` a period replaces those made while that period was open: restoring one of
    them would open it again, and its takings would be counted twice.
    """
    path = _path(folder, seq)
    path.unlink(missing_ok=True)
    backup.back_up(folder, path, settings)
    others = sorted(set(folder.backups.glob("collection-*.backup")) - {path}, reverse=True)
    if closing:
        opened = _path(folder, _period_opened(folder, seq))
        for superseded in [each for each in others if opened < each < path]:
            superseded.unlink()
            others.remove(superseded)
    for old in others[kept - 1 :]:
        old.unlink()
    return path.name


def _path(folder: Folder, seq: int) -> Path:
    return folder.backups / f"collection-{seq:010}.backup"


def _period_opened(folder: Folder, closed_by: int) -> int:
    """The last record of the closing before this one. Later backups have this period open."""
    with reading(folder) as reader:
        *earlier, _ = reader.log("periods", 2, before=closed_by + 1)
    return earlier[0].seq + 1 if earlier else 0  # A period's record is followed by its event.
