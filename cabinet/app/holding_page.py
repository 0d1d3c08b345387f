"""What the cabinet's own screen shows while it cannot start."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress

import pygame

from cabinet.app import window
from cabinet.app.systemd import Supervisor
from cabinet.errors import Refusal
from cabinet.front.view import Notice, Scene, View
from cabinet.games.base import GAP
from cabinet.ui import stage

MAX_LINES = 10
RETRY_S = 5


def scene_for(refusal: Refusal) -> Scene:
    lines = str(refusal).splitlines()
    if len(lines) > MAX_LINES:
        lines[MAX_LINES - 1 :] = [f"And {len(lines) - MAX_LINES + 1} more. Run: cabinet check"]
    notice = Notice("Out of service", ("Do not insert coins.", *lines), alarm=True)
    view = View(
        screen="tilt",
        name="",
        currency="",
        credit=0,
        free_play=False,
        games=(),
        keys=(GAP,) * 5,
        notice=notice,
    )
    return Scene(view=view, credit=0)


def hold(refusal: Refusal, rotation: int, supervisor: Supervisor, stop: Callable[[], bool]) -> None:
    """Show the refusal until it is time to try again. A restart would only leave a black screen."""
    until_s = time.monotonic() + RETRY_S
    with ExitStack() as stack:
        display = None
        with suppress(Refusal):
            display = stack.enter_context(closing(window.open_cabinet_screen(rotation)))
        while time.monotonic() < until_s and not stop():
            if display:
                pygame.event.clear()
                display.show(stage.compose(scene_for(refusal), display.size))
            supervisor.alive(1000 * time.monotonic())
            time.sleep(0.5)
