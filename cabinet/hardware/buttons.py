"""The arm, the buttons and the service key on GPIO, and the door switch."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import inf

from cabinet.config.devices import Input
from cabinet.errors import Refusal
from cabinet.hardware.board import Board, InputLine
from cabinet.hardware.driver import Driver, FaultReporter, InputSample, Outputs, Report, Switched

# How long a switch must be closed to count, and open to count again. Closed is longer than a
# coil's spike or half a cycle of mains hum. A heavy arm rattles for longer than a button, and
# nobody can pull it twice in a hurry.
_BUTTON_MS = (12, 25)
_SPARE_MS = (30, 25)  # Longer than any noise on a pin with nothing behind it.
_SLOW_MS = {"lever": (12, 150), "service": (12, 150)}


def hold_times(button: str) -> tuple[int, int]:
    return _SLOW_MS.get(button, _BUTTON_MS)


class ButtonDriver(Driver):
    """A switch that is already closed at the start does nothing until it has been let go."""

    devices = ("buttons",)

    def __init__(
        self, board: Board, wires: Mapping[str, Input], spare_pins: Sequence[int] = ()
    ) -> None:
        self._board, self._wires, self._spare_pins = board, wires, spare_pins
        self._lines = {name: board.input(wire, *hold_times(name)) for name, wire in wires.items()}
        self._spares: dict[int, InputLine | None] = {}  # None where something else holds the pin.
        self._claiming = False

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        switched = [
            Switched(name, edge.active, edge.at_ms)
            for name, line in self._lines.items()
            if line.due_ms <= now_ms
            for edge in line.edges(now_ms)
        ]
        for change in sorted(switched, key=lambda change: change.at_ms):
            if outputs.learning and change.down and change.button != "service":
                yield InputSample("pin", value=self._wires[change.button].pin)
            else:
                yield change
        if outputs.learning or self._spares:
            yield from self._watch_spares(now_ms, outputs.learning)

    @property
    def due_ms(self) -> float:
        lines = (*self._lines.values(), *filter(None, self._spares.values()))
        return -inf if self._claiming else min((line.due_ms for line in lines), default=inf)

    def _watch_spares(self, now_ms: float, learning: bool) -> Iterator[Report]:
        """Pins are claimed one to a step, so that no frame pays for them all."""
        self._claiming = learning and len(self._spares) < len(self._spare_pins)
        if self._claiming:
            pin = self._spare_pins[len(self._spares)]
            self._spares[pin] = None
            with suppress(Refusal):
                self._spares[pin] = self._board.input(Input(pin=pin), *_SPARE_MS)
        for pin, line in self._spares.items():
            if line and not learning:
                self._board.release(pin)
            elif line:
                presses = (edge for edge in line.edges(now_ms) if edge.active)
                yield from (InputSample("pin", value=pin) for _ in presses)
        if not learning:
            self._spares.clear()


class DoorDriver(Driver):
    devices = ("door",)

    def __init__(self, board: Board, wire: Input) -> None:
        self._line = board.input(wire, active_ms=50, idle_ms=200)
        self._open = FaultReporter("door-open", "door")

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        yield from self._open.update(self._line.level.active)
        for edge in self._line.edges(now_ms):
            yield from self._open.update(edge.active)

    @property
    def due_ms(self) -> float:
        return self._line.due_ms
