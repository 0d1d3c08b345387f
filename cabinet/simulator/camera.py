"""Screenshots with no display."""

import os
from io import BytesIO
from pathlib import Path

import pygame

from cabinet import places
from cabinet.errors import Refusal
from cabinet.translation import phrase
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.frame import Frame


class Camera:
    def __init__(self, size: tuple[int, int]) -> None:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        self._display = Display(size, title="", cache=places.cache() / "art")

    def save(self, frame: Frame, path: Path) -> None:
        pygame.image.save(self._display.capture(frame), png := BytesIO(), "png")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(png.getvalue())
        except OSError as error:
            words = phrase(
                "The screenshot cannot be saved as {path}: {reason}. "
                "Name a file in a folder that you may write to."
            )
            raise Refusal(words, path=str(path)[:200], reason=error.strerror) from None

    def close(self) -> None:
        self._display.close()
