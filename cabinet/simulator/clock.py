"""Virtual time."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf


class Clock:
    def __init__(self) -> None:
        self.now_ms = 0.0
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    @property
    def due_ms(self) -> float:
        return self._agenda[0][0] if self._agenda else inf

    def after(self, delay_ms: float, happen: Callable[[], object]) -> None:
        heappush(self._agenda, (self.now_ms + delay_ms, next(self._order), happen))

    def advance(self, to_ms: float) -> None:
        while self.due_ms <= to_ms:
            self.now_ms, _, happen = heappop(self._agenda)
            happen()
        self.now_ms = max(self.now_ms, to_ms)


class Timers:
    """What one device is going to do, all of which can be cancelled at once."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._cancels = clock, 0

    def after(self, delay_ms: float, happen: Callable[[], object]) -> None:
        cancels = self._cancels
        self._clock.after(delay_ms, lambda: happen() if cancels == self._cancels else None)

    def cancel(self) -> None:
        self._cancels += 1
