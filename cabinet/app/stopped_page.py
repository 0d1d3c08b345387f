"""The screen while no cabinet is running: a notice on the bare wall."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pygame

from cabinet.app.systemd import Supervisor
from cabinet.front.view import Notice
from cabinet.machine.state import State
from cabinet.operator.context import Restart
from cabinet.operator.news import News
from cabinet.translation import tr
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.frame import Frame
from cabinet.ui.screens import notice
from cabinet.ui.widgets import wall

_TURN_S = 0.4


def page(shown: Notice, size: tuple[int, int], now_ms: float = 0) -> Frame:
    frame = Frame(size, now_ms)
    wall.draw(frame)
    notice.draw_panel(frame, shown)
    return frame


def working(title: str, size: tuple[int, int], now_ms: float = 0) -> Frame:
    lines = (
        tr("Do not insert coins. Any credit is kept."),
        tr("Do not switch off. This can take a few minutes."),
    )
    return page(Notice(title, lines), size, now_ms)


def show(
    draw: Callable[[tuple[int, int], float], Frame], display: Display | None, supervisor: Supervisor
) -> None:
    """One frame. It also feeds the watchdog, as the loop would."""
    if display:
        pygame.event.clear()
        display.show(draw(display.size, 1000 * time.monotonic()))
    supervisor.alive(1000 * time.monotonic())


def carry_out(restart: Restart, last: State, display: Display, supervisor: Supervisor) -> News:
    with ThreadPoolExecutor(1, "restart") as worker:
        job = worker.submit(restart.work, last)
        while True:
            show(partial(working, restart.title), display, supervisor)
            if wait([job], _TURN_S).done:
                return job.result()
