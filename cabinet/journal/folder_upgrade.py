"""Upgrading a data folder as the cabinet starts. The old journal is kept whole, in the archive."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

from cabinet.errors import Refusal
from cabinet.journal import opening, replacement, schema, upgrade, witness, writing
from cabinet.journal.folder import Folder
from cabinet.journal.sealing_key import SealingKey
from cabinet.translation import phrase

_GROWTH = 1.2  # The most that a new journal is larger than the old one.
_SPARE_BYTES = 256 << 10
_NO_ROOM = phrase(
    "The journal in {folder} must be upgraded, and that needs {size:,.0f} MB. Nothing was changed. "
    "Free some space."
)
_BUSY = phrase("A report is reading {folder}. Start the cabinet when it has finished.")


def bring_up_to_date(folder: Folder) -> None:
    """The caller has claimed the folder."""
    replacement.finish(folder)
    folder.check_unlocked()
    if folder.is_new:
        return
    with opening.connected(folder) as (db, _):
        version = schema.format_of(db, folder.journal)
    schema.check_writable(folder.journal)
    if version < schema.VERSION:
        _check_room(folder)
        _upgrade(folder, version)


def _check_room(folder: Folder) -> None:
    size = sum(path.stat().st_size for path in (folder.journal, folder.wal) if path.exists())
    if shutil.disk_usage(folder.path).free < (needed := _GROWTH * size + _SPARE_BYTES):
        raise Refusal(_NO_ROOM, folder=folder, size=needed / 1e6 + 1)


def _upgrade(folder: Folder, version: int) -> None:
    key = SealingKey()
    with replacement.drafting(folder) as draft:
        with opening.connected(folder) as (old, _), writing.open_draft(draft) as new:
            newest = upgrade.rewrite(old, version, new, key)
            opening.check_current(folder, newest.state.revision, witness.read(folder.witness))
        # With its log folded in, the old journal is whole until the one rename that replaces it.
        with closing(sqlite3.connect(folder.journal)) as old:
            (busy, _, _) = old.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise Refusal(_BUSY, folder=folder)
        name = replacement.archive_name(folder, datetime.now(), f"-format-{version}")
        replacement.put_in_place(folder, newest, key, replacement.Replacement(name, upgrade=True))
