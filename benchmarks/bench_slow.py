"""A stand-in for a Pi 4, which it is not: the real loop, held to a sixth of one core.

This process stops and continues the loop's, so that it runs for half a millisecond in every three.
All of its threads share that. It waits for a refresh, and every commit stalls for 500 ms. A Pi
fills pixels on its GPU, so here each sprite fills one.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec import json
from pygame._sdl2.video import Texture

from benchmarks.bench_refresh import AnimatingLoop, RefreshingDisplay
from benchmarks.bench_stalls import StallingDisk, free_play_host
from benchmarks.harness import Figure, percentile
from cabinet.app import loop
from cabinet.journal.folder import Folder
from cabinet.journal.store import Journal
from cabinet.model import Value

GAMES = ("slot", "video-poker", "wild", "poker")
SLOWER, _SLICE_S = 6, 0.0005
_PIXEL = (0, 0, 1, 1)
_PLAY_S, _WARM_S = 25, 6
_FRAME_MS = 1000 * loop.FRAME_S


class Played(Value, frozen=True):
    slower: float
    gaps_ms: list[float]
    frames_late: list[int]
    frames_short: int


class _Display(RefreshingDisplay):
    """A picture of 1080p, in a window with next to no pixels to clear or fill."""

    size = (1920, 1080)

    def __init__(self, cache: Path) -> None:
        super().__init__(cache, (240, 240))
        self._renderer.set_viewport(_PIXEL)


class _Texture(Texture):
    def draw(self, *_: object) -> None:
        super().draw(_PIXEL, _PIXEL)


class _Loop(AnimatingLoop):
    frames_short = 0

    def turn(self) -> float:
        now_ms = super().turn()
        self.frames_short += not self._display.holds(self.frame)
        return now_ms


def measure() -> Iterator[Figure]:
    for game in GAMES:
        with TemporaryDirectory() as scratch:
            command = (sys.executable, "-m", __name__, game, scratch)
            # As on a cabinet that has run before, the art's cache is not empty.
            subprocess.run((*command, str(_WARM_S)), check=True, stdout=subprocess.DEVNULL)
            _held_back((*command, str(_PLAY_S)))
            played = json.decode(Path(scratch, "played").read_bytes(), type=Played)
        gaps_ms, presses = played.gaps_ms, played.frames_late
        missed = sum(max(0, round(gap / _FRAME_MS) - 1) for gap in gaps_ms)
        yield Figure(f"{game}: a busy thread was slowed by", played.slower, "times")
        yield Figure(f"{game}: frames missed, of {len(gaps_ms) + missed}", missed, "", 0)
        late = sum(map(bool, presses))
        yield Figure(f"{game}: presses not answered on the next, of {len(presses)}", late, "", 0)
        yield Figure(f"{game}: frames ahead of some of their art", played.frames_short, "")
        for what, ms in ("p99", percentile(gaps_ms, 0.99)), ("worst", max(gaps_ms)):
            yield Figure(f"{game}: between frames, {what}", ms, "ms", None, ("60 Hz", _FRAME_MS))


def _held_back(command: tuple[str, ...]) -> None:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        os.sched_setaffinity(child.pid, [max(os.sched_getaffinity(0))])
        try:
            while child.poll() is None:
                began_s = time.perf_counter()
                time.sleep(_SLICE_S)
                child.send_signal(signal.SIGSTOP)
                time.sleep((SLOWER - 1) * min(2 * _SLICE_S, time.perf_counter() - began_s))
                child.send_signal(signal.SIGCONT)
        finally:
            child.kill()
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)


def _slowness() -> float:
    wall_s, cpu_s = time.perf_counter(), time.thread_time()
    while time.thread_time() < cpu_s + 0.1:
        pass
    return (time.perf_counter() - wall_s) / 0.1


def _play(game: str, folder: Path, seconds: int) -> None:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    slower, journal = _slowness(), Journal(Folder(folder / f"{seconds}"), "pi", StallingDisk())
    host, board = free_play_host(game, journal)
    with (
        closing(_Display(folder / "art")) as display,
        patch.object(loop, "FRAME_S", 0),  # The refresh alone sets the pace.
        patch("cabinet.ui.engine.display.Texture", _Texture),
    ):
        playing = _Loop(host, display, board)
        playing.turn()
        until_s = time.monotonic() + seconds
        playing.run(lambda: time.monotonic() > until_s)
    gaps_ms = [later - earlier for earlier, later in pairwise(playing.turns_ms[2:])]
    played = Played(slower, gaps_ms, playing.frames_late, playing.frames_short)
    (folder / "played").write_bytes(json.encode(played))


if __name__ == "__main__":
    _play(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
