"""Rasterises art off the frame: ahead of need where it can, and in a rush where it must."""

import logging
import traceback
from collections.abc import Callable, Container, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Condition
from typing import TypeAlias

from cabinet.front.view import Scene
from cabinet.ui.engine import bitmaps
from cabinet.ui.engine.art import Art
from cabinet.ui.engine.bitmaps import Print, PrintFolder
from cabinet.ui.engine.frame import Frame
from cabinet.ui.screens.preload import focus, screens_ahead

Key: TypeAlias = tuple[Art, float]  # Art, and the scale that it is rasterised at.

# There is no room for every backdrop. The likeliest are kept whole, and the rest as sketches
# this many times smaller, which stand in for the moment that the whole one takes to arrive.
SKETCH = 4
_WHOLE_BACKDROPS = 2
_READY_LIMIT_BYTES = 2_000_000  # Planning waits while more than this is uncollected.


class Prerenderer:
    """`held_bytes` gives the size of art that is already a texture, and 0 for any other."""

    def __init__(self, cache: Path | None, held_bytes: Callable[[Key], int]) -> None:
        self.wanted: Container[Key] = ()  # What the latest plan expects to be drawn.
        self._held_bytes = held_bytes
        self._folder = PrintFolder(cache)
        self._planner = ThreadPoolExecutor(1, "art")
        self._rusher = ThreadPoolExecutor(1, "rush")
        self._jobs: list[Future[None]] = []
        self._plan: object = None
        self._logged: set[tuple[type[Exception], str, int | None]] = set()
        self._changed = Condition()  # Guards the two below.
        self._making: set[Key] = set()
        self._ready: dict[Key, Print] = {}

    @property
    def busy(self) -> bool:
        for job in [job for job in self._jobs if job.done()]:
            self._jobs.remove(job)
            job.result()  # Nobody may play on while art that is on the screen cannot be made.
        return bool(self._jobs or self._ready)

    def plan(self, scene: Scene, size: tuple[int, int], room_bytes: int) -> None:
        """Start on as much of what may follow the scene as there is room for."""
        view = scene.view
        plan = (size, view.screen, focus(scene), view.name, view.currency, len(view.games))
        if plan != self._plan:
            self._replace_plan(plan)
            self._jobs.append(self._planner.submit(self._work, plan, scene, size, room_bytes))

    @contextmanager
    def ahead_of_need(self) -> Iterator[None]:
        """An error in work that nobody is waiting for is logged, once, and does not stop play."""
        try:
            yield
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (fault := (type(error), place.filename, place.lineno)) not in self._logged:
                self._logged.add(fault)
                logging.getLogger(__name__).exception(
                    "A screen could not be drawn ahead of need. Play goes on. Please report this:"
                )

    def rush(self, key: Key) -> None:
        """Have it ready as soon as may be."""
        if self._claim(key):
            self._jobs.append(self._rusher.submit(self._prepare, key))

    def take(self, key: Key) -> Print | None:
        with self._changed:
            self._changed.notify()
            return self._ready.pop(key, None)

    def take_any(self) -> tuple[Key, Print] | None:
        with self._changed:
            self._changed.notify()
            return self._ready.popitem() if self._ready else None

    def fetch(self, key: Key) -> Print:
        """A print, however long it takes."""
        made, slow = self._folder.fetch(*key)
        if slow:
            self._planner.submit(self._folder.keep, *key, made)
        return made

    def close(self) -> None:
        self._replace_plan(None)
        self._rusher.shutdown(cancel_futures=True)
        self._planner.shutdown()

    def _replace_plan(self, plan: object) -> None:
        with self._changed:
            self._plan = plan
            self._changed.notify()

    def _work(self, plan: object, scene: Scene, size: tuple[int, int], room_bytes: int) -> None:
        with self.ahead_of_need():
            self._follow(plan, scene, size, room_bytes)

    def _frames(self, scene: Scene, size: tuple[int, int]) -> Iterator[Frame]:
        for screen in screens_ahead(scene, size):
            with self.ahead_of_need():
                yield from screen

    def _follow(self, plan: object, scene: Scene, size: tuple[int, int], room_bytes: int) -> None:
        wanted: dict[Key, None] = {}
        backdrops: list[Key] = []
        for key in _needs(self._frames(scene, size), backdrops):
            if self._plan != plan:
                return
            if key not in wanted:
                size_bytes = self._held_bytes(key) or bitmaps.likely_bytes(*key)
                if size_bytes <= room_bytes:
                    wanted[key], room_bytes = None, room_bytes - size_bytes
        self.wanted = wanted.keys()
        for key in wanted:
            if not self._go_on(plan):
                return
            if not self._held_bytes(key) and self._claim(key):
                with self.ahead_of_need():
                    self._prepare(key)
        for key in backdrops:
            if self._plan == plan and key not in wanted:
                with self.ahead_of_need():
                    self._folder.stock(*key)
        self._folder.trim()

    def _go_on(self, plan: object) -> bool:
        """Wait for room, and say whether the plan still stands."""
        with self._changed:
            # Not for ever: the interpreter cannot exit while this thread waits.
            woken = self._changed.wait_for(lambda: self._plan != plan or self._has_room(), 5)
            return woken and self._plan == plan

    def _has_room(self) -> bool:
        return sum(made.size_bytes for made in self._ready.values()) < _READY_LIMIT_BYTES

    def _claim(self, key: Key) -> bool:
        with self._changed:
            if key in self._making or key in self._ready:
                return False
            self._making.add(key)
            return True

    def _prepare(self, key: Key) -> None:
        try:
            made, slow = self._folder.fetch(*key)
            with self._changed:
                self._ready[key] = made
        finally:  # If it failed, a frame that needs it must be able to ask again.
            with self._changed:
                self._making.remove(key)
        if slow:
            self._folder.keep(*key, made)


def sketch_of(key: Key) -> Key:
    return key[0], key[1] / SKETCH


def _needs(frames: Iterator[Frame], backdrops: list[Key]) -> Iterator[Key]:
    """The art to hold, likeliest first. Every backdrop that it meets is added to the list."""
    for frame in frames:
        for key in ((each.art, each.scale) for each in frame.sprites if each.art):
            if not frame.is_backdrop(key[0]):
                yield key
            elif key not in backdrops:
                backdrops.append(key)
                yield sketch_of(key)
                if len(backdrops) <= _WHOLE_BACKDROPS:
                    yield key
