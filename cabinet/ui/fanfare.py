"""Light and flying coins, for the wins that deserve them."""

from cabinet.ui import svg, theme
from cabinet.ui.art import Art
from cabinet.ui.frame import Frame

_FLIGHT_MS = 1300
_BURST_ZOOM = 0.5  # It is soft, so it is rasterised small and stretched.
_LIGHT = svg.radial(0, 0, 440, "#fff3c0", (0.5, "#ffc446a0"), "#ffa00000")
_BURST = Art.centred(880, 880, svg.rays(0, 0, 440, 18, _LIGHT))
COIN = Art.centred(
    84,
    84,
    svg.circle(0, 0, 39, svg.linear("#fff3bd", "#e9a92c", "#8a5410"), stroke="#4a2a04", width=3),
    svg.circle(0, 0, 30, svg.linear("#d08f1c", "#ffe07a"), stroke="#8a5410"),
    svg.path(svg.star(0, 1, 22, 9, 5), theme.CREAM, stroke="#a8731d"),
)


def burst(frame: Frame, x: float, y: float, ms: float, *, size: float) -> None:
    """Slowly turning rays of light."""
    stretch = size / _BURST_ZOOM
    frame.draw(_BURST, x, y, zoom=_BURST_ZOOM, sx=stretch, sy=stretch, angle=ms / 40, glow=True)


def coins(frame: Frame, floor: float, ms: float, *, count: int, length_ms: float) -> None:
    """A fountain of `count` coins at a time, rising from `floor`. All land within `length_ms`."""
    stage = frame.stage
    for index in range(count):
        flights, t = divmod(ms / _FLIGHT_MS - index / count, 1)
        if flights < 0 or ms + (1 - t) * _FLIGHT_MS > length_ms:
            continue
        # Multiples of irrational numbers scatter evenly, and the same way every time.
        seed = index + count * flights
        aim, lift = seed * 0.618 % 1 - 0.5, 0.55 + 0.45 * (seed * 0.414 % 1)
        x = stage.cx + aim * stage.w * (0.2 + 0.7 * t)
        y = floor - 40 - 4 * t * (1 - t) * lift * floor * 0.88
        edge_on = max(0.12, abs((t * 5 + aim) % 2 - 1))
        frame.draw(COIN, x, y, sx=edge_on, alpha=min(1, 12 * t, 12 * (1 - t)))


def rehearse(frame: Frame) -> None:
    frame.draw(_BURST, zoom=_BURST_ZOOM)
    frame.draw(COIN)
