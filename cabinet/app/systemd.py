"""Telling systemd that the cabinet is ready, and that it is still alive."""

import os
import socket
from contextlib import suppress
from math import inf

FEED_MS = 1000
START_LIMIT_US = 90_000_000  # As long as systemd gives a first start.


class Supervisor:
    """Does nothing unless systemd started this process."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._fed_ms = -inf

    @property
    def present(self) -> bool:
        return bool(self._address)

    def alive(self, now_ms: float) -> None:
        """The first call also says that the cabinet is ready."""
        if self.present and abs(now_ms - self._fed_ms) >= FEED_MS:
            self._send("READY=1\nWATCHDOG=1" if self._fed_ms == -inf else "WATCHDOG=1")
            self._fed_ms = now_ms

    def starting(self) -> None:
        """Hold the watchdog off until it is next fed: solving odds can outlast its patience."""
        self._send(f"EXTEND_TIMEOUT_USEC={START_LIMIT_US}")

    def describe(self, status: str) -> None:
        """What `systemctl status` shows."""
        self._send(f"STATUS={' '.join(status.split())[:500]}")

    def _send(self, message: str) -> None:
        if self.present:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.sendto(message.encode(errors="replace"), socket.MSG_DONTWAIT, self._address)
