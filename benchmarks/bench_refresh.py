"""How long other threads wait for Python's lock, while the Pi backend's loop waits for a refresh.

SDL itself sleeps in `SDL_RenderPresent`, as it does on KMSDRM. The picture is small, since a Pi
fills pixels on its GPU. The art cache starts empty, so the art thread is at its busiest.
"""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.bench_stalls import WatchedLoop, free_play_host
from benchmarks.harness import Figure, percentile
from cabinet.app import loop
from cabinet.journal.disk import Disk
from cabinet.journal.folder import Folder
from cabinet.journal.lines import JournalLine
from cabinet.journal.store import Journal
from cabinet.machine.state import State
from cabinet.ui.engine import sdl
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.memos import forget_art

_PLAY_S = 20
_SIZE = (800, 480)
_PYTHONS_SWITCH_S = sys.getswitchinterval()


class Waits(NamedTuple):
    edges_ms: list[float]
    commits_ms: list[float]
    frames_a_second: float


class RefreshingDisplay(Display):
    def __init__(self, cache: Path, window: tuple[int, int] = _SIZE) -> None:
        super().__init__(window, title="", cache=cache)
        sdl.wait_for_refresh(self._sdl_renderer)


class LockHoldingDisplay(RefreshingDisplay):
    """The baseline: pygame's own call."""

    def present(self) -> None:
        self._renderer.present()


class AnimatingLoop(WatchedLoop):
    def turn(self) -> float:
        self._drawn, self._rest_until_ms = None, 0
        return super().turn()


class TimedJournal(Journal):
    def __init__(self, folder: Path) -> None:
        self.commits_ms: list[float] = []
        super().__init__(Folder(folder), "pi", Disk())

    def commit(self, state: State, lines: Sequence[JournalLine]) -> None:
        started_s = time.perf_counter()
        super().commit(state, lines)
        self.commits_ms.append(1000 * (time.perf_counter() - started_s))


def measure() -> Iterator[Figure]:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    held = _play(LockHoldingDisplay, _PYTHONS_SWITCH_S)
    yield from _figures(
        "released, at Python's 5 ms", _play(RefreshingDisplay, _PYTHONS_SWITCH_S), held
    )
    yield from _figures("the cabinet", _play(RefreshingDisplay, loop.SWITCH_S), held, targets=True)


def _figures(name: str, waits: Waits, held: Waits, targets: bool = False) -> Iterator[Figure]:
    for what, of, share in (
        ("an edge's callback is late, median", lambda w: median(w.edges_ms), 0.2),
        ("an edge's callback is late, p99", lambda w: percentile(w.edges_ms, 0.99), 0.5),
        ("an edge's callback is late, worst", lambda w: max(w.edges_ms), None),
        ("a commit, median", lambda w: median(w.commits_ms), 0.33),
        ("a commit, worst", lambda w: max(w.commits_ms), None),
    ):
        at_most = share * of(held) if share and targets else None
        yield Figure(f"{name}: {what}", of(waits), "ms", at_most, ("the lock held", of(held)))
    rates = waits.frames_a_second, held.frames_a_second
    yield Figure(f"{name}: frames a second", rates[0], "", None, ("the lock held", rates[1]))


def _play(display_type: type[RefreshingDisplay], switch_s: float) -> Waits:
    forget_art()
    edges_ms: list[float] = []
    done = Event()
    edges = Thread(target=_time_edges, args=(edges_ms, done), daemon=True)
    with (
        TemporaryDirectory() as scratch,
        closing(display_type(Path(scratch, "art"))) as display,
        patch.multiple(loop, FRAME_S=0, SWITCH_S=switch_s),  # The refresh alone sets the pace.
    ):
        host, board = free_play_host("video-poker", journal := TimedJournal(Path(scratch, "data")))
        playing = AnimatingLoop(host, display, board)
        playing.turn()  # Nothing takes coins until after the first frame.
        until_s = time.monotonic() + _PLAY_S
        edges.start()
        playing.run(lambda: time.monotonic() > until_s)
        done.set()
        edges.join()
    seconds = (playing.turns_ms[-1] - playing.turns_ms[1]) / 1000
    return Waits(edges_ms, journal.commits_ms, playing.frames / seconds)


def _time_edges(late_ms: list[float], done: Event) -> None:
    """Like lgpio's thread, it sleeps in the kernel until an edge, and then needs the lock."""
    random = Random(1)
    while not done.is_set():
        pause_s = random.uniform(0.005, 0.035)
        edge_s = time.perf_counter() + pause_s
        time.sleep(pause_s)
        late_ms.append(1000 * (time.perf_counter() - edge_s))
