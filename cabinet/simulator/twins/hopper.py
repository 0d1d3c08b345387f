"""The twin of a parallel hopper: while its motor runs, coins drop past its sensor."""

from cabinet.config import devices
from cabinet.simulator.clock import Timers
from cabinet.simulator.twins.header import PinHeader
from cabinet.simulator.twins.twin import HopperTwin

COIN_MS = 143  # Seven coins a second.
PASSING_MS = 30  # How long a coin blocks the sensor.
RUNAWAY_COINS = 3  # Then the stuck motor switch lets go.


class ParallelHopperTwin(HopperTwin):
    def __init__(self, header: PinHeader, settings: devices.Hopper) -> None:
        super().__init__(settings.coin_cents)
        self._header, self._settings = header, settings
        self._next_coin = Timers(header.clock)
        self._turning = self._passing = self._stuck = False
        header.watch(settings.motor, self._follow_motor)

    @property
    def busy(self) -> bool:
        return self._turning or self._passing

    def power_off(self) -> None:
        self._stray_coins = 0
        self._follow_motor()

    def fail(self, fault: str) -> None:
        super().fail(fault)
        if fault == "hopper-runaway":
            self._stray_coins = RUNAWAY_COINS
            self._follow_motor()

    def mend(self) -> None:
        super().mend()
        self._follow_motor()
        if self._stuck:  # Freeing a coin takes longer than any real coin takes to pass.
            self._header.clock.after(self._settings.jam_after_ms, self._free)

    def _free(self) -> None:
        if self._stuck:
            self._stuck = False
            self._header.drive(self._settings.sensor, False)

    def _follow_motor(self) -> None:
        turning = self._header.driven(self._settings.motor) or self._stray_coins > 0
        if turning and not self._turning:
            if self._settings.kind == "tickets" and not self._passing:  # It may rest on a notch.
                self._header.clock.after(PASSING_MS, self._passed)
            self._next_coin.after(COIN_MS, self._drop)
        elif not turning:
            self._next_coin.cancel()
        self._turning = turning

    def _drop(self) -> None:
        self._next_coin.after(COIN_MS, self._drop)
        if not self._header.driven(self._settings.motor):
            self._stray_coins -= 1
        if self.level and not self._stuck:
            self._stuck = "hopper-jam" in self.failing
            if not self._stuck:
                self._give_coin()
                self._passing = True
                self._header.clock.after(PASSING_MS, self._passed)
            # A jammed dispenser tears its ticket short of the notch; a jammed coin blocks the beam.
            if not (self._stuck and self._settings.kind == "tickets"):
                self._header.drive(self._settings.sensor, True)
        self._follow_motor()

    def _passed(self) -> None:
        self._passing = False
        self._header.drive(self._settings.sensor, False)
