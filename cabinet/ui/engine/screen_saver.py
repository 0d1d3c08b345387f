"""Dims a picture that nobody has touched for minutes, such as a game left with credit on it."""

from math import inf

from cabinet.ui.engine import motion
from cabinet.ui.engine.frame import Frame, grey

DIM_AFTER_MS = 300_000
_FADE_MS = 3000
_SHADE = 0.55  # Light enough to read the credit, or a call for the attendant.


class ScreenSaver:
    def __init__(self) -> None:
        self._subject: object = None
        self._since_ms = 0.0

    def shade(self, frame: Frame) -> None:
        """Give it every frame that is shown, in order."""
        if frame.subject is None or frame.subject != self._subject:
            self._subject, self._since_ms = frame.subject, frame.now_ms
        dim_ms = self._since_ms + DIM_AFTER_MS
        faded = motion.progress(frame.now_ms, dim_ms, _FADE_MS)
        if faded:
            frame.fill(frame.bounds, grey(0), alpha=_SHADE * faded)
        frame.next_ms = inf if faded == 1 else min(frame.next_ms, max(dim_ms, frame.now_ms))
