"""What the cabinet's own screen shows while it cannot start."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame

from cabinet.app.systemd import Supervisor
from cabinet.config.loader import MAX_BYTES
from cabinet.errors import Refusal
from cabinet.front.view import Notice, Scene, View
from cabinet.games.base import GAP
from cabinet.text import read_text
from cabinet.ui import stage
from cabinet.ui.display import Display

MAX_LINES = 10
RETRY_S = 3
_TURN_S = 0.5
_ROTATION = re.compile(r"^[^#\n]*\brotation\s*=\s*(90|180|270)\b", re.IGNORECASE | re.MULTILINE)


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


def rotation_in(settings: Path) -> int:
    """Which way up the monitor is, by a file that may be too broken to parse."""
    with suppress(Refusal):
        if found := _ROTATION.search(read_text(settings, MAX_BYTES)):
            return int(found[1])
    return 0


def hold(
    refusal: Refusal, display: Display | None, supervisor: Supervisor, stop: Callable[[], bool]
) -> None:
    """Show the refusal until it is time to try again. A restart would only leave a black screen."""
    until_s = time.monotonic() + RETRY_S
    while time.monotonic() < until_s and not stop():
        if display:
            pygame.event.clear()
            display.show(stage.compose(scene_for(refusal), display.size))
        supervisor.alive(1000 * time.monotonic())
        time.sleep(_TURN_S)
