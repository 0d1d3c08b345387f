"""The menu's colours and small parts. It has no large art, so any page can appear at once."""

from cabinet.front.view import Mood
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Align, Art, Style
from cabinet.ui.engine.frame import Frame, Tint
from cabinet.ui.engine.geometry import Box

GROUND, PANEL, WELL, RULE = (11, 16, 27), (24, 34, 52), (14, 21, 35), (46, 61, 86)
WORDS, ASIDE, INK = (234, 240, 248), (150, 168, 194), (22, 20, 14)
GOLD, GREEN, RED, BLUE = (255, 206, 84), (104, 222, 152), (255, 118, 104), (110, 200, 255)
MOODS: dict[Mood, Tint] = {"": GOLD, "good": GREEN, "bad": RED, "changed": BLUE}

BODY = Style("body", 42)
SMALL = Style("body", 34)
CAPTION = Style("narrow", 38)
_RADIUS = 14
_LETTER_EMS = 0.68  # Wider than nearly any run of letters.

DISC = Art.centred(2 * _RADIUS, 2 * _RADIUS, svg.circle(0, 0, _RADIUS, "#ffffff"))
ARROW = Art.centred(36, 36, svg.path(svg.polygon((-9, -14), (13, 0), (-9, 14)), "#ffffff"))
CHEVRON = Art.centred(36, 36, svg.path("M-6 -13L7 0L-6 13", "", stroke="#ffffff", width=5))
_SHEEN = Art(48, 48, (svg.rect(Box(-2, 0, 52, 48), svg.linear("#ffffff30", "#ffffff00")),))


def panel(frame: Frame, box: Box, colour: Tint = PANEL) -> None:
    """A rounded rectangle of any size, from fills and four small discs."""
    box, radius = snapped(frame, box), round(_RADIUS * frame.scale) / frame.scale
    inner = box.inset(radius)
    for x in (inner.x, inner.right):
        for y in (inner.y, inner.bottom):
            frame.draw(DISC, x, y, zoom=radius / _RADIUS, tint=colour)
    frame.fill(box.inset(radius, 0), colour)
    frame.fill(box.inset(0, radius), colour)


def snapped(frame: Frame, box: Box) -> Box:
    """On whole pixels, where fills and textures meet exactly. Fills round down, hence the hair."""
    scale, screen, hair = frame.scale, frame.bounds, 0.01

    def edges(start: float, end: float, origin: float) -> tuple[float, float]:
        first, last = (round((each - origin) * scale) for each in (start, end))
        return origin + (first + hair) / scale, (last - first + hair) / scale

    (x, w), (y, h) = edges(box.x, box.right, screen.x), edges(box.y, box.bottom, screen.y)
    return Box(x, y, w, h)


def sheen(frame: Frame, box: Box) -> None:
    frame.draw(_SHEEN, box.cx, box.cy, sx=box.w / _SHEEN.w, sy=box.h / _SHEEN.h)


def line(frame: Frame, words: str, style: Style, room: Box, align: Align, tint: Tint) -> None:
    """One line, in no more of its room than it needs: setting text costs by the area."""
    width = min(room.w, _LETTER_EMS * style.size * (len(words) + 1))
    x = room.x + {"left": 0, "centre": 0.5, "right": 1}[align] * (room.w - width)
    height = 1.1 * style.size
    frame.text(words, style, Box(x, room.cy - height / 2, width, height), align=align, tint=tint)
