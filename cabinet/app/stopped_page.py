"""The screen while no cabinet is running: a notice on the bare wall."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

import pygame

from cabinet.app.systemd import Supervisor
from cabinet.front.view import Notice
from cabinet.machine.state import State
from cabinet.operator.context import Restart
from cabinet.operator.news import News
from cabinet.progress import Follower
from cabinet.translation import tr
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.frame import Frame
from cabinet.ui.screens import notice
from cabinet.ui.widgets import wall

_TURN_S = 0.4

T = TypeVar("T")


def page(shown: Notice, size: tuple[int, int], now_ms: float = 0) -> Frame:
    frame = Frame(size, now_ms)
    wall.draw(frame)
    notice.draw_panel(frame, shown)
    return frame


def working(title: str, step: str, size: tuple[int, int], now_ms: float = 0) -> Frame:
    lines = (
        tr("Do not insert coins. Any credit is kept."),
        tr("Do not switch off. This can take a few minutes."),
        step or tr("One moment..."),
    )
    return page(Notice(title, lines), size, now_ms)


def show(
    draw: Callable[[tuple[int, int], float], Frame],
    display: Display | None,
    supervisor: Supervisor | None,
) -> None:
    """One frame. It also feeds the watchdog, as the loop would."""
    if display:
        pygame.event.clear()
        display.show_whole(draw(display.size, 1000 * time.monotonic()))
    if supervisor:
        supervisor.alive(1000 * time.monotonic())


def carry_out(restart: Restart, last: State, display: Display, supervisor: Supervisor) -> News:
    show(partial(working, restart.title, ""), display, supervisor)
    return waited_for(restart.title, partial(restart.work, last), display, supervisor)


def waited_for(
    title: str, work: Callable[[], T], display: Display, supervisor: Supervisor | None = None
) -> T:
    """Quick work shows nothing."""
    follower = Follower()
    with ThreadPoolExecutor(1, "stopped") as worker:
        job = worker.submit(follower.run, work)
        while not wait([job], _TURN_S).done:
            show(partial(working, title, follower.words), display, supervisor)
        return job.result()
