"""The twin of a parallel hopper: while its motor runs, coins drop past its sensor."""

from functools import partial

from cabinet.config import devices
from cabinet.simulator.twins.header import Header
from cabinet.simulator.twins.twin import HopperTwin

COIN_MS = 143  # Seven coins a second.
SHADE_MS = 30
RUNAWAY_COINS = 3  # Then the stuck motor switch lets go.


class ParallelHopperTwin(HopperTwin):
    def __init__(self, header: Header, settings: devices.Hopper) -> None:
        super().__init__(settings.coin_cents)
        self._header, self._settings = header, settings
        self._turning = False
        self._run = 0  # Counts starts and stops, so that a coin due in an earlier run is forgotten.
        self._stray_coins = 0
        self._shaded = self._stuck = False
        header.watch(settings.motor, self._follow_motor)

    @property
    def busy(self) -> bool:
        return self._turning or self._shaded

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
        self._stray_coins = 0
        self._follow_motor()
        if self._stuck:  # Freeing a coin takes longer than any real coin takes to pass.
            self._header.clock.after(self._settings.jam_after_ms, self._free)

    def _free(self) -> None:
        if self._stuck:
            self._stuck = False
            self._header.drive(self._settings.sensor, False)

    def _follow_motor(self) -> None:
        turning = self._header.driven(self._settings.motor) or self._stray_coins > 0
        if turning != self._turning:
            self._turning, self._run = turning, self._run + 1
            if turning and self._settings.kind == "tickets" and not self._shaded:
                self._header.clock.after(SHADE_MS, self._passed)  # It may have rested on a notch.
            if turning:
                self._header.clock.after(COIN_MS, partial(self._drop, self._run))

    def _drop(self, run: int) -> None:
        if run != self._run:
            return
        self._header.clock.after(COIN_MS, partial(self._drop, run))
        if not self._header.driven(self._settings.motor):
            self._stray_coins -= 1
        if self.level and not self._stuck:
            self._stuck = "hopper-jam" in self.failing
            if not self._stuck:
                self.level, self.given_coins, self._shaded = (
                    self.level - 1,
                    self.given_coins + 1,
                    True,
                )
                self._header.clock.after(SHADE_MS, self._passed)
            # A jammed dispenser tears its ticket short of the notch; a jammed coin blocks the beam.
            if not (self._stuck and self._settings.kind == "tickets"):
                self._header.drive(self._settings.sensor, True)
        self._follow_motor()

    def _passed(self) -> None:
        self._shaded = False
        self._header.drive(self._settings.sensor, False)
