"""A serial port that comes back by itself after it is unplugged."""

from contextlib import suppress
from functools import partial
from math import inf

from cabinet.hardware.board import OpenPort, Port

REOPEN_MS = 500
READ_BYTES = 4096


class SerialLink:
    def __init__(self, open_port: OpenPort, name: str, baud: int, parity: str) -> None:
        self._open = partial(open_port, name, baud, parity)
        self._port: Port | None = None
        self._reopen_ms = -inf
        self.error = ""

    @property
    def connected(self) -> bool:
        return self._port is not None

    @property
    def due_ms(self) -> float:
        return inf if self._port else self._reopen_ms

    def read(self, now_ms: float) -> bytes:
        """Whatever has arrived. This is also what reopens the port."""
        try:
            if self._port is None and now_ms >= self._reopen_ms:
                self._port = self._open()
            return self._port.read(READ_BYTES) if self._port else b""
        except OSError as error:
            self._drop(now_ms, error)
            return b""

    def write(self, now_ms: float, data: bytes) -> None:
        try:
            if self._port:
                self._port.write(data)
        except OSError as error:
            self._drop(now_ms, error)

    def close(self) -> None:
        port, self._port = self._port, None
        if port:
            with suppress(OSError):
                port.close()

    def _drop(self, now_ms: float, error: OSError) -> None:
        self.close()
        self.error = error.strerror or str(error)
        self._reopen_ms = now_ms + REOPEN_MS
