"""The DG600F coin acceptor on a serial line, in its three-byte mode: AA, value, AA xor value."""

from collections.abc import Iterator
from math import inf

from cabinet.config.devices import SerialAcceptor
from cabinet.hardware.board import Board
from cabinet.hardware.driver import Condition, Driver, Outputs, Report
from cabinet.hardware.link import Link
from cabinet.machine.events import CoinsIn, Note

START = 0xAA
MAX_VALUE = 100
SILENCE_MS = 250  # A frame takes under 30 ms even at 1200 baud.
NOISE_LOG_MS = 60_000
NAME = "acceptor"


def frame(value: int) -> bytes:
    return bytes((START, value, START ^ value))


class FrameDecoder:
    def __init__(self) -> None:
        self._partial = b""
        self.stale_ms = inf
        self.stray_bytes = 0

    def feed(self, data: bytes, now_ms: float) -> list[int]:
        """The value of each coin that these bytes complete."""
        if not data:
            # Only silence that was seen drops a part-frame: a late read proves nothing.
            if now_ms >= self.stale_ms:
                self.stray_bytes += len(self._partial)
                self._partial, self.stale_ms = b"", inf
            return []
        stream, at, values = self._partial + data, 0, []
        while at + 3 <= len(stream):
            value = stream[at + 1]
            if 1 <= value <= MAX_VALUE and stream[at : at + 3] == frame(value):
                values.append(value)
                at += 3
            else:
                self.stray_bytes += 1
                at += 1
        self._partial = stream[at:]
        self.stale_ms = now_ms + SILENCE_MS if self._partial else inf
        return values


class Dg600f(Driver):
    devices = (NAME,)
    blocks = True

    def __init__(self, board: Board, settings: SerialAcceptor) -> None:
        self._unit_cents = settings.unit_cents
        self._lock_out = board.output(settings.lock_out) if settings.lock_out else None
        self._link = Link(board.open_port, settings.port, settings.baud, "E")
        self._decoder = FrameDecoder()
        self._unplugged = Condition("acceptor-unplugged", NAME)
        self._noise_logged_ms = -inf

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        if values := self._decoder.feed(self._link.read(now_ms), now_ms):
            yield CoinsIn(NAME, tuple(value * self._unit_cents for value in values))
        if self._decoder.stray_bytes and now_ms >= self._noise_logged_ms + NOISE_LOG_MS:
            yield Note("serial-noise", f"{NAME}: stray bytes. Is its option A4 set to 03?")
            self._decoder.stray_bytes, self._noise_logged_ms = 0, now_ms
        yield from self._unplugged.update(not self._link.connected, self._link.error)
        if self._lock_out:
            self._lock_out.set(outputs.accept and self._link.connected)

    @property
    def due_ms(self) -> float:
        return min(self._link.due_ms, self._decoder.stale_ms)

    def make_safe(self) -> None:
        if self._lock_out:
            self._lock_out.set(False)

    def close(self) -> None:
        self.make_safe()
        self._link.close()
