"""A second copy of the newest state, outside the database.

SQLite cannot tell a lost write-ahead log from a quiet day. The witness can, and it is what
`recover` falls back on. It is written after each commit and never synced, so after a power cut it
may be behind the journal or torn, but it is never ahead.
"""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from cabinet.journal.schema import Corrupt, decode_state
from cabinet.machine.state import State


def write(path: Path, body: bytes) -> None:
    with suppress(OSError):  # The commit stands without it.
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o666)
        try:
            # Written over the old one: that needs no free space, and never leaves the file empty.
            os.write(descriptor, b"%d %s\n" % (crc32(body), body))
        finally:
            os.close(descriptor)


def read(path: Path) -> State | None:
    try:
        crc, body = path.read_bytes().partition(b"\n")[0].split(b" ", 1)
        return decode_state(body, int(crc))
    except (OSError, ValueError, Corrupt):
        return None
