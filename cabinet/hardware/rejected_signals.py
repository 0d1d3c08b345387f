"""Tells an acceptor that is set wrongly from noise: its rejected signals are alike."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

ENOUGH_ALIKE = 5  # The pulses of one quarter.
REMEMBERED = 24
MORE_FOR_EACH_UNLIKE = 3

T = TypeVar("T")


class RejectedSignals(Generic[T]):
    """The latest signals that earned nothing. Time forgets none, as coins may come hours apart."""

    def __init__(self, alike: Callable[[T, T], bool]) -> None:
        self._alike = alike
        self._latest: deque[T] = deque(maxlen=REMEMBERED)
        self._unexplained: deque[T] = deque(maxlen=REMEMBERED)  # With no good signal since.

    def add(self, signal: T) -> None:
        self._latest.append(signal)
        self._unexplained.append(signal)

    def repeats(self, signal: T) -> bool:
        """Enough are like this one. Chance gives runs too, so a noisy line needs more."""
        unexplained = sum(self._alike(signal, each) for each in self._unexplained)
        latest = sum(self._alike(signal, each) for each in self._latest)
        needed = ENOUGH_ALIKE + MORE_FOR_EACH_UNLIKE * (len(self._latest) - latest)
        return unexplained >= ENOUGH_ALIKE and latest >= needed

    def accepted(self, signal: T) -> None:
        """A good signal shows that those unlike it were not the acceptor's."""
        alike = [each for each in self._unexplained if self._alike(signal, each)]
        self._unexplained = deque(alike, maxlen=REMEMBERED)
