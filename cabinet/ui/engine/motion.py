"""Easing. Each curve takes and, at its ends, gives 0 to 1."""

from math import pi, sin


def progress(ms: float, start_ms: float, length_ms: float) -> float:
    """How far through a stretch of time: 0 before it and 1 after, even when `ms` is infinite."""
    return min(1.0, max(0.0, (ms - start_ms) / length_ms))


def mix(a: float, b: float, t: float) -> float:
    return a + (b - a) * t


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def ease_in_out(t: float) -> float:
    return t * t * (3 - 2 * t)


def overshoot(t: float) -> float:
    """Goes a tenth too far and comes back: for things that pop into place."""
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


def arch(t: float) -> float:
    """Up to 1 halfway, and down to 0 again."""
    return sin(pi * t) if 0 < t < 1 else 0.0


def pulse(ms: float, period_ms: float = 500) -> float:
    """Swells from 0 to 1 and back, for ever. Keep the period over 333 ms for anything large."""
    return arch(ms % period_ms / period_ms) ** 2


def flip(t: float) -> tuple[bool, float, float]:
    """A card turning over: whether its new side shows yet, and its `sx` and `sy`."""
    if not 0 < t < 1:
        return t >= 1, 1, 1
    lift = 1 + 0.08 * arch(t)
    return t >= 0.5, max(0.02, abs(sin(pi * (t - 0.5)))) * lift, lift
