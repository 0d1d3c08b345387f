"""Every page of the operator's menu as it first appears, in CPU time on the frame thread."""

import gc
import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import journals
from benchmarks.harness import Figure
from cabinet.operator.approval import approved
from cabinet.simulator.player import Player
from cabinet.simulator.simulation import Simulation
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.prerenderer import PreloadPlan
from cabinet.ui.screens import preload

_SIZE = (1920, 1080)
_LISTS = ("Recall", "Time zone", "Closed periods", "Timeline")  # Their rows lead to alike pages.


def _plan(player: Player) -> PreloadPlan:
    return preload.plan(player.sim.cabinet.front.scene(player.sim.clock.now_ms), _SIZE)


class _Walker:
    def __init__(self, player: Player, display: Display) -> None:
        self._player, self._display = player, display
        self.frames_ms: list[tuple[float, str]] = []
        self.waits: list[int] = []
        self._tick_ms = 0.0
        cabinet, tick = player.sim.cabinet, player.sim.cabinet.tick

        def timed(now_ms: float) -> None:
            started = time.thread_time()
            tick(now_ms)
            self._tick_ms = max(self._tick_ms, 1000 * (time.thread_time() - started))

        cabinet.tick = timed  # type: ignore[method-assign]

    def walk(self) -> None:
        player, page = self._player, self._player.view.page
        assert page
        self._show(page.title)
        for at, row in enumerate(page.rows if page.selected is not None else ()):
            if row.kind == "open" and not (page.title in _LISTS and at % 30):
                player.press("select")
                self.walk()
                player.press("back")
            player.press("down")
            self._show(page.title)

    def _show(self, title: str) -> None:
        """Frames until all of the page's words are set. The first pays for the slowest tick."""
        player, display = self._player, self._display
        for count in range(1, 600):
            started = time.thread_time()
            display.issue(frame := player.frame())
            display.preload(_plan(player))
            spent_ms, self._tick_ms = 1000 * (time.thread_time() - started) + self._tick_ms, 0
            self.frames_ms.append((spent_ms, title))
            display.present()
            if display.holds(frame):
                self.waits.append(count)
                return
            time.sleep(1 / 60)


def measure() -> Iterator[Figure]:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with TemporaryDirectory() as scratch:
        folder = journals.build(Path(scratch) / "data", 14)
        player = Player(Simulation(approved(journals.PROFILE), folder, seed=1, durable=False))
        player.sim.system.set_clock(journals.LAST_DAY.replace(tzinfo=None))
        display = Display(_SIZE, title="", cache=Path(scratch) / "art")
        display.show(player.frame())
        while display.preload(_plan(player)):
            time.sleep(0.002)
        gc.freeze()  # As the loop does.
        walker = _Walker(player, display)
        player.press("service")
        walker.walk()
        display.close()
        player.leave()
    worst_ms, title = max(walker.frames_ms)
    yield Figure("a frame of the menu, median", median(ms for ms, _ in walker.frames_ms), "ms")
    yield Figure(f"worst of {len(walker.frames_ms)} frames ({title})", worst_ms, "ms", 2.5)
    yield Figure("frames until a press is drawn whole, median", median(walker.waits), "", 1)
    yield Figure("and at worst", max(walker.waits), "", 1)
