"""The ccTalk wire and what every device on it has in common, written apart from the driver."""

from abc import ABC, abstractmethod
from binascii import crc_hqx
from collections.abc import Callable
from functools import partial
from math import inf
from random import Random
from typing import NamedTuple

from cabinet.config.cctalk import Cctalk
from cabinet.simulator.clock import Timers
from cabinet.simulator.twins.header import PinHeader
from cabinet.simulator.twins.twin import Twin

BYTE_MS = 1.042
THINK_MS = 2
NOISY = 0.15  # The share of exchanges that the fault "line-noise" spoils.
MISHAPS = (
    "corrupt-command",
    "drop-command",
    "delay-command",
    "corrupt-echo",
    "corrupt-reply",
    "cut-reply",
    "drop-reply",
    "delay-reply",
    "busy",
)


class Reply(NamedTuple):
    data: bytes = b""
    header: int = 0
    arrived: Callable[[], None] | None = None  # Called if the host gets it whole and in time.


ACK, NAK, BUSY = Reply(), Reply(header=5), Reply(header=6)


class Peripheral(Twin, ABC):
    """Its one cable carries both its power and its data."""

    reset_fault: str
    unplugged_fault: str
    product: bytes
    serial: int
    START_MS = 300  # Deaf for this long after its power comes on.

    def _connect(self, line: "CctalkLine", address: int) -> None:
        self._line, self._clock = line, line.clock
        self._mains = False
        self._awake_ms = inf
        self._timers = Timers(line.clock)
        line.peripherals[address] = self

    @property
    def powered(self) -> bool:
        return self._mains and self.unplugged_fault not in self.failing

    def power_on(self) -> None:
        self._mains = True
        self._restart(self.START_MS)

    def power_off(self) -> None:
        self._mains = False
        self._restart(self.START_MS)

    def fail(self, fault: str) -> None:
        if fault != self.reset_fault:
            super().fail(fault)
        if fault in (self.reset_fault, self.unplugged_fault):
            self._restart(self.START_MS)

    def mend(self) -> None:
        unplugged = self.unplugged_fault in self.failing
        super().mend()
        if unplugged:
            self._restart(self.START_MS)

    def answer(self, header: int, data: bytes) -> Reply | None:
        if self._clock.now_ms < self._awake_ms:
            return None
        match header:
            case 1:  # Reset device.
                self._restart(40)
                return ACK
            case 242:  # Request serial number.
                return Reply(self.serial.to_bytes(3, "little"))
            case 244:  # Request product code.
                return Reply(self.product)
            case 254:  # Simple poll.
                return ACK
        return self._obey(header, data)

    @abstractmethod
    def _obey(self, header: int, data: bytes) -> Reply | None:
        """None for a command that it does not know."""

    def _restart(self, deaf_ms: float) -> None:
        self._timers.cancel()
        self._awake_ms = self._clock.now_ms + deaf_ms if self.powered else inf


class CctalkLine(Twin):
    """Like a USB adapter, it hands over an echo and a prompt reply together."""

    faults = ("line-noise",)

    def __init__(self, header: PinHeader, settings: Cctalk) -> None:
        super().__init__()
        self.clock = header.clock
        self.socket = header.socket(settings.port, self._written)
        self.peripherals: dict[int, Peripheral] = {}
        self.echoes = settings.echo != "off"
        self.noise = 0.0  # The share of exchanges that are spoilt even without the fault.
        self.random = Random(0)
        self.planned: dict[int, list[str]] = {}  # Mishaps for the next commands with each header.
        self._crc = settings.checksum == "crc"
        self._timeout_ms = settings.reply_ms
        self._traffic = 0  # Counts what is put on the wire, so that a collision can be told.

    def send(self, data: bytes) -> bool:
        """Put bytes on the wire. False if the host was not listening."""
        self._traffic += 1
        return self.socket.send(data)

    def _written(self, raw: bytes) -> None:
        self._traffic += 1
        mishap = self._mishap(raw)
        if mishap == "corrupt-command":
            raw = self._corrupt(raw)
        self.clock.after(len(raw) * BYTE_MS, partial(self._sent, raw, mishap, self._traffic))

    def _sent(self, raw: bytes, mishap: str, traffic: int) -> None:
        echo = (self._corrupt(raw) if mishap == "corrupt-echo" else raw) if self.echoes else b""
        late_ms = self._timeout_ms * self.random.uniform(1.1, 2.5) if mishap else 0
        reply = None
        if mishap == "delay-command":
            self.clock.after(late_ms, partial(self._obey_late, raw))
        elif mishap != "drop-command":
            reply = self._ask(raw, busy=mishap == "busy")
        answer = self._framed(raw[0], reply) if reply and mishap != "drop-reply" else b""
        if answer and mishap == "delay-reply":
            self.clock.after(late_ms, partial(self.send, answer))
            answer = b""
        elif answer and mishap == "corrupt-reply":
            answer = self._corrupt(answer)
        elif answer and mishap == "cut-reply":
            answer = answer[: self.random.randrange(len(answer))]
        intact = not mishap or (mishap == "corrupt-echo" and not echo)
        arrived = reply.arrived if reply and intact else None
        deliver = partial(self._deliver, echo + answer, traffic, arrived)
        self.clock.after(THINK_MS + len(answer) * BYTE_MS, deliver)

    def _deliver(self, data: bytes, traffic: int, arrived: Callable[[], None] | None) -> None:
        alone = traffic == self._traffic
        if data and self.send(data) and alone and arrived:
            arrived()

    def _obey_late(self, raw: bytes) -> None:
        if reply := self._ask(raw, busy=False):
            self.send(self._framed(raw[0], reply))

    def _ask(self, raw: bytes, busy: bool) -> Reply | None:
        peripheral = self.peripherals.get(raw[0])
        if not (peripheral and peripheral.powered and len(raw) > 4 and len(raw) == raw[1] + 5):
            return None
        if self._crc:
            intact = crc_hqx(raw[:2] + raw[3:-1], 0) == raw[2] | raw[-1] << 8
        else:
            intact = sum(raw) % 256 == 0
        if not intact:
            return None
        return BUSY if busy else peripheral.answer(raw[3], raw[4:-1])

    def _framed(self, address: int, reply: Reply) -> bytes:
        frame = bytearray((1, len(reply.data), address, reply.header, *reply.data, 0))
        if self._crc:
            frame[2], frame[-1] = crc_hqx(frame[:2] + frame[3:-1], 0).to_bytes(2, "little")
        else:
            frame[-1] = -sum(frame) & 0xFF
        return bytes(frame)

    def _mishap(self, raw: bytes) -> str:
        if len(raw) > 3 and (plan := self.planned.get(raw[3])):
            return plan.pop(0)
        share = max(self.noise, NOISY) if self.failing else self.noise
        return self.random.choice(MISHAPS) if share and self.random.random() < share else ""

    def _corrupt(self, raw: bytes) -> bytes:
        spoilt = bytearray(raw)
        spoilt[self.random.randrange(len(raw))] ^= self.random.randrange(1, 256)
        return bytes(spoilt)
