"""Twins of the pulse acceptor and the DG600F."""

from collections.abc import Callable
from functools import partial

from cabinet.config import devices
from cabinet.hardware import dg600f
from cabinet.simulator.clock import Timers
from cabinet.simulator.twins.header import PinHeader
from cabinet.simulator.twins.twin import AcceptorTwin, everyday_coins

FALL_MS = 80  # From the gate, where a coin is accepted, to the sensor that reports it.


class PulseTwin(AcceptorTwin):
    MAX_PULSES = 1000
    GAP_MS = 60

    def __init__(self, header: PinHeader, settings: devices.PulseAcceptor) -> None:
        super().__init__()
        self.coins = everyday_coins(settings.pulse_cents, self.MAX_PULSES * settings.pulse_cents)
        self.width_ms = min(max(30, settings.min_pulse_ms + 1), settings.max_pulse_ms)
        self._header, self._settings = header, settings
        self._owed = 0  # Pulses.
        self._timers = Timers(header.clock)

    @property
    def accepting(self) -> bool:
        return not self.failing and _unlocked(self._header, self._settings.lock_out)

    @property
    def busy(self) -> bool:
        return self._owed > 0

    @property
    def crowded(self) -> bool:
        return self._owed > 5

    def insert(self, cents: int) -> bool:
        pulses, odd_cents = divmod(cents, self._settings.pulse_cents)
        if not self.accepting or odd_cents or not 0 < pulses <= self.MAX_PULSES:
            return False
        if not self._owed:
            self._after(FALL_MS, self._begin_pulse)
        self._owed += pulses
        self.taken_cents += cents
        return True

    def power_on(self) -> None:
        self.failing.discard("acceptor-reset")
        if self._settings.warm_up_ms >= 500 and not self.failing:
            phantom = partial(self._header.play, self._settings.signal, [self.width_ms])
            self._header.clock.after(300, phantom)

    def power_off(self) -> None:
        self.unsignalled_cents += self._owed * self._settings.pulse_cents
        self._owed = 0
        self._timers.cancel()
        self._header.drive(self._settings.signal, "coin-jam" in self.failing)

    def fail(self, fault: str) -> None:
        super().fail(fault)
        if not self._owed:  # Otherwise the coins ahead of the fault are signalled first.
            self._after(self.GAP_MS, self._follow_faults)

    def mend(self) -> None:
        super().mend()
        if self._header.active(self._settings.signal) and not self._owed:
            self.fail("acceptor-reset")  # Clearing a jam is too slow to look like a pulse.

    def _after(self, delay_ms: float, happen: Callable[[], None]) -> None:
        """Replaces whatever the line was going to do next."""
        self._timers.cancel()
        self._timers.after(delay_ms, happen)

    def _follow_faults(self) -> None:
        """A jam blocks the sensor, and a dip in the supply makes the line sag for a while."""
        active = bool(self.failing & {"coin-jam", "acceptor-reset"})
        self._header.drive(self._settings.signal, active)
        if "acceptor-reset" in self.failing:
            self._after(self._settings.max_pulse_ms + 250, self._restart)

    def _restart(self) -> None:
        self.failing.discard("acceptor-reset")
        self._follow_faults()

    def _begin_pulse(self) -> None:
        self._header.drive(self._settings.signal, True)
        self._after(self.width_ms, self._end_pulse)

    def _end_pulse(self) -> None:
        self._header.drive(self._settings.signal, False)
        self._owed -= 1
        self.signalled_cents += self._settings.pulse_cents
        if self._owed:
            self._after(self.GAP_MS, self._begin_pulse)
        elif self.failing:  # Otherwise it would cut short a script's next signal.
            self._after(self.GAP_MS, self._follow_faults)


class Dg600fTwin(AcceptorTwin):
    def __init__(self, header: PinHeader, settings: devices.SerialAcceptor) -> None:
        super().__init__()
        self.coins = everyday_coins(settings.unit_cents, dg600f.MAX_VALUE * settings.unit_cents)
        self.socket = header.socket(settings.port)
        self._header, self._settings = header, settings
        self._falling = 0

    @property
    def accepting(self) -> bool:
        jammed = "coin-jam" in self.failing  # It has no way to say so.
        return not jammed and _unlocked(self._header, self._settings.lock_out)

    @property
    def busy(self) -> bool:
        return self._falling > 0

    def insert(self, cents: int) -> bool:
        value, odd_cents = divmod(cents, self._settings.unit_cents)
        if not self.accepting or odd_cents or not 0 < value <= dg600f.MAX_VALUE:
            return False
        self.taken_cents += cents
        self._falling += 1
        self._header.clock.after(FALL_MS, partial(self._report, value))
        return True

    def fail(self, fault: str) -> None:
        if fault == "acceptor-reset":
            self.socket.send(b"\x00")  # A UART reads the dip in its line as a zero.
            return
        super().fail(fault)
        self.socket.plug("acceptor-unplugged" not in self.failing)

    def mend(self) -> None:
        super().mend()
        self.socket.plug(True)

    def _report(self, value: int) -> None:
        self._falling -= 1
        if self.socket.send(dg600f.frame(value)):
            self.signalled_cents += value * self._settings.unit_cents
        else:
            self.unsignalled_cents += value * self._settings.unit_cents


def _unlocked(header: PinHeader, lock_out: devices.Output | None) -> bool:
    return lock_out is None or header.driven(lock_out)
