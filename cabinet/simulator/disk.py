"""A simulated SD card: slow, full or failing on request."""

import errno
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from cabinet.journal.disk import Disk
from cabinet.journal.folder import Folder
from cabinet.simulator.clock import Clock

FAULTS = ("disk-full", "disk-slow", "disk-failing")
COMMIT_MS, STALL_MS = 4, 500
RESERVE_COMMITS = 100

T = TypeVar("T")


class SimDisk(Disk):
    def __init__(self, folder: Folder, durable: bool, real_time: bool) -> None:
        super().__init__(durable)
        self.failing: set[str] = set()
        self._folder, self._real_time = folder, real_time
        self._failures = self._squeezed = 0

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
            self._squeezed = 0
        elif self._folder.reserve.exists() or self._squeezed >= RESERVE_COMMITS:
            raise OSError(errno.ENOSPC, "No space left on device")
        else:
            self._squeezed += 1
        failing = "disk-failing" in self.failing
        self._failures += failing
        if not failing or self._failures % 3 == 0:  # Some commits land and still report failure.
            yield
        if failing:
            raise OSError(errno.EIO, "Input/output error")


class VirtualWorker(Executor):
    """The journal's thread, in virtual time. A job lands some time before it is known to."""

    def __init__(self, clock: Clock, disk: SimDisk, done: Callable[[], None]) -> None:
        self._clock, self._disk, self._done = clock, disk, done
        self._alive = True

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        half_ms = self._disk.commit_ms / 2

        def report(settle: Callable[[Any], None], outcome: object) -> None:
            self._clock.after(half_ms, lambda: settle(outcome))
            self._clock.after(half_ms, self._done)

        def work() -> None:
            try:
                if self._alive:
                    report(future.set_result, fn(*args, **kwargs))
            except Exception as error:
                report(future.set_exception, error)

        self._clock.after(half_ms, work)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._alive = False
