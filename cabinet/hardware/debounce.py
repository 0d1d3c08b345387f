"""Turning a line's raw edges into clean ones, by their timestamps alone."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple


class Edge(NamedTuple):
    at_ms: float
    active: bool


class Debouncer:
    """A level counts once it has held long enough, and is dated from when it began.

    GPIO libraries can do this too, but theirs swallow short coin pulses, and mock pins skip it.
    """

    def __init__(self, active: bool, active_ms: float, idle_ms: float) -> None:
        self.level = Edge(-inf, active)
        self._raw = self.level
        self._hold_ms = {True: active_ms, False: idle_ms}

    @property
    def due_ms(self) -> float:
        raw = self._raw
        return inf if raw.active == self.level.active else raw.at_ms + self._hold_ms[raw.active]

    def feed(self, edge: Edge) -> Iterator[Edge]:
        if edge.active != self._raw.active:
            yield from self.settle(edge.at_ms)
        # A repeated level means that an edge was lost, so only the newer one can be trusted.
        self._raw = edge

    def settle(self, now_ms: float) -> Iterator[Edge]:
        if now_ms >= self.due_ms:
            self.level = self._raw
            yield self.level
