"""The running animation: how far it has got, what it still hides, and which sounds are due."""

from collections.abc import Iterator
from math import inf

from cabinet.front.view import Change


class Playback:
    def __init__(self, change: Change, now_ms: float, speed: float, paid_cents: int) -> None:
        self.change = change
        self.revealed = False
        self._timeline = change.timeline
        self._started_ms = now_ms
        self._speed = speed
        self._paid_cents = paid_cents
        self._sounds = sorted(change.timeline.sounds, reverse=True)

    def elapsed_ms(self, now_ms: float) -> float:
        return (now_ms - self._started_ms) * self._speed

    def over(self, now_ms: float) -> bool:
        return self.revealed and now_ms >= self._when(self._timeline.total_ms)

    @property
    def due_ms(self) -> float:
        stage_ms = self._timeline.total_ms if self.revealed else self._timeline.reveal_ms
        return self._when(min(stage_ms, self._sounds[-1][0] if self._sounds else inf))

    def advance(self, now_ms: float) -> Iterator[str]:
        """Yields the sounds that have come due."""
        self.revealed |= now_ms >= self._when(self._timeline.reveal_ms)
        while self._sounds and now_ms >= self._when(self._sounds[-1][0]):
            yield self._sounds.pop()[1]

    def skip(self, now_ms: float) -> None:
        """Jump to the result or, if that is showing already, to the end."""
        to_ms = self._timeline.total_ms if self.revealed else self._timeline.reveal_ms
        self._started_ms = now_ms - to_ms / self._speed - 0.001
        self._sounds = [cue for cue in self._sounds if cue[0] >= to_ms]

    def uncounted_cents(self, now_ms: float) -> int:
        """How much of what was paid the credit meter has yet to show."""
        start_ms, end_ms = self._timeline.count_ms
        if end_ms <= start_ms:
            return 0 if self.revealed else self._paid_cents
        progress = (self.elapsed_ms(now_ms) - start_ms) / (end_ms - start_ms)
        return self._paid_cents - int(self._paid_cents * min(1, max(0, progress)))

    def _when(self, elapsed_ms: float) -> float:
        return self._started_ms + elapsed_ms / self._speed
