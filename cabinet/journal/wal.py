"""Noticing commits that SQLite has silently dropped, from its write-ahead log alone.

SQLite stops at the first frame that fails its checksum, taking it for the torn end of a commit
that was never acknowledged. The layout is SQLite's documented file format.
"""

import struct
from pathlib import Path

from cabinet.journal.schema import PAGE_BYTES

HEADER_BYTES, FRAME_HEADER_BYTES = 32, 24
FRAME_BYTES = FRAME_HEADER_BYTES + PAGE_BYTES


def salt_of(header: bytes, frame_headers: list[bytes]) -> bytes:
    """What the frames of the log's present run share. The header may be what is damaged."""
    votes = [header[16:24], *(each[8:16] for each in frame_headers[:2])]
    return max(votes, key=votes.count)


def has_lost_commits(path: Path) -> bool:
    """One commit past a break may be the torn one. A second shows that the first was whole."""
    try:
        log = path.read_bytes()
    except FileNotFoundError:
        return False
    starts = range(HEADER_BYTES, len(log) - FRAME_BYTES + 1, FRAME_BYTES)
    frames = [log[at : at + FRAME_BYTES] for at in starts]
    if not frames:
        return False
    salt, broken = salt_of(log, frames), frames[_sound_frames(log, frames) :]
    return sum(any(frame[4:8]) for frame in broken if frame[8:16] == salt) > 1


def _sound_frames(log: bytes, frames: list[bytes]) -> int:
    pairs = ">II" if log[3] & 1 else "<II"
    first = second = 0
    covered = [
        (log[:24], log[24:32]),
        *((f[:8] + f[FRAME_HEADER_BYTES:], f[16:24]) for f in frames),
    ]
    for count, (content, stored) in enumerate(covered):
        for one, other in struct.iter_unpack(pairs, content):
            first = (first + one + second) & 0xFFFF_FFFF
            second = (second + other + first) & 0xFFFF_FFFF
        if (first, second) != struct.unpack(">II", stored) or (
            count and frames[count - 1][8:16] != log[16:24]
        ):
            return max(0, count - 1)
    return len(frames)
