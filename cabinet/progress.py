"""Slow work says how far it has got. Whoever started it decides how that is shown."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

from cabinet.translation import phrase, tr

T = TypeVar("T")


class Task:
    """The work sets `done`, and another thread may read it."""

    def __init__(self, title: str, total: int) -> None:
        self.title, self.total, self.done = title, total, 0  # A total of 0 is not known.

    @property
    def percent(self) -> int | None:
        return min(100, 100 * self.done // self.total) if self.total else None


Watcher = Callable[[Task], AbstractContextManager[object]]
_watcher: ContextVar[Watcher] = ContextVar("watcher", default=nullcontext)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """For the tasks of this thread."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def task(title: str, total: int = 0) -> Iterator[Task]:
    """`title` is a phrase."""
    begun = Task(title, total)
    with _watcher.get()(begun):
        yield begun


def solving(title: str) -> AbstractContextManager[Task]:
    return task(phrase("Solving {game}", game=title))


def counted(
    title: str, items: Iterable[T], total: int, reached: Callable[[T], int] | None = None
) -> Iterator[T]:
    """Each item is one more done, unless `reached` says how many are."""
    with task(title, total) as going:
        for item in items:
            yield item
            going.done = reached(item) if reached else going.done + 1


class Follower:
    """Keeps the innermost task of some work, for the thread that draws to show."""

    def __init__(self) -> None:
        self.task: Task | None = None

    @property
    def words(self) -> str:
        if (going := self.task) is None:
            return ""
        if (percent := going.percent) is None:
            return tr(going.title)
        return tr("{step}: {percent}%", step=tr(going.title), percent=percent)

    def run(self, work: Callable[..., T], *args: object) -> T:
        with watched_by(self._following):
            return work(*args)

    @contextmanager
    def _following(self, begun: Task) -> Iterator[None]:
        outer, self.task = self.task, begun
        try:
            yield
        finally:
            self.task = outer
