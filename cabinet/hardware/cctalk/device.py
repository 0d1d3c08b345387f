"""A device on the bus, whose dialogue is a generator of requests and pauses."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator
from math import inf
from typing import NoReturn, TypeVar

from cabinet.hardware.cctalk.bus import Request, Response
from cabinet.hardware.cctalk.frames import Command
from cabinet.hardware.driver import FaultReporter, Outputs, Report
from cabinet.model import Value

TRIES = 3
ACK = range(1)
_REPLY_SIZES = {
    Command.CIPHER_KEY: range(8, 9),
    Command.TEST_HOPPER: range(1, 5),
    Command.HOPPER_STATUS: range(4, 5),
    Command.DISPENSE: range(2),
    Command.TOTAL_DISPENSED: range(3, 4),
    Command.EMERGENCY_STOP: range(1, 2),
    Command.COIN_ID: range(6, 7),
    Command.READ_EVENTS: range(11, 12),
    Command.SELF_CHECK: range(1, 3),
    Command.SERIAL_NUMBER: range(3, 5),
    Command.PRODUCT: range(1, 256),
}


class Pause(Value, frozen=True):
    span_ms: float
    cut_short: Callable[[], bool] | None = None


T = TypeVar("T")
Dialogue = Generator[Request | Pause, Response, T]
_PAUSE_OVER = Response(None)


class NoReply(Exception):
    """The device has stopped answering."""


class BusDevice(ABC):
    """All that must outlast an error is kept on the object, and none of it in the generator."""

    def __init__(self, name: str, unplugged: str, address: int, reports: deque[Report]) -> None:
        self.name = name
        self._address, self._reports = address, reports
        self._unplugged = FaultReporter(unplugged, name)
        self._now_ms = -inf
        self._outputs = Outputs()
        self.start_over()

    @property
    @abstractmethod
    def ready(self) -> bool: ...

    def start_over(self) -> None:
        self._dialogue = self._serve_forever()
        self._pause: Pause | None = Pause(0)
        self._begun = False
        self.request: Request | None = None
        self.asking_since_ms = self.wake_ms = -inf

    def follow(self, now_ms: float, outputs: Outputs) -> None:
        self._now_ms = now_ms
        if outputs is not self._outputs:
            self._outputs_changing(outputs)
            self._outputs = outputs

    def wake(self) -> None:
        pause = self._pause
        if pause and (self._now_ms >= self.wake_ms or (pause.cut_short and pause.cut_short())):
            self.resume(_PAUSE_OVER)

    def resume(self, response: Response) -> None:
        wanted = self._dialogue.send(response) if self._begun else next(self._dialogue)
        self._begun = True
        if isinstance(wanted, Pause):
            self.request, self._pause, self.wake_ms = None, wanted, self._now_ms + wanted.span_ms
        else:
            self.request, self._pause, self.wake_ms = wanted, None, inf
            self.asking_since_ms = self._now_ms

    @abstractmethod
    def _outputs_changing(self, outputs: Outputs) -> None:
        """The outputs are about to change to these, whatever the dialogue is in the middle of."""

    @abstractmethod
    def _serve(self) -> Dialogue[NoReturn]:
        """From first contact until the device falls silent. It may be a new device each time."""

    def _serve_forever(self) -> Dialogue[NoReturn]:
        while True:
            try:
                yield from self._serve()
            except NoReply as silence:
                self._report_fault(self._unplugged, True, str(silence))

    def _request(
        self, command: Command, data: bytes = b"", wanted: Callable[[], bool] | None = None
    ) -> Request:
        return Request(self._address, command, data, _REPLY_SIZES.get(command, ACK), wanted)

    def _ask(self, command: Command, data: bytes = b"") -> Dialogue[bytes]:
        """For requests that are harmless to repeat."""
        for _ in range(TRIES):
            response = yield self._request(command, data)
            if response.data is not None:
                return response.data
        raise NoReply(response.failure)

    def _report_fault(self, condition: FaultReporter, present: bool, detail: str = "") -> None:
        self._reports.extend(condition.update(present, detail))


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")
