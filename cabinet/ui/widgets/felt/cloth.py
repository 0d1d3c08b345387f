"""The green table, what is printed on it, and the signs that appear over it."""

from functools import cache, lru_cache
from math import inf
from typing import Literal, TypeVar, cast

from cabinet.front.view import Scene
from cabinet.rules.game import TableView
from cabinet.ui.engine import motion, svg
from cabinet.ui.engine.art import Art, Layer, Style, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import BLEED, Box
from cabinet.ui.widgets import celebration, parts, styles

Point = tuple[float, float]
Tone = Literal["good", "bad", "gold", "plain"]
ViewT = TypeVar("ViewT", bound=TableView)

THREAD = "#f3d98a"  # The gold that the cloth is printed in.
PRINT = Style("narrow", 42, THREAD)
NOTE = Style("body", 32, "@cream")
COUNT = styles.FIGURE.sized(104)
BANNER_MS = 320
CHEER_MS = 1600

_WOOD = svg.linear("#7a3d1a", (0.5, "#4a200c"), "#2c1206")
_TONES: dict[Tone, tuple[svg.Paint, str]] = {
    "good": (svg.linear("#f2ffe8", "#8fe07a"), "#0b3d14"),
    "bad": (svg.linear("#e8343c", "#8f0c18"), "#ffffff"),
    "gold": (svg.linear("#fff3b0", "#f0a81f"), "#3a1a04"),
    "plain": (svg.linear("#2c3a36", "#101816"), "@cream"),
}


def green(area: Box) -> svg.Gradient:
    """Felt under a lamp that hangs over the middle of an area."""
    reach = max(area.w, area.h) * 0.68
    return svg.radial(area.cx, area.cy, reach, "#1c9152", (0.55, "#0f6a3b"), "#06391f")


def lay(frame: Frame, printing: tuple[Layer, ...]) -> None:
    """The cloth and its rail, with a game's own markings in stage units."""
    frame.backdrop(_table(frame.bounds, frame.portrait, printing))


def well(box: Box, radius: float = 22) -> str:
    """A marked-out place on the cloth."""
    return svg.rect(box, "#02200f48", radius=radius, stroke=THREAD + "88", width=3)


def heading(title: str, box: Box) -> Text:
    return Text(title, styles.TITLE.sized(box.h), box)


def elapsed_ms(scene: Scene, *actions: str) -> float:
    """How long ago one of these actions took effect; for ever, if it was not the last."""
    return scene.change_ms if scene.change and scene.change.action in actions else inf


def earlier(scene: Scene, table: ViewT) -> ViewT:
    """The table as it was before the change that is playing."""
    return cast(ViewT, scene.change.before) if scene.change else table


def revealed(scene: Scene) -> bool:
    return scene.change is None or scene.change_ms >= scene.change.timeline.reveal_ms


def known(scene: Scene, table: ViewT) -> ViewT:
    """The latest table whose result the player has been shown."""
    return table if revealed(scene) else earlier(scene, table)


def between(start: Point, end: Point, t: float, hop: float = 0) -> Point:
    """A point on an eased path, which rises by `hop` on the way."""
    t = motion.ease_in_out(t)
    return motion.mix(start[0], end[0], t), motion.mix(start[1], end[1], t) - hop * motion.arch(t)


@lru_cache(maxsize=128)
def tag(words: str, tone: Tone, w: float = 230, h: float = 68) -> Art:
    face = Box.around(0, 0, w, h)
    ground, ink = _TONES[tone]
    return Art.centred(
        w + 28,
        h + 28,
        svg.shadow(face.moved(0, 4), radius=h / 2, spread=8),
        svg.rect(face, ground, radius=h / 2, stroke=styles.BRASS, width=4),
        Text(words, Style("narrow", h * 0.78, ink), face.inset(h / 3.5, 4)),
    )


def pop(frame: Frame, art: Art, at: Point, t: float = 1) -> None:
    """Art that springs into place as `t` goes from 0 to 1."""
    if t > 0:
        size = motion.overshoot(t)
        frame.draw(art, *at, sx=size, sy=size)


def banner(frame: Frame, box: Box, title: str, detail: str, tone: Tone, ms: float) -> None:
    """A result, `ms` after it appeared. A gold one throws up coins."""
    if ms < 0:
        return
    if tone == "gold":
        air = Box(box.x - 160, box.cy - 420, box.w + 320, 420)
        celebration.coins(frame, air, min(ms, CHEER_MS), count=14, length_ms=CHEER_MS)
    size = motion.overshoot(motion.progress(ms, 0, BANNER_MS))
    ink = _TONES[tone][1]
    with frame.group(box.cx, box.cy, sx=size, sy=size):
        frame.draw(_ribbon(box.w, box.h, tone))
        line = Box.around(0, -box.h * 0.15, box.w - 60, box.h * 0.5)
        frame.text(title, Style("slab", box.h * 0.44, ink), line)
        frame.text(detail, Style("bold", 36, ink), Box.around(0, box.h * 0.27, box.w - 50, 44))


def rehearse_banners(frame: Frame, box: Box) -> None:
    for tone in ("gold", "plain"):
        banner(frame, box, "", "", tone, BANNER_MS)


@cache
def _ribbon(w: float, h: float, tone: Tone) -> Art:
    return parts.plate(w, h, _TONES[tone][0])


@lru_cache(maxsize=16)
def _table(bounds: Box, portrait: bool, printing: tuple[Layer, ...]) -> tuple[Layer, ...]:
    lit = Box(0, 0, 1080, 1580) if portrait else Box(0, 0, 1920, 840)
    rail = Box(bounds.x, bounds.y, bounds.w, bounds.h + 100)
    return (
        svg.rect(BLEED, green(lit)),
        svg.rays(lit.cx, lit.cy, 2400, 48, "#ffffff05"),
        *(svg.rect(rail.inset(20), "", radius=30, stroke="#00000018", width=w) for w in (16, 30)),
        svg.rect(rail, "", radius=40, stroke=_WOOD, width=40),
        svg.rect(rail.inset(20), "", radius=22, stroke="#d9a947", width=3),
        *printing,
    )
