"""Keyboards, joysticks, mice and touch screens, reduced to keys and one pointer."""

from collections.abc import Iterator
from typing import Literal

import pygame

from cabinet.model import Value
from cabinet.ui.engine import sdl

Phase = Literal["down", "move", "up"]

_HAT = {"left": (0, -1), "right": (0, 1), "down": (1, -1), "up": (1, 1)}
_FINGER: dict[int, Phase] = {
    pygame.FINGERDOWN: "down",
    pygame.FINGERMOTION: "move",
    pygame.FINGERUP: "up",
}
_MOUSE: dict[int, Phase] = {
    pygame.MOUSEBUTTONDOWN: "down",
    pygame.MOUSEMOTION: "move",
    pygame.MOUSEBUTTONUP: "up",
}
_REPAINT = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.RENDER_TARGETS_RESET)


class KeyEvent(Value, frozen=True):
    name: str
    down: bool


class Pointer(Value, frozen=True):
    phase: Phase
    x: float  # From 0 to 1 on the physical screen.
    y: float


WindowEvent = KeyEvent | Pointer | Literal["close", "repaint"]


class Inputs:
    """A binding never names its joystick, since identical ones swap places at each boot."""

    def __init__(self) -> None:
        pygame.joystick.init()
        pygame.key.stop_text_input()
        self._sticks: dict[int, pygame.joystick.JoystickType] = {}
        self._held: dict[int, set[str]] = {}

    def poll(self) -> Iterator[WindowEvent]:
        sdl.pump_events()
        for event in pygame.event.get(pump=False):
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                yield KeyEvent(pygame.key.name(event.key), event.type == pygame.KEYDOWN)
            elif event.type in _FINGER:
                yield Pointer(_FINGER[event.type], event.x, event.y)
            elif event.type in _MOUSE:
                left = getattr(event, "button", pygame.BUTTON_LEFT) == pygame.BUTTON_LEFT
                if left and event.window and not event.touch:  # SDL repeats each touch as a click.
                    pygame.mouse.set_visible(True)
                    (x, y), (width, height) = event.pos, event.window.size
                    yield Pointer(_MOUSE[event.type], x / width, y / height)
            elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                yield "close"
            elif event.type in _REPAINT:
                yield "repaint"
            else:
                yield from self._joystick(event)

    def _joystick(self, event: pygame.event.Event) -> Iterator[KeyEvent]:
        if event.type == pygame.JOYDEVICEADDED:
            try:
                stick = pygame.Joystick(event.device_index)
            except pygame.error:  # Unplugged again already.
                return
            self._sticks[stick.get_instance_id()] = stick
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._sticks.pop(event.instance_id, None)
            yield from (KeyEvent(name, False) for name in self._held.pop(event.instance_id, ()))
        for name, down in _switches(event).items():
            held = self._held.setdefault(event.instance_id, set())
            if down != (name in held):
                held ^= {name}
                yield KeyEvent(name, down)


def _switches(event: pygame.event.Event) -> dict[str, bool]:
    """The joystick's switches that this event reports, and whether each is closed."""
    if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
        return {f"joy {event.button}": event.type == pygame.JOYBUTTONDOWN}
    if event.type == pygame.JOYAXISMOTION:
        axis = f"joy axis {event.axis}"
        return {f"{axis}-": event.value < -0.5, f"{axis}+": event.value > 0.5}
    if event.type == pygame.JOYHATMOTION:
        return {f"joy hat {way}": event.value[axis] == sign for way, (axis, sign) in _HAT.items()}
    return {}
