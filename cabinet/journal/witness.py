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

from msgspec import DecodeError, json

from cabinet.journal.schema import VERSION
from cabinet.model import Value
from cabinet.places import BOOT_ID

_ROOM_BYTES = 32 << 10


class Witness(Value, frozen=True):
    version: int  # The format of its body.
    body: bytes
    boot: bytes
    revision: int

    @property
    def since_boot(self) -> bool:
        """Whether the power has stayed on since it was written."""
        return self.boot == _this_boot()


class _Revision(Value, frozen=True):
    """A state, or a snapshot with a state in it."""

    revision: int = 0
    state: "_Revision | None" = None


def write(path: Path, body: bytes, durably: bool) -> None:
    content = b"%d %s %s" % (VERSION, _this_boot(), body)
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        # Written over the old one: that needs no free space, and never leaves the file empty.
        os.write(descriptor, b"witness %d %s\n" % (crc32(content), content))
        if os.fstat(descriptor).st_size < _ROOM_BYTES:
            with suppress(OSError):
                os.posix_fallocate(descriptor, 0, _ROOM_BYTES)
        if durably:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read(path: Path) -> Witness | None:
    try:
        first, crc, content = path.read_bytes().partition(b"\n")[0].split(b" ", 2)
        if crc32(content) != int(crc):
            return None
        # Format 1 wrote its boot's id first, and no number.
        version, boot, body = content.split(b" ", 2) if first == b"witness" else (1, first, content)
        found = json.decode(body, type=_Revision)
        return Witness(int(version), body, boot, (found.state or found).revision)
    except (OSError, ValueError, DecodeError):
        return None


@cache
def _this_boot() -> bytes:
    return BOOT_ID.read_bytes().strip() if BOOT_ID.exists() else os.urandom(8).hex().encode()
