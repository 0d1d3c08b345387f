"""The real `cabinet run` at 1080p on the software renderer, from the outside."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.harness import CABINET, Figure
from cabinet.bundle import PROFILES
from cabinet.games.video_poker.variants import VARIANTS
from cabinet.model import settings_key

_RUNS = 7
_IDLE_S = 10
# It reports in the same way as the cabinet, so that neither is timed as it shuts down.
BARE_WINDOW = """
import os, socket, pygame
pygame.display.set_mode((1920, 1080))
pygame.display.flip()
socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
"""


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        home = Path(scratch)
        (settings := home / "settings.toml").write_text(_with_every_variant())
        files = ("--config", str(settings), "--data", str(home / "data"))
        cabinet = (CABINET, "run", "--size", "1920x1080", *files)
        with launched(cabinet, home) as (seconds, pid):
            yield Figure("the very first launch, to a playable frame", seconds, "s", 1.5)
            time.sleep(3)
            yield Figure("and its peak resident memory", peak_mb(pid), "MB", 150)
        ours, bare = [], []
        for _ in range(_RUNS):
            with launched(cabinet, home) as (seconds, _):
                ours.append(seconds)
            with launched((sys.executable, "-c", BARE_WINDOW), home) as (seconds, _):
                bare.append(seconds)
        baseline = ("a bare window", median(bare))
        yield Figure("a later launch", median(ours), "s", 3.5 * median(bare), baseline)
        with launched(cabinet, home) as (_, pid):
            time.sleep(4)  # Until it has prepared its art.
            before = _cpu_s(pid)
            time.sleep(_IDLE_S)
            share = 100 * (_cpu_s(pid) - before) / _IDLE_S
            yield Figure("the idle slot, bulbs chasing: the whole process", share, "% core", 2)


def _with_every_variant() -> str:
    off = (settings_key(name) for name, variant in VARIANTS.items() if not variant.offered)
    tables = "".join(f"\n[games.video_poker.{key}]\nenabled = true\n" for key in off)
    return (PROFILES / "cabinet.toml").read_text() + tables


@contextmanager
def launched(command: tuple[str, ...], home: Path) -> Iterator[tuple[float, int]]:
    """The seconds until it tells systemd that it is ready, which is after its first frame."""
    address = home / "notify"
    address.unlink(missing_ok=True)
    env = os.environ | {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "XDG_CACHE_HOME": str(home / "cache"),
        "NOTIFY_SOCKET": str(address),
    }
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(address))
        systemd.settimeout(60)
        quiet, started = subprocess.DEVNULL, time.perf_counter()
        with subprocess.Popen(command, env=env, stdout=quiet, stderr=quiet) as process:
            try:
                systemd.recv(100)
                yield time.perf_counter() - started, process.pid
            finally:
                process.terminate()


def peak_mb(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def _cpu_s(pid: int) -> float:
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9
