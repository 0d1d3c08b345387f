"""Screenshots with no display."""

import os
from pathlib import Path

import pygame

from cabinet import places
from cabinet.errors import Refusal
from cabinet.front.view import Scene
from cabinet.ui import stage
from cabinet.ui.display import Display


class Camera:
    def __init__(self, size: tuple[int, int]) -> None:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        self._display = Display(size, title="", cache=places.cache() / "art")

    def save(self, scene: Scene, path: Path) -> None:
        picture = self._display.capture(stage.compose(scene, self._display.size))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                pygame.image.save(picture, file, "png")
        except (OSError, pygame.error) as error:
            raise Refusal(f"The screenshot cannot be saved: {error}") from None

    def close(self) -> None:
        self._display.close()
