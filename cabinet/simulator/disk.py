"""A simulated SD card: slow, full or failing on request."""

import errno
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from cabinet.journal.disk import Disk
from cabinet.journal.folder import Folder
from cabinet.simulator.clock import Clock
from cabinet.simulator.twins.twin import Twin

COMMIT_MS, STALL_MS = 4, 500
RESERVE_COMMITS = 100  # How many fit on a full disk once its reserve file has been deleted.

P = ParamSpec("P")
T = TypeVar("T")


class SimDisk(Disk, Twin):
    faults = ("disk-full", "disk-slow", "disk-failing")

    def __init__(self, folder: Folder, durable: bool, real_time: bool) -> None:
        Disk.__init__(self, durable)
        Twin.__init__(self)
        self._folder, self._real_time = folder, real_time
        self._failures = self._reserve_commits = 0

    @property
    def commit_ms(self) -> float:
        return STALL_MS if "disk-slow" in self.failing else COMMIT_MS

    def free_bytes(self, folder: Path) -> int:
        return 0 if "disk-full" in self.failing else super().free_bytes(folder)

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._real_time and "disk-slow" in self.failing:
            time.sleep(STALL_MS / 1000)
        if "disk-full" not in self.failing:
            self._reserve_commits = 0
        elif self._folder.reserve.exists() or self._reserve_commits >= RESERVE_COMMITS:
            raise OSError(errno.ENOSPC, "No space left on device")
        else:
            self._reserve_commits += 1
        failing = "disk-failing" in self.failing
        self._failures += failing
        if not failing or self._failures % 3 == 0:  # Some commits land and still report failure.
            yield
        if failing:
            raise OSError(errno.EIO, "Input/output error")


class VirtualWorker(Executor):
    """The journal's thread, in virtual time. A job is done before its result is reported."""

    def __init__(self, clock: Clock, disk: SimDisk, done: Callable[[], None]) -> None:
        self._clock, self._disk, self._done = clock, disk, done
        self._alive = True

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        half_ms = self._disk.commit_ms / 2

        def work() -> None:
            if not self._alive:
                return
            try:
                report = partial(future.set_result, fn(*args, **kwargs))
            except Exception as error:
                report = partial(future.set_exception, error)
            self._clock.after(half_ms, report)
            self._clock.after(half_ms, self._done)

        self._clock.after(half_ms, work)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._alive = False
