"""Tells a device's pulses from noise, by the times of a line's raw edges alone.

A *piece* is an unbroken time for which the line is active. A *span* is pieces that only breaks of
under `GLITCH_MS` divide. A span is *solid* if one of its pieces is as long as the shortest pulse.
"""

from collections.abc import Iterator
from math import inf
from typing import Literal, NamedTuple

from cabinet.hardware.debounce import Debouncer, Edge

GLITCH_MS = 2
SPIKE_MS = 7.5  # A coil's spikes last about 7 ms.
MIN_GAP_MS = 12  # Anything that follows a pulse sooner is the same pulse, broken by noise.
MOST_PARTS = 3  # Noise breaks a pulse once or twice. More parts than this are a burst.

Verdict = Literal["valid", "too narrow", "too wide", "noise"]


class Pulse(NamedTuple):
    start_ms: float  # -inf if it began before the program did.
    width_ms: float
    verdict: Verdict
    parts: int = 1  # How many spikes, for noise.


class _Span(NamedTuple):
    start_ms: float
    end_ms: float
    longest_ms: float = 0  # Of its pieces.
    pieces: int = 0
    solid_pieces: int = 0

    @property
    def width_ms(self) -> float:
        return _between(self.start_ms, self.end_ms)


class _Solid(NamedTuple):
    """Solid spans that are too close together to be separate pulses."""

    start_ms: float
    end_ms: float
    parts: int
    idle_ms: float = 0  # Since `end_ms`, among spikes.


class PulseDecoder:
    """A pulse is judged once the line has rested after it, as its start may be that of a burst."""

    def __init__(
        self, active: bool, min_ms: float, max_ms: float, gap_ms: float = MIN_GAP_MS
    ) -> None:
        self._min_ms, self._max_ms, self._gap_ms = min_ms, max_ms, gap_ms
        self._line = Debouncer(active, GLITCH_MS, GLITCH_MS)
        self._raw = self._line.level
        self._span = _Span(-inf, -inf)  # The one in progress, or else the last.
        self._rested = True  # Whether the line was at rest before that span.
        self._solid: _Solid | None = None
        self._lone: _Span | None = None  # Not solid, and with nothing else near it so far.

    @property
    def busy(self) -> bool:
        """Whether something has begun that may yet prove to be a pulse."""
        return bool(self._raw.active or self._line.level.active or self._solid or self._lone)

    @property
    def held_since_ms(self) -> float:
        """Since when the line has been active, or inf. A long burst of spikes does not hold it."""
        if not self._line.level.active:
            return inf
        if self._span.solid_pieces:
            return self._span.start_ms
        return self._raw.at_ms if self._raw.active else inf

    @property
    def due_ms(self) -> float:
        # A span that begins just inside the gap takes `GLITCH_MS` to show itself.
        return min(self._line.due_ms, self._rests_at_ms + GLITCH_MS)

    def feed(self, edge: Edge) -> Iterator[Pulse]:
        yield from self.settle(edge.at_ms)
        for clean in self._line.feed(edge):
            yield from self._follow(clean)
        if self._raw.active and not edge.active and self._line.level.active:
            span, piece_ms = self._span, _between(self._raw.at_ms, edge.at_ms)
            self._span = span._replace(
                end_ms=edge.at_ms,
                longest_ms=max(span.longest_ms, piece_ms),
                pieces=span.pieces + 1,
                solid_pieces=span.solid_pieces + (piece_ms >= self._min_ms),
            )
        self._raw = edge

    def settle(self, now_ms: float) -> Iterator[Pulse]:
        for clean in self._line.settle(now_ms):
            yield from self._follow(clean)
        if now_ms >= self._rests_at_ms + GLITCH_MS:
            yield from self._judge()

    @property
    def _rests_at_ms(self) -> float:
        """Among spikes that never leave a whole gap, twice as much idle time in all will do."""
        if self._line.level.active or not (self._solid or self._lone):
            return inf
        idle_ms = self._solid.idle_ms if self._solid else 0
        return self._span.end_ms + min(self._gap_ms, 2 * self._gap_ms - idle_ms)

    def _follow(self, clean: Edge) -> Iterator[Pulse]:
        return self._begin_span(clean.at_ms) if clean.active else self._end_span()

    def _begin_span(self, at_ms: float) -> Iterator[Pulse]:
        idle_ms = _between(self._span.end_ms, at_ms)
        self._rested = idle_ms >= self._gap_ms
        if solid := self._solid:
            solid = self._solid = solid._replace(idle_ms=solid.idle_ms + idle_ms)
        if self._rested or (solid and solid.idle_ms >= 2 * self._gap_ms):
            yield from self._judge()
        elif lone := self._lone:
            self._lone = None
            yield _noise(lone)
        self._span = _Span(at_ms, at_ms)

    def _end_span(self) -> Iterator[Pulse]:
        span, solid = self._span, self._solid
        # Pieces that are all barely solid may each be a spike. A long one is a pulse's.
        parts = span.solid_pieces if span.longest_ms < 2 * self._min_ms else 1
        if not span.solid_pieces:
            if self._rested:
                self._lone = span
            else:
                yield _noise(span)
        elif solid is None:
            self._solid = _Solid(span.start_ms, span.end_ms, parts)
        else:
            self._solid = _Solid(solid.start_ms, span.end_ms, solid.parts + parts)

    def _judge(self) -> Iterator[Pulse]:
        solid, lone, self._solid, self._lone = self._solid, self._lone, None, None
        if solid:
            width_ms = _between(solid.start_ms, solid.end_ms)
            if solid.parts > MOST_PARTS:
                yield Pulse(solid.start_ms, width_ms, "noise", solid.parts)
            else:
                yield self._by_width(solid.start_ms, width_ms)
        elif lone:
            # With no solid piece, only a few pieces that are longer than spikes make a pulse.
            broken = lone.longest_ms >= max(SPIKE_MS, self._min_ms / 2)
            if lone.pieces == 1 or (broken and lone.pieces <= MOST_PARTS):
                yield self._by_width(lone.start_ms, lone.width_ms)
            else:
                yield _noise(lone)

    def _by_width(self, start_ms: float, width_ms: float) -> Pulse:
        if width_ms < self._min_ms:
            return Pulse(start_ms, width_ms, "too narrow")
        return Pulse(start_ms, width_ms, "too wide" if width_ms > self._max_ms else "valid")


def _noise(span: _Span) -> Pulse:
    return Pulse(span.start_ms, span.width_ms, "noise", span.pieces)


def _between(start_ms: float, end_ms: float) -> float:
    """Rounded to the microsecond, so that a width of exactly a limit is within it."""
    return round(end_ms - start_ms, 3)
