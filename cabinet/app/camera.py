"""Screenshots with no display."""

import os
from pathlib import Path

import pygame

from cabinet import places
from cabinet.errors import Refusal
from cabinet.ui.display import Display
from cabinet.ui.frame import Frame


class Camera:
    def __init__(self, size: tuple[int, int]) -> None:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        self._display = Display(size, title="", cache=places.cache() / "art")

    def save(self, frame: Frame, path: Path) -> None:
        picture = self._display.capture(frame)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                pygame.image.save(picture, file, "png")
        except (OSError, pygame.error) as error:
            raise Refusal(f"The screenshot cannot be saved: {error}") from None

    def close(self) -> None:
        self._display.close()
