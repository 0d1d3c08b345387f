"""Where the slot machine's parts are, in each shape of screen."""

from cabinet.games.slot import WHEELS
from cabinet.model import Value
from cabinet.ui.chrome import KEY_X
from cabinet.ui.geometry import Box


class Layout(Value, frozen=True, cache_hash=True):
    portrait: bool
    chart: Box
    housing: Box
    windows: tuple[Box, ...]  # Each is above the hold button that picks it.
    card_zoom: float
    arm: tuple[float, float]  # Its pivot.
    lamp: tuple[float, float]  # The bonus lamp's centre.


LAYOUTS = {
    False: Layout(
        portrait=False,
        chart=Box(30, 146, 1860, 296),
        housing=Box(104, 450, 1372, 382),
        windows=tuple(Box.around(x, 641, 284, 350) for x in KEY_X[False][:WHEELS]),
        card_zoom=0.92,
        arm=(1822, 700),
        lamp=(1618, 641),
    ),
    True: Layout(
        portrait=True,
        chart=Box(20, 222, 1040, 776),
        housing=Box(10, 1204, 852, 364),
        windows=tuple(Box.around(x, 1386, 192, 332) for x in KEY_X[True][:WHEELS]),
        card_zoom=0.8,
        arm=(976, 1440),
        lamp=(540, 1101),
    ),
}
