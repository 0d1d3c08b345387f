"""A wire on which money arrives as pulses: its pulses, the log of the rest, and its jams."""

from collections.abc import Iterator
from math import inf

from cabinet.config.devices import Input
from cabinet.hardware.board import Board
from cabinet.hardware.counting_log import CountingLog
from cabinet.hardware.driver import FaultReporter, Report
from cabinet.hardware.pulse_decoder import MIN_GAP_MS, Pulse, PulseDecoder


def count_ignored(log: CountingLog, pulse: Pulse, now_ms: float) -> None:
    if pulse.start_ms == -inf:
        log.count(now_ms, "begun before the start")
    elif pulse.verdict == "noise":
        log.count(now_ms, "spike in a burst", pulse.parts)
    else:
        log.count(now_ms, pulse.verdict, width_ms=pulse.width_ms)


class PulseLine:
    def __init__(
        self,
        board: Board,
        name: str,
        wire: Input,
        widths_ms: tuple[int, int],
        jam_ms: int,
        gap_ms: float = MIN_GAP_MS,
    ) -> None:
        self.started_ms, self.jam_ms = board.now_ms(), jam_ms
        self.ignored = CountingLog("pulse-ignored", name)
        self._line = board.input(wire, 0, 0)
        self._decoder = PulseDecoder(self._line.level.active, *widths_ms, gap_ms)
        self._jam = FaultReporter("coin-jam", name)
        self._jam_began_ms: float | None = None  # Of the last that was reported.

    @property
    def busy(self) -> bool:
        return self._decoder.busy

    @property
    def due_ms(self) -> float:
        jam_ms = inf if self._jam.present else self._jammed_at_ms
        return min(self._line.due_ms, self._decoder.due_ms, self.ignored.due_ms, jam_ms)

    def pulses(self, now_ms: float) -> Iterator[Pulse]:
        """Bursts of noise are only logged. A pulse that began before the start is too wide."""
        for pulse in self._decoded(now_ms):
            if pulse.verdict != "valid" and not self._was_a_jam(pulse):
                count_ignored(self.ignored, pulse, now_ms)
            if pulse.verdict != "noise":
                yield pulse

    def ended_ms(self, pulse: Pulse, now_ms: float) -> float:
        return now_ms if pulse.start_ms == -inf else pulse.start_ms + pulse.width_ms

    def reports(self, now_ms: float, jam_detail: str = "") -> Iterator[Report]:
        yield from self.ignored.notes(now_ms)
        jammed = now_ms >= self._jammed_at_ms
        if jammed:
            self._jam_began_ms = self._decoder.held_since_ms
        if jammed or self._jammed_at_ms == inf:
            yield from self._jam.update(jammed, jam_detail)

    @property
    def _jammed_at_ms(self) -> float:
        return max(self._decoder.held_since_ms, self.started_ms) + self.jam_ms

    def _was_a_jam(self, pulse: Pulse) -> bool:
        """A jam has its own events. Logged as a pulse too, its clearing would look like a coin."""
        return self._jam_began_ms is not None and pulse.start_ms <= self._jam_began_ms

    def _decoded(self, now_ms: float) -> Iterator[Pulse]:
        for edge in self._line.edges(now_ms):
            yield from self._decoder.feed(edge)
        yield from self._decoder.settle(now_ms)
