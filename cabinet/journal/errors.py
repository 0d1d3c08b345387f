"""Telling damage from a disk fault, and both from a mistake in the program."""

import errno
import re
import sqlite3

from cabinet.errors import Refusal
from cabinet.journal.folder import Damaged, Folder
from cabinet.translation import phrase

_DISK_FAULT = re.compile("SQLITE_(FULL|IOERR|BUSY|LOCKED|READONLY|CANTOPEN|NOMEM|PERM|PROTOCOL)")
RECORDS_OUT_OF_STEP = "the records do not end where the meters do"
_UNUSABLE = phrase(
    "The journal in {folder} cannot be used: {error}. Check that the disk has room and works, and "
    "that this user may write to that folder."
)


class Corrupt(Exception):
    """What is stored is not what was written. The operator is told of it as `Damaged`."""


class Foreign(Refusal):
    """The file is some other program's, or a newer release's. It is never locked or replaced."""


class Undecodable(Refusal):
    """What is stored is just what was written, but this release cannot make sense of it."""


STORE_ERRORS = (sqlite3.Error, OSError, Corrupt)


def is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        malformed = _name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
        return malformed or str(error).startswith("Could not decode to UTF-8")  # It has no code.
    return isinstance(error, Corrupt)


def is_disk_fault(error: Exception) -> bool:
    """Whether the disk is full, failing, busy or forbidden. That may pass."""
    return isinstance(error, OSError) or bool(_DISK_FAULT.match(_name(error)))


def is_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return _name(error) in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")


def explained(folder: Folder, error: Exception) -> Exception:
    """The refusal for one of STORE_ERRORS. A mistake in the program is left as it is."""
    if is_damage(error):
        return Damaged(folder, cause(error))
    if not is_disk_fault(error):
        return error
    return Refusal(_UNUSABLE, folder=folder, error=error)


def cause(error: Exception) -> str:
    """SQLite quotes the damaged bytes, which may be anything."""
    return "".join(each if each.isprintable() else "?" for each in str(error)[:200])


def _name(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")
