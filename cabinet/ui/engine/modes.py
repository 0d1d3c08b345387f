"""Chooses the mode that the cabinet drives its own monitor in."""

from collections.abc import Sequence

from cabinet.ui.engine.sdl import Mode

# 1920x1080, and the ninth more of a 16:10 monitor, whose next mode down would be blurred.
MOST_PIXELS = 1920 * 1200
MOST_PIXELS_TO_KEEP_SHAPE = 2560 * 1080  # An ultrawide seldom offers less of its own shape.
_LEAST_SHARP_PIXELS = 1280 * 720
_SHAPE_TOLERANCE = 0.03
_HZ, _LEAST_SMOOTH_HZ = 60, 50


def best(desktop: Mode, offered: Sequence[Mode]) -> Mode:
    """`desktop` is the mode at boot: the monitor's favourite, or the one in cmdline.txt."""
    modes = [desktop, *offered]
    size = desktop[:2] if pixels(desktop) <= MOST_PIXELS else _reduced(desktop, modes)[:2]

    def drawbacks(mode: Mode) -> tuple[bool, bool, bool, int]:
        away_hz = abs(mode.hz - _HZ)
        return away_hz > 1, mode.hz < _LEAST_SMOOTH_HZ, mode != desktop, away_hz

    return min((mode for mode in modes if mode[:2] == size), key=drawbacks)


def pixels(mode: Mode) -> int:
    return mode.width * mode.height


def is_too_much(mode: Mode) -> bool:
    return pixels(mode) > MOST_PIXELS_TO_KEEP_SHAPE


def is_jerky(mode: Mode) -> bool:
    return 0 < mode.hz < _LEAST_SMOOTH_HZ


def _reduced(desktop: Mode, modes: Sequence[Mode]) -> Mode:
    def stretch(mode: Mode) -> float:
        return abs(mode.width * desktop.height / (mode.height * desktop.width) - 1)

    upright = desktop.height > desktop.width
    same_way_up = [mode for mode in modes if (mode.height > mode.width) == upright]
    usable = [m for m in same_way_up if pixels(m) >= _LEAST_SHARP_PIXELS and not is_jerky(m)]
    shaped = [mode for mode in usable if stretch(mode) <= _SHAPE_TOLERANCE]
    if small := [mode for mode in shaped if pixels(mode) <= MOST_PIXELS]:
        return max(small, key=pixels)
    if wide := [mode for mode in shaped if not is_too_much(mode)]:
        return min(wide, key=pixels)
    if small := [mode for mode in usable if pixels(mode) <= MOST_PIXELS]:
        return min(small, key=lambda mode: (round(stretch(mode), 2), -pixels(mode)))
    return min(usable or [desktop], key=pixels)
