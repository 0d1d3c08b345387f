"""ccTalk frames, with the 8-bit checksum or the CRC that takes the source address's place."""

from binascii import crc_hqx
from enum import IntEnum
from typing import Literal

from cabinet.model import Value

Checksum = Literal["sum", "crc"]

HOST = 1
OVERHEAD_BYTES = 5


class Command(IntEnum):
    """The byte that the specification calls the header."""

    REPLY = 0
    RESET = 1
    NAK = 5
    BUSY = 6
    CIPHER_KEY = 160
    TEST_HOPPER = 163
    ENABLE_HOPPER = 164
    HOPPER_STATUS = 166
    DISPENSE = 167
    TOTAL_DISPENSED = 168
    EMERGENCY_STOP = 172
    COIN_ID = 184
    MASTER_INHIBIT = 228
    READ_EVENTS = 229
    COIN_MASK = 231
    SELF_CHECK = 232
    SERIAL_NUMBER = 242
    PRODUCT = 244
    SIMPLE_POLL = 254


class CctalkFrame(Value, frozen=True):
    to: int
    source: int | None  # A CRC frame does not say.
    command: int
    data: bytes = b""


def encode(frame: CctalkFrame, checksum: Checksum) -> bytes:
    head, body = bytes((frame.to, len(frame.data))), bytes((frame.command,)) + frame.data
    if checksum == "crc":
        last, third = divmod(crc_hqx(head + body, 0), 256)
    else:
        third = frame.source or 0
        last = -(sum(head) + third + sum(body)) % 256
    return b"%b%c%b%c" % (head, third, body, last)


def decode(raw: bytes, checksum: Checksum) -> CctalkFrame | None:
    """None unless these bytes are one whole, sound frame and nothing more."""
    if len(raw) < OVERHEAD_BYTES or len(raw) != raw[1] + OVERHEAD_BYTES:
        return None
    frame = CctalkFrame(raw[0], raw[2] if checksum == "sum" else None, raw[3], raw[4:-1])
    return frame if encode(frame, checksum) == raw else None
