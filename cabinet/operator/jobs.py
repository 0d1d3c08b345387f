"""Slow work that the screen never waits for.

A job is a coroutine that runs on the frame thread, and pauses at each `await` until a later tick.
There is no event loop and no clock here, so a simulation replays in virtual time.
"""

from collections.abc import Callable, Coroutine, Generator, Hashable
from concurrent.futures import Executor, Future
from contextlib import suppress
from types import coroutine
from typing import TypeVar, cast

from cabinet.errors import Refusal

T = TypeVar("T")
Ready = Callable[[], bool]
Job = Coroutine[Ready, None, None]


@coroutine
def until(ready: Ready) -> Generator[Ready, None, None]:
    yield ready


class Jobs:
    def __init__(self, worker: Executor) -> None:
        self._worker = worker
        self.at_worker: list[Ready] = []  # For each piece of work, whether it is done.
        self.paused: dict[Job, Ready] = {}

    @property
    def due(self) -> bool:
        return bool(self.paused) and any(ready() for ready in self.paused.values())

    def run(self, job: Job) -> None:
        """Run it as far as its next `await`."""
        with suppress(StopIteration):
            self.paused[job] = job.send(None)

    def submit(self, work: Callable[..., T], *args: object) -> Future[T]:
        future = self._worker.submit(work, *args)
        self.at_worker.append(future.done)
        return future

    async def in_background(self, work: Callable[..., T], *args: object) -> T:
        future = self.submit(work, *args)
        await until(future.done)
        return _result(future)

    def step(self) -> bool:
        """Resume each job whose wait is over. Returns whether anything has finished."""
        if not (self.at_worker or self.paused):
            return False
        count = len(self.at_worker)
        self.at_worker = [done for done in self.at_worker if not done()]
        finished = len(self.at_worker) < count
        for job in [job for job, ready in self.paused.items() if ready()]:
            finished = True
            del self.paused[job]
            self.run(job)
        return finished


class Lookups:
    """What a page has asked the worker to read, kept so that drawing it again costs nothing."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._asked: dict[object, tuple[tuple[Hashable, ...], Future[object]]] = {}
        self._known: dict[object, object] = {}

    def get(self, work: Callable[..., T], *args: Hashable) -> T | None:
        """What `work(*args)` gives, or None until it is known. Only the newest `args` are kept."""
        asked, answer = self._asked.get(work, (None, None))
        if answer is None or (asked != args and answer.done()):
            self._asked[work] = args, self._jobs.submit(work, *args)
        elif asked == args and answer.done():
            self._known[work] = _result(answer)
            return self.last_known(work)
        return None

    def last_known(self, work: Callable[..., T]) -> T | None:
        """Its latest answer, whatever the `args` were."""
        return cast("T | None", self._known.get(work))


def _result(future: Future[T]) -> T:
    try:
        return future.result()
    except OSError as error:
        raise Refusal(
            "The storage refused: {cause}. Check the SD card.", cause=error.strerror
        ) from None
