"""The purple wall behind the lobby, the help pages and notices."""

from functools import cache

from cabinet.front.view import Scene
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Layer
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import BLEED, Box


def draw(frame: Frame, scene: Scene) -> None:
    frame.backdrop(_layers(frame.stage))


@cache
def _layers(stage: Box) -> tuple[Layer, ...]:
    light = svg.radial(stage.cx, 120, 1500, "#4a1a5e", (0.45, "#1f0f3a"), "#07050f")
    return svg.rect(BLEED, light), svg.rays(stage.cx, 90, 3000, 44, "#ffd9a00a")
