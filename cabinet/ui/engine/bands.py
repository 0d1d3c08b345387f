"""Work on large surfaces a band at a time, so that other threads can run in between.

pygame keeps Python's lock while it clears, blits, converts or uploads, and a backdrop is 8 MB.
"""

import mmap

import pygame
from pygame import Rect, Surface

_BAND_PIXELS = 130_000


def of(surface: Surface) -> list[Rect]:
    whole, rows = surface.get_rect(), max(1, _BAND_PIXELS // max(1, surface.width))
    return [Rect(0, top, whole.w, rows).clip(whole) for top in range(0, whole.h, rows)]


def blank(size: tuple[int, int]) -> Surface:
    """Clear, and in the renderer's own format."""
    if (pixels := size[0] * size[1]) <= _BAND_PIXELS:
        return Surface(size, pygame.SRCALPHA)
    memory = mmap.mmap(-1, 4 * pixels, mmap.MAP_PRIVATE)  # Each page is cleared when first used.
    return pygame.image.frombuffer(memory, size, "BGRA")


def blit(canvas: Surface, part: Surface, at: tuple[int, int] = (0, 0), flags: int = 0) -> Rect:
    for band in of(part):
        canvas.blit(part, band.move(at), band, flags)
    return part.get_rect(topleft=at).clip(canvas.get_rect())


def converted(surface: Surface) -> Surface:
    """A copy in the renderer's own format."""
    copy, source = blank(surface.size), surface.subsurface(surface.get_rect())
    source.set_alpha(None)  # So that its pixels are copied, and not blended.
    blit(copy, source)
    return copy
