"""The arm, the buttons and the service key on GPIO, and the door switch."""

from collections.abc import Iterator, Mapping
from math import inf

from cabinet.config.devices import Input
from cabinet.hardware.board import Board
from cabinet.hardware.driver import Condition, Driver, Outputs, Report, Switched

# How long a switch must be closed to count, and open to count again. A heavy arm rattles for
# longer than a button, and nobody can pull it twice in a hurry.
_BUTTON_MS = (5, 25)
_SLOW_MS = {"lever": (10, 150), "service": (10, 150)}


def hold_times(button: str) -> tuple[int, int]:
    return _SLOW_MS.get(button, _BUTTON_MS)


class Buttons(Driver):
    """A switch that is already closed at the start does nothing until it has been let go."""

    devices = ("buttons",)

    def __init__(self, board: Board, wires: Mapping[str, Input]) -> None:
        self._lines = {name: board.input(wire, *hold_times(name)) for name, wire in wires.items()}

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        switched = [
            Switched(name, edge.active, edge.at_ms)
            for name, line in self._lines.items()
            if line.due_ms <= now_ms
            for edge in line.edges(now_ms)
        ]
        yield from sorted(switched, key=lambda change: change.at_ms)

    @property
    def due_ms(self) -> float:
        return min((line.due_ms for line in self._lines.values()), default=inf)


class Door(Driver):
    devices = ("door",)

    def __init__(self, board: Board, wire: Input) -> None:
        self._line = board.input(wire, active_ms=50, idle_ms=200)
        self._open = Condition("door-open", "door")

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        yield from self._open.update(self._line.level.active)
        for edge in self._line.edges(now_ms):
            yield from self._open.update(edge.active)

    @property
    def due_ms(self) -> float:
        return self._line.due_ms
