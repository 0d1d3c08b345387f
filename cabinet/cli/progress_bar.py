"""A bar on the terminal, once a command has taken a second."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from threading import Event, Thread

from cabinet import progress
from cabinet.progress import Task
from cabinet.translation import tr

FIRST_S, EVERY_S = 1.0, 0.25
_BAR, _NO_BAR = "{l_bar}{bar}| {elapsed}<{remaining}", "{desc} {elapsed}"


@contextmanager
def shown() -> Iterator[None]:
    """Of tasks within tasks, the outermost. Each is wiped as it ends."""
    first_at, bar = time.monotonic() + FIRST_S, ExitStack()
    drawn: list[Task] = []

    @contextmanager
    def watch(task: Task) -> Iterator[None]:
        if drawn or not sys.stderr.isatty():
            yield
            return
        with bar:
            drawn.append(task)
            bar.callback(drawn.clear)
            bar.enter_context(_drawing(task, first_at))
            yield

    with bar, progress.watched_by(watch):  # An error may leave a generator's task open.
        yield


def beside(form: str) -> AbstractContextManager[object]:
    """Rows that stream to the terminal are their own progress, and a bar would garble them."""
    streaming = form != "table" and sys.stdout.isatty()
    return progress.watched_by(nullcontext) if streaming else nullcontext()


def wipe() -> None:
    """Before a line is printed in mid-task. The bar comes back below it."""
    if sys.stdout.isatty() and sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


@contextmanager
def _drawing(task: Task, first_at: float) -> Iterator[None]:
    done = Event()

    def draw() -> None:  # It first waits, holding no lock, so the task may begin by forking.
        if done.wait(max(EVERY_S, first_at - time.monotonic())):
            return
        from tqdm import tqdm

        form, title = _BAR if task.total else _NO_BAR, tr(task.title)
        with (
            suppress(OSError),
            tqdm(None, title, task.total, leave=False, bar_format=form, initial=task.done) as bar,
        ):
            while not done.wait(EVERY_S):
                bar.n = min(task.done, task.total)
                bar.refresh()

    (thread := Thread(target=draw, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
