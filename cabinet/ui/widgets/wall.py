"""The wall behind the lobby, the help pages and notices."""

from functools import cache

from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Layer
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import BLEED, Box


def draw(frame: Frame) -> None:
    frame.backdrop(_layers(frame.stage))


@cache
def _layers(stage: Box) -> tuple[Layer, ...]:
    stops = ("@lobby.wall-light", (0.45, "@lobby.wall"), "@lobby.wall-edge")
    light = svg.radial(stage.cx, 120, 1500, *stops)
    return svg.rect(BLEED, light), svg.rays(stage.cx, 90, 3000, 44, "@lobby.wall-rays/0a")
