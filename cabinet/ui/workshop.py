"""Prepares art ahead of need, on a thread of its own, so that no frame waits for it."""

from collections.abc import Container
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Condition
from typing import TypeAlias

from cabinet.front.view import Scene
from cabinet.ui import prints, raster
from cabinet.ui.art import Art
from cabinet.ui.prints import Print, PrintFolder

Key: TypeAlias = tuple[Art, float]  # Art, and the scale that it is rasterised at.

_READY_LIMIT_BYTES = 4_000_000  # The thread waits while more than this is uncollected.


class Workshop:
    def __init__(self, cache: Path | None) -> None:
        self.wanted: frozenset[Key] = frozenset()  # What the latest plan expects to be drawn.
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

    def plan(self, scene: Scene, size: tuple[int, int], held: Container[Key], limit: int) -> None:
        """Start on whatever may follow the scene and is not `held`, up to `limit` bytes in all."""
        view = scene.view
        plan = (size, view.screen, view.game, view.name, view.currency, len(view.games))
        if plan != self._plan:
            self._replace_plan(plan)
            self._job = self._thread.submit(self._work, plan, scene, size, held, limit)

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

    def _work(
        self, plan: object, scene: Scene, size: tuple[int, int], held: Container[Key], limit: int
    ) -> None:
        from cabinet.ui.rehearsal import frames_ahead  # It loads every screen, so not at start-up.

        wanted: set[Key] = set()
        for frame in frames_ahead(scene, size):
            keys = {(each.art, each.scale) for each in frame.sprites if each.art} - wanted
            limit -= sum(_bytes(key) for key in keys)
            if limit < 0:
                break
            wanted |= keys
            self.wanted = frozenset(wanted)
            for key in keys:
                with self._changed:
                    self._changed.wait_for(lambda: self._plan != plan or self._has_room())
                if self._plan != plan:
                    return
                if key not in held and key not in self._ready:
                    self._prepare(key)
        if self._folder:
            self._folder.trim()

    def _has_room(self) -> bool:
        return sum(map(_bytes, self._ready)) < _READY_LIMIT_BYTES

    def _prepare(self, key: Key) -> None:
        made, slow = self._folder.fetch(*key) if self._folder else (prints.make(*key), False)
        if slow and self._folder:
            self._folder.keep(*key, made)
        with self._changed:
            self._ready[key] = made


def _bytes(key: Key) -> int:
    width, height = raster.pixel_size(*key)
    return 4 * width * height
