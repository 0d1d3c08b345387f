"""An electromechanical counter, which follows a meter at its own slow pace."""

from collections.abc import Callable, Iterator
from math import inf

from cabinet.config.devices import Output
from cabinet.hardware.board import Board
from cabinet.hardware.driver import Driver, Outputs, Report
from cabinet.machine.events import Counted

STROKE_MS = 60  # On, then off. The slowest common counters manage ten counts a second.


class CounterDriver(Driver):
    """Its backlog is the meter less its checkpoint, so it outlives a power cut."""

    def __init__(
        self,
        board: Board,
        name: str,
        wire: Output,
        count_cents: int,
        meter: Callable[[Outputs], int],
    ) -> None:
        self.devices = (name,)
        self._coil = board.output(wire)
        self._count_cents = count_cents
        self._meter = meter
        self._counted: int | None = None
        self._tested = 0
        self._stroke_ends_ms = inf

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        (name,) = self.devices
        stored = outputs.checkpoints.get(name)
        if self._counted is None:
            # One that has just been fitted starts from today, not from the cabinet's first coin.
            self._counted = int(stored[0]) if stored else self._meter(outputs)
            yield Counted(name, self._counted)
        if now_ms < self._stroke_ends_ms < inf:
            return
        self._stroke_ends_ms = now_ms + STROKE_MS
        if self._coil.on:
            self._coil.set(False)
        elif self._tested < outputs.test_clicks.get(name, 0):
            self._coil.set(True)
            self._tested += 1
        # Waiting for the last click to be stored leaves at most one in doubt at a power cut.
        elif (
            stored == (self._counted,) and self._meter(outputs) >= self._counted + self._count_cents
        ):
            self._coil.set(True)
            self._counted += self._count_cents
            yield Counted(name, self._counted)
        else:
            self._stroke_ends_ms = inf

    @property
    def due_ms(self) -> float:
        return self._stroke_ends_ms

    def make_safe(self) -> None:
        self._coil.set(False)
