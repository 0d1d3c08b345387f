"""Button lamps, the arm-lock solenoid and the tower lamp."""

from collections.abc import Iterator, Mapping
from math import inf

from cabinet.config.devices import Output
from cabinet.hardware.board import Board
from cabinet.hardware.driver import Driver, Outputs, Report

FLASH_MS = 500


class LampDriver(Driver):
    devices = ("lamps",)
    due_ms = inf  # The tower's next flash.

    def __init__(self, board: Board, wires: Mapping[str, Output]) -> None:
        self._lines = {name: board.output(wire) for name, wire in wires.items()}

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        beat = now_ms // FLASH_MS
        flashing = outputs.tower == "flashing" and "tower" in self._lines
        self.due_ms = (beat + 1) * FLASH_MS if flashing else inf
        tower = outputs.tower == "steady" or (flashing and beat % 2 == 0)
        for name, line in self._lines.items():
            line.set(tower if name == "tower" else name in outputs.lamps)
        return iter(())

    def make_safe(self) -> None:
        for line in self._lines.values():
            line.set(False)
