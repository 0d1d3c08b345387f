"""Prepares art ahead of need, on a thread of its own, so that no frame waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Condition
from typing import TypeAlias

from cabinet.front.view import Scene
from cabinet.ui import prints, raster
from cabinet.ui.art import Art
from cabinet.ui.prints import Print, PrintFolder
from cabinet.ui.rehearsal import focus, frames_ahead

Key: TypeAlias = tuple[Art, float]  # Art, and the scale that it is rasterised at.

_READY_LIMIT_BYTES = 4_000_000  # The thread waits while more than this is uncollected.


class Workshop:
    """`held_bytes` gives the size of art that is already a texture, and 0 for any other."""

    def __init__(
        self, cache: Path | None, held_bytes: Callable[[Key], int], limit_bytes: int
    ) -> None:
        self.wanted: set[Key] = set()  # What the latest plan expects to be drawn.
        self._held_bytes = held_bytes
        self._limit_bytes = limit_bytes
        self._folder = PrintFolder(cache) if cache else None
        self._thread = ThreadPoolExecutor(1, "art")
        self._job: Future[None] | None = None
        self._plan: object = None
        self._ready: dict[Key, Print] = {}
        self._changed = Condition()

    @property
    def busy(self) -> bool:
        if self._job and self._job.done():
            self._job.result()  # A fault in a screen must not pass unseen.
            self._job = None
        return bool(self._job or self._ready)

    def plan(self, scene: Scene, size: tuple[int, int]) -> None:
        """Start on whatever may follow the scene, as far as the limit allows."""
        view = scene.view
        plan = (size, view.screen, focus(scene), view.name, view.currency, len(view.games))
        if plan != self._plan:
            self._replace_plan(plan)
            self._job = self._thread.submit(self._work, plan, scene, size)
            if self._folder:
                self._thread.submit(self._folder.trim)

    def next_ready(self) -> tuple[Key, Print] | None:
        with self._changed:
            self._changed.notify()
            return self._ready.popitem() if self._ready else None

    def now(self, key: Key, *, disk: bool) -> Print:
        """A print that a frame cannot do without."""
        with self._changed:
            made = self._ready.pop(key, None)
            self._changed.notify()
        if made or not (disk and self._folder):
            return made or prints.make(*key)
        made, slow = self._folder.fetch(*key)
        if slow:
            self._thread.submit(self._folder.keep, *key, made)
        return made

    def close(self) -> None:
        self._replace_plan(None)
        self._thread.shutdown()

    def _replace_plan(self, plan: object) -> None:
        with self._changed:
            self._plan = plan
            self._changed.notify()

    def _work(self, plan: object, scene: Scene, size: tuple[int, int]) -> None:
        wanted: set[Key] = set()
        room = self._limit_bytes
        for frame in frames_ahead(scene, size):
            for key in ((each.art, each.scale) for each in frame.sprites if each.art):
                if key in wanted:
                    continue
                with self._changed:
                    self._changed.wait_for(lambda: self._plan != plan or self._has_room())
                    ready = self._ready.get(key)
                width, height = raster.pixel_size(*key)
                if self._plan != plan or room < 4 * width * height:
                    return
                wanted.add(key)
                self.wanted.add(key)
                room -= self._held_bytes(key) or (ready or self._prepare(key)).size_bytes
            self.wanted = set(wanted)

    def _has_room(self) -> bool:
        return sum(made.size_bytes for made in self._ready.values()) < _READY_LIMIT_BYTES

    def _prepare(self, key: Key) -> Print:
        made, slow = self._folder.fetch(*key) if self._folder else (prints.make(*key), False)
        if slow and self._folder:
            self._folder.keep(*key, made)
        with self._changed:
            self._ready[key] = made
        return made
