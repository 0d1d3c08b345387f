"""Finding a screen that a person can see."""

import os

import pygame

from cabinet import places
from cabinet.errors import Refusal
from cabinet.translation import tr
from cabinet.ui.engine.display import Display

_INVISIBLE = ("offscreen", "dummy")


def desktop_found() -> bool:
    """With no display SDL quietly picks an invisible one. That counts only if it was asked for."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _INVISIBLE or "SDL_VIDEODRIVER" in os.environ


def fitting(size: tuple[int, int]) -> tuple[int, int]:
    """That shape, made small enough for the desktop."""
    desktop = pygame.display.get_desktop_sizes()[0]
    scale = min(1, 0.9 * desktop[0] / size[0], 0.9 * desktop[1] / size[1])
    return round(size[0] * scale), round(size[1] * scale)


def open_window(size: tuple[int, int] | None, rotation: int) -> Display:
    try:
        return _display(size, rotation)
    except (pygame.error, RuntimeError) as error:
        raise Refusal(
            "The window will not open: {error}. Check the graphics drivers.", error=error
        ) from None


class CabinetScreen:
    """The whole monitor. It stays open between attempts to start, or it would flash black."""

    def __init__(self) -> None:
        self._display: Display | None = None
        self._rotation = 0

    def open(self, rotation: int) -> Display:
        if self._display is None or rotation != self._rotation:
            self.close()
            self._display, self._rotation = _open_monitor(rotation), rotation
        return self._display

    def close(self) -> None:
        if self._display:
            self._display.close()
            self._display = None


def _open_monitor(rotation: int) -> Display:
    if not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault("SDL_VIDEODRIVER", "kmsdrm")
    os.environ.setdefault("SDL_VIDEO_DOUBLE_BUFFER", "1")  # A frame less from press to picture.
    try:
        pygame.display.init()
        cause = tr("SDL offers only its {driver} driver", driver=pygame.display.get_driver())
        if pygame.display.get_driver() not in _INVISIBLE:
            display = _display(None, rotation)
            pygame.mouse.set_visible(False)
            return display
    except RuntimeError as error:
        cause = str(error)
    pygame.display.quit()  # SDL looks for monitors only as it starts.
    raise Refusal(
        "There is no display ({cause}). Connect a monitor, stop any desktop, install libgbm1, "
        "libegl1, libgles2 and libgl1-mesa-dri, and add this user to groups video and render.",
        cause=cause,
    )


def _display(size: tuple[int, int] | None, rotation: int) -> Display:
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    cache = places.cache() / "art"
    display = Display(size, title=tr("TRACS cabinet"), rotation=rotation, cache=cache)
    if size is None:
        # KMSDRM throws the first frame away, and a still picture would never draw a second.
        display.present()
    return display
