"""A device on the bus, whose side of the talk is a generator of questions and pauses."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator
from math import inf
from typing import NoReturn, TypeVar

from cabinet.hardware.cctalk.bus import Answer, Question
from cabinet.hardware.cctalk.frames import Header
from cabinet.hardware.driver import Condition, Outputs, Report
from cabinet.model import Value

TRIES = 3
ACK = range(1)
_ANSWER_SIZES = {
    Header.CIPHER_KEY: range(8, 9),
    Header.TEST_HOPPER: range(1, 5),
    Header.HOPPER_STATUS: range(4, 5),
    Header.DISPENSE: range(2),
    Header.TOTAL_DISPENSED: range(3, 4),
    Header.EMERGENCY_STOP: range(1, 2),
    Header.COIN_ID: range(6, 7),
    Header.READ_EVENTS: range(11, 12),
    Header.SELF_CHECK: range(1, 3),
    Header.SERIAL_NUMBER: range(3, 5),
    Header.PRODUCT: range(1, 256),
}


class Pause(Value, frozen=True):
    span_ms: float
    cut_short: Callable[[], bool] | None = None


T = TypeVar("T")
Talk = Generator[Question | Pause, Answer, T]
_RESTED = Answer(None)


class Silent(Exception):
    """The device has stopped answering."""


class Device(ABC):
    """All that must outlast an error is kept on the object, and none of it in the generator."""

    def __init__(self, name: str, unplugged: str, address: int, reports: deque[Report]) -> None:
        self.name = name
        self._address, self._reports = address, reports
        self._unplugged = Condition(unplugged, name)
        self._now_ms = -inf
        self._outputs = Outputs()
        self.start_over()

    @property
    @abstractmethod
    def ready(self) -> bool: ...

    def start_over(self) -> None:
        self._talk = self._live()
        self._pause: Pause | None = Pause(0)
        self._begun = False
        self.question: Question | None = None
        self.asking_since_ms = self.wake_ms = -inf

    def follow(self, now_ms: float, outputs: Outputs) -> None:
        self._now_ms = now_ms
        if outputs is not self._outputs:
            self._notice(outputs)
            self._outputs = outputs

    def wake(self) -> None:
        pause = self._pause
        if pause and (self._now_ms >= self.wake_ms or (pause.cut_short and pause.cut_short())):
            self.hear(_RESTED)

    def hear(self, answer: Answer) -> None:
        wish = self._talk.send(answer) if self._begun else next(self._talk)
        self._begun = True
        if isinstance(wish, Pause):
            self.question, self._pause, self.wake_ms = None, wish, self._now_ms + wish.span_ms
        else:
            self.question, self._pause, self.wake_ms = wish, None, inf
            self.asking_since_ms = self._now_ms

    @abstractmethod
    def _notice(self, outputs: Outputs) -> None:
        """The outputs are about to change to these, whatever the talk is in the middle of."""

    @abstractmethod
    def _serve(self) -> Talk[NoReturn]:
        """From first contact until the device falls silent. It may be another one each time."""

    def _live(self) -> Talk[NoReturn]:
        while True:
            try:
                yield from self._serve()
            except Silent as silence:
                self._sense(self._unplugged, True, str(silence))

    def _question(
        self, header: Header, data: bytes = b"", wanted: Callable[[], bool] | None = None
    ) -> Question:
        return Question(self._address, header, data, _ANSWER_SIZES.get(header, ACK), wanted)

    def _ask(self, header: Header, data: bytes = b"") -> Talk[bytes]:
        """For questions that are harmless to repeat."""
        for _ in range(TRIES):
            answer = yield self._question(header, data)
            if answer.data is not None:
                return answer.data
        raise Silent(answer.failure)

    def _sense(self, condition: Condition, present: bool, detail: str = "") -> None:
        self._reports.extend(condition.update(present, detail))


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")
