"""Twins of the pulse acceptor and the DG600F."""

from functools import partial

from cabinet.config import devices
from cabinet.hardware import dg600f
from cabinet.hardware.sim.header import Header
from cabinet.hardware.sim.twin import AcceptorTwin, everyday_coins

FALL_MS = 80  # From the gate, where a coin is accepted, to the sensor that reports it.


class PulseTwin(AcceptorTwin):
    faults = ("coin-jam", "acceptor-reset", "acceptor-unplugged")
    MAX_PULSES = 1000
    GAP_MS = 60

    def __init__(self, header: Header, settings: devices.PulseAcceptor) -> None:
        super().__init__()
        self.coins = everyday_coins(settings.pulse_cents, self.MAX_PULSES * settings.pulse_cents)
        self.width_ms = min(max(30, settings.min_pulse_ms + 1), settings.max_pulse_ms)
        self._header, self._settings = header, settings
        self._owed = 0  # Pulses.
        self._life = 0  # Counts interruptions, so that a pulse begun before one is forgotten.

    @property
    def accepting(self) -> bool:
        lock_out = self._settings.lock_out
        return not self.failing and (lock_out is None or self._header.driven(lock_out))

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
            self._header.clock.after(FALL_MS, partial(self._signal, self._life, True))
        self._owed += pulses
        self.taken_cents += cents
        return True

    def power_on(self) -> None:
        if self._settings.warm_up_ms >= 500 and not self.failing:
            phantom = partial(self._header.play, self._settings.signal, [self.width_ms])
            self._header.clock.after(300, phantom)

    def power_off(self) -> None:
        self.unsignalled_cents += self._owed * self._settings.pulse_cents
        self._owed, self._life = 0, self._life + 1
        self._rest()

    def fail(self, fault: str) -> None:
        if self.busy:  # The coins ahead of the trouble are signalled first.
            self._header.clock.after(50, partial(self.fail, fault))
            return
        super().fail(fault)
        if fault == "acceptor-reset":  # Its line sags as its supply dips.
            self._header.drive(self._settings.signal, True)
            self._header.clock.after(self._settings.max_pulse_ms + 250, self._restarted)
        else:
            self._rest()

    def mend(self) -> None:
        if self.failing - {"acceptor-reset"}:
            self.failing &= {"acceptor-reset"}
            # Clearing a jam takes a moment, so its end is never the end of a valid pulse.
            self.failing.add("acceptor-reset")
            self._header.clock.after(self._settings.max_pulse_ms + 50, self._restarted)

    def _restarted(self) -> None:
        if "acceptor-reset" in self.failing:
            self.failing.discard("acceptor-reset")
            self._rest()

    def _rest(self) -> None:
        self._header.drive(self._settings.signal, "coin-jam" in self.failing)

    def _signal(self, life: int, active: bool) -> None:
        if life != self._life:
            return
        self._header.drive(self._settings.signal, active)
        if not active:
            self._owed -= 1
            self.signalled_cents += self._settings.pulse_cents
        if self._owed:
            delay_ms = self.width_ms if active else self.GAP_MS
            self._header.clock.after(delay_ms, partial(self._signal, life, not active))


class Dg600fTwin(AcceptorTwin):
    faults = ("coin-jam", "acceptor-reset", "acceptor-unplugged")

    def __init__(self, header: Header, settings: devices.SerialAcceptor) -> None:
        super().__init__()
        self.coins = everyday_coins(settings.unit_cents, dg600f.MAX_VALUE * settings.unit_cents)
        self.socket = header.socket(settings.port)
        self._header, self._settings = header, settings
        self._falling = 0

    @property
    def accepting(self) -> bool:
        lock_out = self._settings.lock_out
        jammed = "coin-jam" in self.failing  # It has no way to say so.
        return not jammed and (lock_out is None or self._header.driven(lock_out))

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
