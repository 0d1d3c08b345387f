"""The machine's front: everything that never moves."""

from collections.abc import Iterator
from functools import lru_cache

from cabinet.front.view import View
from cabinet.games.slot.game import Slot, SlotView
from cabinet.games.slot.screen import chart, drums, result
from cabinet.games.slot.screen.layout import Layout, layout_of
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Layer, Place, Style, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import BLEED, Box
from cabinet.ui.widgets import marquee, parts, styles

TAGLINE = "Spin four, pick three"
_BILLING = Style("narrow", 50, "#ffe9a8", shadow=True)
_MOTTO = Style("slab", 44, "#ffe9a8", fade="#e0a030", outline="#3a0608", shadow=True)


def draw(frame: Frame, view: View, table: SlotView) -> None:
    layout, prices = layout_of(frame), chart.prices(table, view.currency)
    frame.backdrop(_layers(layout, view.name, prices, table.bonus_one_in))


@lru_cache(maxsize=4)
def _layers(
    layout: Layout, name: str, prices: chart.Prices, bonus_one_in: int
) -> tuple[Layer, ...]:
    centre = layout.sign.cx, layout.housing.cy
    lacquer = svg.radial(*centre, 1500, "#d4202e", (0.45, "#99101f"), "#36040b")
    return (
        svg.rect(BLEED, lacquer),
        svg.rays(*centre, 2400, 56, "#00000020"),
        *_housing(layout),
        *marquee.sign(layout.sign),
        *_billing(layout, name),
        *chart.layers(layout, prices),
        Place(result.medal(bonus_one_in), *layout.lamp, zoom=result.LAMP_ZOOM[layout.portrait]),
        *_mottoes(layout),
    )


def _billing(layout: Layout, name: str) -> Iterator[Layer]:
    """The game's name on the sign, with the cabinet's."""
    room = layout.sign.inset(36, 19)
    if layout.portrait:
        yield Text(f"Welcome to {name}", _BILLING, Box(room.x, room.y + 4, room.w, 40))
        yield Text(
            Slot.title, styles.TITLE.sized(104), Box(room.x, room.y + 44, room.w, room.h - 46)
        )
        return
    title = Box.around(room.cx, room.cy - 1, 700, room.h)
    yield Text(Slot.title, styles.TITLE.sized(min(110, room.h)), title)
    for way, words in ((-1, f"Welcome to {name}"), (1, TAGLINE)):
        yield Text(
            words, _BILLING, Box.around(room.cx + way * 660, room.cy, 450, room.h - 8), wrap=True
        )
        yield svg.path(svg.star(room.cx + way * 392, room.cy + 2, 24, 10, 5), styles.BRASS)


def _housing(layout: Layout) -> Iterator[str]:
    housing, (x, y) = layout.housing, layout.arm
    axle = Box(housing.right - 10, y - 17, x - housing.right, 34)
    if layout.portrait:
        yield svg.rect(axle, styles.BRASS, stroke="#2a1604")
    yield svg.shadow(housing.moved(0, 6), radius=26, spread=16)
    yield parts.bezel(housing, svg.linear("#3a0a10", "#190306"), radius=26, rim=8)
    for window in layout.windows:
        yield svg.rect(window.inset(-6), styles.BRASS, radius=8, stroke="#2a1604")
        yield svg.rect(window, drums.BARREL, stroke="#000000")
    for left, right in zip(layout.windows, layout.windows[1:], strict=False):
        if not layout.portrait:
            middle = (left.right + right.x) / 2
            yield svg.path(svg.star(middle, left.cy, 13, 5, 4), styles.BRASS)
            for stud_y in (left.y + 24, left.bottom - 24):
                yield svg.circle(middle, stud_y, 7, styles.BRASS)


def _mottoes(layout: Layout) -> Iterator[Text]:
    if layout.portrait:
        x, y = layout.lamp
        yield Text("Pick any\nthree cards", _MOTTO, Box.around(x - 320, y, 380, 130))
        yield Text("Match\nthe colour", _MOTTO, Box.around(x + 320, y, 380, 130))
