"""A second copy of the newest state, outside the database.

SQLite cannot tell a lost write-ahead log from a quiet day. The witness can, and it is what
`recover` falls back on. It is written after each commit but synced only as the cabinet starts and
stops, so after a power cut it may be behind the journal or torn. It is never ahead.
"""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

from cabinet.journal.schema import Corrupt, decode_state
from cabinet.machine.state import State
from cabinet.places import BOOT_ID


def write(path: Path, body: bytes, durably: bool) -> None:
    with suppress(OSError):  # The commit stands without it.
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o666)
        try:
            # Written over the old one: that needs no free space, and never leaves the file empty.
            os.write(descriptor, b"%s %d %s\n" % (_this_boot(), crc32(body), body))
            if durably:
                os.fsync(descriptor)
        finally:
            os.close(descriptor)


def read(path: Path) -> State | None:
    try:
        _, crc, body = path.read_bytes().partition(b"\n")[0].split(b" ", 2)
        return decode_state(body, int(crc))
    except (OSError, ValueError, Corrupt):
        return None


def may_be_stale(path: Path, state: State) -> bool:
    """Whether the power has failed since it was written, by a cabinet that was still running."""
    return state.running and not path.read_bytes().startswith(_this_boot())


@cache
def _this_boot() -> bytes:
    return BOOT_ID.read_bytes().strip() if BOOT_ID.exists() else os.urandom(8).hex().encode()
