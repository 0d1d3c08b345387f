"""Rectangles and points in stage units."""

from math import cos, radians, sin

from cabinet.model import Value


class Box(Value, frozen=True):
    """A rectangle, from its top left corner."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, cx: float, cy: float, w: float, h: float) -> "Box":
        return cls(cx - w / 2, cy - h / 2, w, h)

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        """Smaller by that much on each side; negative amounts grow it."""
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h


def turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    """A point turned clockwise about (0, 0)."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return x * c - y * s, x * s + y * c


LANDSCAPE = Box(0, 0, 1920, 1080)
PORTRAIT = Box(0, 0, 1080, 1920)
BLEED = Box(-2000, -2000, 6000, 6000)  # Past the edge of any screen, for a backdrop's ground.
