"""Whether a folder is fit to keep money in."""

import os
import re
import time
from pathlib import Path
from tempfile import TemporaryFile

from cabinet.translation import phrase

MOUNTS = Path("/proc/self/mounts")
_VOLATILE = ("overlay", "fuse.fuse-overlayfs", "tmpfs", "ramfs")
_COMMIT_BYTES = 16_384


def filesystem(folder: Path) -> str:
    """The type of the last mount over the folder, which hides every earlier one."""
    folder, kind = folder.resolve(), ""
    for line in os.fsdecode(MOUNTS.read_bytes()).splitlines():
        _, point, mounted, *_ = line.split(" ")
        point = re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), point)
        # The root is listed wherever it was last moved to, but it hides nothing.
        if folder.is_relative_to(point) and (point != "/" or not kind or kind == "rootfs"):
            kind = mounted
    return kind


def volatile(folder: Path) -> tuple[str, str] | None:
    """If the folder would lose money at a power cut, phrases for the cause and the remedy."""
    if (kind := filesystem(folder)) not in _VOLATILE:
        return None
    cause = phrase(
        "{folder} is on {kind}, which forgets at power-off, so no money can be taken.",
        folder=folder,
        kind=kind,
    )
    return cause, phrase(
        "For a read-only root, run the installer with --read-only on. Otherwise move it to a disk, "
        "or set machine.free_play = true."
    )


def sync_times_ms(folder: Path, count: int) -> list[float]:
    """How long each of that many commit-sized writes takes to reach the disk."""
    times_ms = []
    with TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(count):
            start_s = time.perf_counter()
            file.write(os.urandom(_COMMIT_BYTES))
            os.fsync(file.fileno())
            times_ms.append(1000 * (time.perf_counter() - start_s))
    return times_ms
