"""The Pi backend's real loop and threads at 1080p, while every commit stalls for 500 ms.

The pins are gpiozero's mocks, and the renderer is the software one.
"""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from gpiozero.pins.mock import MockFactory
from msgspec.structs import replace

from benchmarks.harness import Figure, percentile
from cabinet.app.hosts import PiHost
from cabinet.app.loop import FRAME_S, Loop
from cabinet.app.systemd import Supervisor
from cabinet.bundle import PROFILES
from cabinet.config import loader
from cabinet.config.panel import HOLDS
from cabinet.front import button_map
from cabinet.hardware import pi
from cabinet.hardware.board import Board
from cabinet.hardware.buttons import hold_times
from cabinet.journal.disk import Disk
from cabinet.journal.folder import Folder
from cabinet.journal.store import Journal
from cabinet.ui.engine.display import Display

_PLAY_S = 30
_HELD_MS = 60
_PAUSES_MS = (330, 330, 330, 330, 2500)  # The last is long enough for the loop to rest.
_FRAME_MS = 1000 * FRAME_S


class StallingDisk(Disk):
    @contextmanager
    def writing(self) -> Iterator[None]:
        time.sleep(0.5)
        yield


class WatchedLoop(Loop):
    """Presses a lit button every so often, and notes which frame answers."""

    def __init__(self, host: PiHost, display: Display, board: Board) -> None:
        super().__init__(host, display, Supervisor())
        self.turns_ms: list[float] = []
        self.frames_late: list[int] = []
        self._cabinet, self._board, self._random = host.cabinet, board, Random(1)
        self._button, self._pressed_ms, self._late = "", 0.0, -1
        self._pause_ms = 0

    def turn(self) -> float:
        frames, now_ms = self.frames, super().turn()
        self.turns_ms.append(now_ms)
        if self._late >= 0 and now_ms >= self._pressed_ms + hold_times(self._button)[0]:
            if self.frames > frames and self._button in self._cabinet.front.scene(now_ms).down:
                self.frames_late.append(self._late)
                self._late = -1
            else:
                self._late += 1
        if self._late < 0 and now_ms >= self._pressed_ms + _HELD_MS:
            self._next_press(now_ms)
        return now_ms

    def _next_press(self, now_ms: float) -> None:
        cabinet = self._cabinet
        switches = cabinet.config.switches
        if self._button:
            self._board.factory.pin(getattr(switches, self._button).pin).drive_high()
        live = button_map.buttons(cabinet.front.view)
        playing = [b for b in (button_map.ARM, *HOLDS) if b in live and live[b] != button_map.MORE]
        if playing and now_ms >= self._pressed_ms + self._pause_ms:
            self._button, self._late = self._random.choice(playing), 0
            self._board.factory.pin(getattr(switches, self._button).pin).drive_low()
            self._pressed_ms, self._pause_ms = self._board.now_ms(), self._random.choice(_PAUSES_MS)


def measure() -> Iterator[Figure]:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    for game in ("slot", "video-poker"):
        with TemporaryDirectory() as scratch:
            yield from _play(game, Path(scratch))


def free_play_host(game: str, journal: Journal) -> tuple[PiHost, Board]:
    config = loader.load(PROFILES / "cabinet.toml")
    config = replace(config, machine=replace(config.machine, start_game=game, free_play=True))
    board = pi.board_on(MockFactory(), "")
    return PiHost(config, journal, board), board


def _play(game: str, folder: Path) -> Iterator[Figure]:
    host, board = free_play_host(game, Journal(Folder(folder / "data"), "pi", StallingDisk()))
    with closing(Display((1920, 1080), title="", cache=folder / "art")) as display:
        loop, until_s = WatchedLoop(host, display, board), time.monotonic() + _PLAY_S
        loop.run(lambda: time.monotonic() > until_s)
    gaps_ms = [later - earlier for earlier, later in pairwise(loop.turns_ms[1:])]
    late, missed = sum(map(bool, loop.frames_late)), sum(gap >= 2 * _FRAME_MS for gap in gaps_ms)
    yield Figure(
        f"{game}: presses not answered on the next frame, of {len(loop.frames_late)}", late, "", 0
    )
    yield Figure(f"{game}: frames missed, of {len(gaps_ms)}", missed, "", 0)
    yield Figure(
        f"{game}: time between frames, p99",
        percentile(gaps_ms, 0.99),
        "ms",
        None,
        ("60 Hz", _FRAME_MS),
    )
