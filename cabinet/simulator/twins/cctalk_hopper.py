"""The twin of a ccTalk hopper. It finishes its batch without the Pi, and keeps its total."""

from functools import partial
from math import inf

from cabinet.config.cctalk import CctalkHopper
from cabinet.simulator.twins.cctalk_line import ACK, NAK, CctalkLine, Peripheral, Reply
from cabinet.simulator.twins.hopper import COIN_MS, RUNAWAY_COINS
from cabinet.simulator.twins.twin import HopperTwin

EMPTY_MS = 3000
REPORT_MS = 150  # For the host to act on a total that it has read.
OVER_CURRENT, TIMED_OUT, DISABLED, POWER_LOST, ENCRYPTED = 1, 2, 1 << 7, 1 << 16, 1 << 20
CHECKSUM_A = 1 << 10
CORRUPTION_COINS = 5  # What the fault "hopper-memory" adds to the total.


class CctalkHopperTwin(Peripheral, HopperTwin):
    reset_fault, unplugged_fault = "hopper-reset", "hopper-unplugged"
    faults = (*HopperTwin.faults, "hopper-memory", reset_fault, unplugged_fault)
    product, serial = b"TWIN", 710_623
    START_MS = 600

    def __init__(self, line: CctalkLine, settings: CctalkHopper) -> None:
        super().__init__(settings.coin_cents)
        self._connect(line, settings.address)
        self.by_serial = settings.dispense == "serial"  # Such a model counts refusals too.
        self.encrypted = False
        self.total = self.flags = 0
        self._counter = self._remaining = self._paid = self._unpaid = 0
        self._enabled = self._keyed = self._turning = False
        self._reported_ms = -inf

    @property
    def busy(self) -> bool:
        unreported = self._clock.now_ms < self._reported_ms
        return self._turning or (unreported and self.powered and self._line.socket.plugged)

    def fail(self, fault: str) -> None:
        super().fail(fault)
        if fault == "hopper-runaway" and self.powered:
            self._stray_coins = RUNAWAY_COINS
            self._turn()

    def _obey(self, header: int, data: bytes) -> Reply | None:
        match header, len(data):
            case 168, 0:  # Request hopper dispense count.
                read = partial(self._read, self.given_coins)
                return Reply(self.total.to_bytes(3, "little"), arrived=read)
            case 166, 0:  # Request hopper status.
                return Reply(bytes((self._counter, self._remaining, self._paid, self._unpaid)))
            case 163, 0:  # Test hopper.
                flags = self.flags if self._enabled else self.flags | DISABLED
                flags |= ENCRYPTED if self.encrypted else 0
                return Reply(flags.to_bytes(3, "little"))
            case 164, 1:  # Enable hopper.
                self._enabled = data == b"\xa5"
                return ACK
            case 160, 0:  # Request cipher key.
                self._keyed = True
                return Reply(self._line.random.randbytes(8))
            case 167, size if size:  # Dispense hopper coins.
                return self._dispense(data[:-1], data[-1])
            case 172, 0:  # Emergency stop.
                return self._stop()
        return None

    def _dispense(self, proof: bytes, coins: int) -> Reply:
        if self.by_serial:
            proved = proof == self.serial.to_bytes(3, "little")
        else:
            proved = self._keyed and len(proof) == 8
        self._keyed = False
        stopped = self.flags & ~(TIMED_OUT | CHECKSUM_A)
        able = self._enabled and not (self._remaining or stopped or self.encrypted)
        if (proved and able) or self.by_serial:
            self._counter = self._counter % 255 + 1
        if not (proved and able):
            return NAK
        self.flags &= CHECKSUM_A
        self._remaining, self._paid, self._unpaid = coins, 0, 0
        self._turn()
        return Reply(bytes([self._counter]))

    def _stop(self) -> Reply:
        if self._remaining:
            coasting = self.level and "hopper-jam" not in self.failing
            self._restart(0)
            self.flags = 0
            if coasting:
                self._stray_coins = 1
                self._turn()
        return Reply(bytes([self._unpaid]))

    def _restart(self, deaf_ms: float) -> None:
        super()._restart(deaf_ms)
        if self._remaining:
            self._halt(POWER_LOST)
        elif deaf_ms < self.START_MS:
            self.flags = 0
        else:
            self.flags &= POWER_LOST | CHECKSUM_A
        self._counter = self._stray_coins = 0
        self._enabled = self._keyed = self._turning = False

    def _turn(self) -> None:
        if not self._turning:
            self._turning = True
            self._timers.after(COIN_MS, partial(self._drop, 0))

    def _drop(self, idle_ms: float) -> None:
        jammed = "hopper-jam" in self.failing
        dropped = bool(self.level and not jammed and (self._remaining or self._stray_coins))
        if dropped:
            self._give_coin()
            self.total, self._reported_ms = (self.total + 1) & 0xFFFFFF, inf
        if not self._remaining:
            self._stray_coins = max(0, self._stray_coins - 1)
        elif dropped:
            self._remaining, self._paid = self._remaining - 1, self._paid + 1
            if "hopper-memory" in self.failing:
                self._corrupt_total()
        elif jammed or idle_ms >= EMPTY_MS:
            self._halt(OVER_CURRENT if jammed else TIMED_OUT)
        self._turning = bool(self._remaining or self._stray_coins)
        if self._turning:
            self._timers.after(COIN_MS, partial(self._drop, 0 if dropped else idle_ms + COIN_MS))

    def _corrupt_total(self) -> None:
        """Its supply dips, it saves its total wrongly, and it finds that out as it wakes."""
        self.failing.discard("hopper-memory")
        self._restart(self.START_MS)
        self.total = (self.total + CORRUPTION_COINS) & 0xFFFFFF
        self.flags |= CHECKSUM_A

    def _halt(self, flag: int) -> None:
        self.flags |= flag
        self._unpaid, self._remaining = self._remaining, 0

    def _read(self, given_coins: int) -> None:
        if given_coins == self.given_coins and self._reported_ms == inf:
            self._reported_ms = self._clock.now_ms + REPORT_MS
