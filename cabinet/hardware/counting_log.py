"""Logs how often something happened, in few enough lines that endless noise cannot fill a disk."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from cabinet.machine.events import Note

QUIET_MS = 500
LINE_MS = 60_000  # In the long run there is one line in this time.
SPARE_LINES = 20  # How far the log may run ahead of that pace.
LONG_MS = 10_000  # From here on a width is not written in milliseconds.


class CountingLog:
    """The first is logged at once. Those that follow share a line when they pause."""

    def __init__(self, event: str, device: str) -> None:
        self._event, self._device = event, device
        self._counts: Counter[str] = Counter()
        self._widths: dict[str, tuple[float, float]] = {}  # The least and the most.
        self._counted_ms = self._logged_ms = -inf
        self._paced_ms = -inf  # When the lines so far would have ended, at the long-run pace.

    def count(
        self, now_ms: float, what: str, times: int = 1, width_ms: float | None = None
    ) -> None:
        """`what` is one of a few fixed phrases, so that a line stays short."""
        self._counts[what] += times
        self._counted_ms = now_ms
        if width_ms is not None:
            least, most = self._widths.get(what, (inf, -inf))
            self._widths[what] = min(least, width_ms), max(most, width_ms)

    @property
    def due_ms(self) -> float:
        if not self._counts:
            return inf
        wanted_ms = min(self._counted_ms + QUIET_MS, self._logged_ms + LINE_MS)
        return max(wanted_ms, self._paced_ms - SPARE_LINES * LINE_MS)

    def notes(self, now_ms: float) -> Iterator[Note]:
        if now_ms >= self.due_ms:
            counts = "; ".join(map(self._words, self._counts))
            self._counts.clear()
            self._widths.clear()
            self._logged_ms, self._paced_ms = now_ms, max(now_ms, self._paced_ms) + LINE_MS
            yield Note(self._event, f"{self._device}: {counts}")

    def _words(self, what: str) -> str:
        words = f"{self._counts[what]} x {what}"
        if what not in self._widths:
            return words
        if self._widths[what][1] >= LONG_MS:
            return f"{words} ({' to '.join(dict.fromkeys(map(_duration, self._widths[what])))})"
        least, most = (f"{round(width_ms, 1):g}" for width_ms in self._widths[what])
        return f"{words} ({least} ms)" if least == most else f"{words} ({least} to {most} ms)"


def _duration(width_ms: float) -> str:
    """Such as 25 min 4 s."""
    if width_ms < LONG_MS:
        return f"{round(width_ms, 1):g} ms"
    minutes, seconds = divmod(round(width_ms / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    parts = {"h": hours, "min": minutes, "s": seconds}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count)
