"""Coin acceptors and bill validators that send pulses, such as the CH-926."""

from collections.abc import Iterator
from math import inf

from cabinet.config.devices import PulseAcceptor
from cabinet.hardware.board import Board
from cabinet.hardware.counting_log import CountingLog
from cabinet.hardware.driver import Driver, FaultReporter, InputSample, Outputs, Report
from cabinet.hardware.pulse_decoder import Pulse, PulseDecoder
from cabinet.hardware.pulse_faults import LockOutCheck, WidthCheck
from cabinet.machine.events import Alarm, Checkpoint, CoinsIn, Fault, Note
from cabinet.machine.state import BILLS

JAM_MS = 1000
SETTINGS_TABLES = {"coin": "pulse_acceptor", BILLS: "bill_validator"}  # Each device's settings.


def count_ignored(log: CountingLog, pulse: Pulse, now_ms: float) -> None:
    if pulse.start_ms == -inf:
        log.count(now_ms, "begun before the start")
    elif pulse.verdict == "noise":
        log.count(now_ms, "spike in a burst", pulse.parts)
    else:
        log.count(now_ms, pulse.verdict, width_ms=pulse.width_ms)


class PulseDriver(Driver):
    def __init__(self, board: Board, name: str, settings: PulseAcceptor) -> None:
        self.devices = (name,)
        self.ready = False
        self._name = name
        self._pulse_cents = settings.pulse_cents
        self._lock_out = board.output(settings.lock_out) if settings.lock_out else None
        self._line = board.input(settings.signal, 0, 0)
        limits = (settings.min_pulse_ms, settings.max_pulse_ms)
        self._decoder = PulseDecoder(self._line.level.active, *limits)
        self._checkpoint: Checkpoint = (board.boot_id, *limits)
        self._started_ms = board.now_ms()
        self._ready_ms = self._started_ms + settings.warm_up_ms
        self._shut_ms = self._started_ms if self._lock_out else inf  # inf while money may enter.
        self._jam_ms = JAM_MS + settings.max_pulse_ms
        self._jam = FaultReporter("coin-jam", name)
        self._ignored = CountingLog("pulse-ignored", name)
        self._widths = WidthCheck(SETTINGS_TABLES[name], settings)
        self._late_money = LockOutCheck(SETTINGS_TABLES[name])

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        stored = outputs.checkpoints.get(self._name, ())
        if not self.ready and stored[:1] == self._checkpoint[:1]:
            self._ready_ms = self._started_ms  # Only the program restarted, so pulses are coins.
        for pulse in self._pulses(now_ms):
            yield from self._judge(pulse, now_ms, outputs.measuring)
        yield from self._ignored.notes(now_ms)
        jammed = now_ms >= self._jammed_at_ms
        if jammed or self._jammed_at_ms == inf:
            yield from self._jam.update(jammed)
        if not self.ready and now_ms >= self._ready_ms:
            self.ready = True
            # New limits end a tilt that the old ones caused.
            if stored[1:] != self._checkpoint[1:]:
                yield Fault("acceptor-fault", self._name, present=False)
            yield CoinsIn(self._name, (), self._checkpoint)
        if self._lock_out:
            self._lock_out.set(outputs.accept and self.ready)
            self._shut_ms = inf if self._lock_out.on else min(self._shut_ms, now_ms)

    @property
    def due_ms(self) -> float:
        return min(
            self._line.due_ms,
            self._decoder.due_ms,
            self._ignored.due_ms,
            inf if self._jam.present else self._jammed_at_ms,
            inf if self.ready else self._ready_ms,
        )

    def make_safe(self) -> None:
        if self._lock_out:
            self._lock_out.set(False)

    @property
    def _jammed_at_ms(self) -> float:
        return max(self._decoder.held_since_ms, self._started_ms) + self._jam_ms

    def _pulses(self, now_ms: float) -> Iterator[Pulse]:
        for edge in self._line.edges(now_ms):
            yield from self._decoder.feed(edge)
        yield from self._decoder.settle(now_ms)

    def _judge(self, pulse: Pulse, now_ms: float, measuring: bool) -> Iterator[Report]:
        warm = pulse.start_ms >= self._ready_ms
        if pulse.verdict != "valid":
            count_ignored(self._ignored, pulse, now_ms)
        elif warm:  # Even while locked out: the coin was past the gate when it closed.
            yield CoinsIn(self._name, (self._pulse_cents,))
        else:
            yield Note("power-on-pulse", f"{self._name}: ignored")
        if pulse.verdict == "noise":
            return
        if measuring and pulse.width_ms < self._jam_ms:
            yield InputSample("pulse", self._name, pulse.width_ms)
        elif not measuring and warm and (fault := self._fault(pulse)):
            yield Alarm("acceptor-fault", self._name, fault)

    def _fault(self, pulse: Pulse) -> str:
        # Behind a shut gate a wrong pulse is no coin. The hopper's motor may be making it.
        fault = self._widths.fault(pulse) if pulse.start_ms < self._shut_ms else ""
        return self._late_money.fault(pulse, self._shut_ms) if pulse.verdict == "valid" else fault
