"""The machine's front: everything that never moves, and the marquee's bulbs."""

from collections.abc import Iterator
from functools import lru_cache

from cabinet.front.view import View
from cabinet.games.slot import SlotView
from cabinet.ui import marquee, svg, theme, widgets
from cabinet.ui.art import Layer, Place, Style, Text
from cabinet.ui.frame import Frame
from cabinet.ui.geometry import BLEED, Box
from cabinet.ui.screens.slot import chart, drums, payoff
from cabinet.ui.screens.slot.layout import LAYOUTS, Layout

_MOTTO = Style("slab", 44, "#ffe9a8", fade="#e0a030", outline="#3a0608", shadow=True)


def draw(frame: Frame, view: View, table: SlotView, *, excited: bool) -> None:
    layout, prices = LAYOUTS[frame.portrait], chart.prices(table, view.currency)
    frame.backdrop(_layers(layout, marquee.place(frame), view.name, prices, table.bonus_one_in))
    marquee.chase(frame, fast=excited)


@lru_cache(maxsize=4)
def _layers(
    layout: Layout, sign: Box, name: str, prices: chart.Prices, bonus_one_in: int
) -> tuple[Layer, ...]:
    centre = sign.cx, layout.housing.cy
    lacquer = svg.radial(*centre, 1500, "#d4202e", (0.45, "#99101f"), "#36040b")
    return (
        svg.rect(BLEED, lacquer),
        svg.rays(*centre, 2400, 56, "#00000020"),
        *_housing(layout),
        *marquee.sign(sign, name),
        *chart.layers(layout, prices),
        Place(payoff.medal(bonus_one_in), *layout.lamp, zoom=payoff.LAMP_ZOOM[layout.portrait]),
        *_mottoes(layout),
    )


def _housing(layout: Layout) -> Iterator[str]:
    housing, (x, y) = layout.housing, layout.arm
    axle = Box(housing.right - 10, y - 17, x - housing.right, 34)
    if layout.portrait:
        yield svg.rect(axle, theme.BRASS, stroke="#2a1604")
    yield svg.shadow(housing.moved(0, 6), radius=26, spread=16)
    yield widgets.bezel(housing, svg.linear("#3a0a10", "#190306"), radius=26, rim=8)
    for window in layout.windows:
        yield svg.rect(window.inset(-6), theme.BRASS, radius=8, stroke="#2a1604")
        yield svg.rect(window, drums.BARREL, stroke="#000000")
    for left, right in zip(layout.windows, layout.windows[1:], strict=False):
        if not layout.portrait:
            middle = (left.right + right.x) / 2
            yield svg.path(svg.star(middle, left.cy, 20, 7, 4), theme.BRASS)
            for stud_y in (left.y + 24, left.bottom - 24):
                yield svg.circle(middle, stud_y, 7, theme.BRASS)


def _mottoes(layout: Layout) -> Iterator[Text]:
    if layout.portrait:
        x, y = layout.lamp
        yield Text("Pick any\nthree cards", _MOTTO, Box.around(x - 320, y, 380, 130))
        yield Text("Match\nthe colour", _MOTTO, Box.around(x + 320, y, 380, 130))
