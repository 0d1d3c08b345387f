"""Coin acceptors and bill validators that send pulses, such as the CH-926."""

from collections.abc import Iterator
from math import inf

from cabinet.config.devices import PulseAcceptor as PulseSettings
from cabinet.hardware.board import Board
from cabinet.hardware.debounce import Edge
from cabinet.hardware.driver import Condition, Driver, Heard, Outputs, Report
from cabinet.machine.events import CoinsIn, Note
from cabinet.model import Value

GLITCH_MS = 2
MIN_GAP_MS = 12  # Anything that follows a pulse sooner is the same pulse, broken by noise.
JAM_MS = 1000
NOISE_LOG_MS = 60_000


class Pulse(Value, frozen=True):
    start_ms: float
    width_ms: float
    valid: bool


class PulseDecoder:
    def __init__(self, min_ms: float, max_ms: float) -> None:
        self._min_ms, self._max_ms = min_ms, max_ms
        self._start_ms = self._end_ms = -inf
        self._counted = False

    def feed(self, edge: Edge) -> Pulse | None:
        """A pulse is judged as it ends. The pieces of a broken one are judged together."""
        if edge.active:
            if edge.at_ms - self._end_ms >= MIN_GAP_MS:
                self._counted = False
            self._start_ms = edge.at_ms
            return None
        self._end_ms = edge.at_ms
        if self._counted:
            return None
        width_ms = round(edge.at_ms - self._start_ms, 3) if self._start_ms > -inf else inf
        self._counted = width_ms >= self._min_ms
        return Pulse(self._start_ms, width_ms, self._min_ms <= width_ms <= self._max_ms)


class PulseAcceptor(Driver):
    def __init__(self, board: Board, name: str, settings: PulseSettings) -> None:
        self.devices = (name,)
        self.ready = False
        self._pulse_cents = settings.pulse_cents
        self._lock_out = board.output(settings.lock_out) if settings.lock_out else None
        self._line = board.input(settings.signal, GLITCH_MS, GLITCH_MS)
        self._decoder = PulseDecoder(settings.min_pulse_ms, settings.max_pulse_ms)
        self._warm = (board.boot_id,)
        self._started_ms = board.now_ms()
        self._ready_ms = self._started_ms + settings.warm_up_ms
        self._jam_ms = JAM_MS + settings.max_pulse_ms
        self._jam = Condition("coin-jam", name)
        self._noise_logged_ms = -inf

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        (name,) = self.devices
        if not self.ready and outputs.marks.get(name) == self._warm:
            self._ready_ms = self._started_ms  # Only the program restarted, so pulses are coins.
        for edge in self._line.edges(now_ms):
            if pulse := self._decoder.feed(edge):
                if outputs.measuring and pulse.width_ms < self._jam_ms:
                    yield Heard("pulse", name, pulse.width_ms)
                yield from self._judge(pulse, now_ms)
        jammed = now_ms >= self._jammed_at_ms
        if jammed or not self._line.level.active:
            yield from self._jam.update(jammed)
        if not self.ready and now_ms >= self._ready_ms:
            self.ready = True
            yield CoinsIn(name, (), self._warm)
        if self._lock_out:
            self._lock_out.set(outputs.accept and self.ready)

    @property
    def due_ms(self) -> float:
        jam_ms = inf if self._jam.present else self._jammed_at_ms
        return min(self._line.due_ms, jam_ms, inf if self.ready else self._ready_ms)

    def make_safe(self) -> None:
        if self._lock_out:
            self._lock_out.set(False)

    @property
    def _jammed_at_ms(self) -> float:
        level = self._line.level
        return max(level.at_ms, self._started_ms) + self._jam_ms if level.active else inf

    def _judge(self, pulse: Pulse, now_ms: float) -> Iterator[Report]:
        (name,) = self.devices
        if pulse.valid and pulse.start_ms >= self._ready_ms:
            # Even while locked out: the coin was past the gate when it closed.
            yield CoinsIn(name, (self._pulse_cents,))
        elif pulse.valid:
            yield Note("power-on-pulse", f"{name}: ignored")
        elif pulse.width_ms < self._jam_ms and now_ms >= self._noise_logged_ms + NOISE_LOG_MS:
            self._noise_logged_ms = now_ms
            yield Note("pulse-ignored", f"{name}: {pulse.width_ms:.0f} ms wide")
