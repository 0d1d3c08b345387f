"""Keeps the metrics file of a running cabinet fresh."""

from functools import partial
from math import inf

from cabinet.errors import Refusal
from cabinet.journal import identity
from cabinet.machine.events import Note
from cabinet.operator.context import MenuContext
from cabinet.operator.jobs import Jobs
from cabinet.operator.metrics import MetricsFile


class MetricsExport:
    def __init__(self, context: MenuContext, jobs: Jobs, backend: str) -> None:
        self._context, self._jobs, self._backend = context, jobs, backend
        self._next_ms = -inf
        self._health: object = None
        self._writing = self._failing = False

    @property
    def due_ms(self) -> float:
        wanted = self._context.settings.running.metrics.folder
        return self._next_ms if wanted and not self._writing else inf

    def write_soon(self) -> None:
        self._next_ms = -inf

    def step(self, now_ms: float) -> None:
        """A tilt, a start or a stop is written at once."""
        if self.due_ms < inf:
            health = self._context.status.tilts, self._context.state.running
            if now_ms >= self._next_ms or health != self._health:
                self._health = health
                self._jobs.run(self._write(now_ms))

    async def _write(self, now_ms: float) -> None:
        context, wanted = self._context, self._context.settings.running.metrics
        self._writing, self._next_ms = True, now_ms + 1000 * wanted.every_s
        tilts = tuple(context.status.tilts)
        figures = partial(MetricsFile, context.state, tilts, self._backend, context.system.now())
        folder, serial = context.folder, context.settings.running.machine.serial

        def write() -> None:
            figures(identity.given(folder, serial)).write(folder.path / wanted.folder)

        try:
            await self._jobs.in_background(write)
            self._failing = False
        except Refusal as refusal:
            if not self._failing:
                context.send(Note("metrics-failed", refusal.english))
            self._failing = True
        self._writing = False
