"""Sharing a list of jobs between the computer's cores.

Each helper takes every so many, and writes its answers to a pipe. It waits while that is full, and
ends once nobody is left to read it. A helper that meets any trouble just stops. Its share is then
done by the process that asked, which raises the error where it can be explained.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from io import BytesIO
from typing import IO, Any, TypeVar

Job = TypeVar("Job")
Answer = TypeVar("Answer")
Work = Callable[[Any], object]
Start = Callable[[Work, Sequence[Any]], AbstractContextManager[IO[bytes]]]


def answers(
    work: Callable[[Job], Answer], jobs: Sequence[Job], start: Start, most_helpers: int
) -> Iterator[Answer]:
    """In the order of the jobs."""
    count = min(most_helpers, os.cpu_count() or 1)
    with ExitStack() as stack:
        pipes: list[IO[bytes]] = [BytesIO()] * max(1, count)
        for at in range(count):
            with suppress(OSError):  # There may be no room for another process.
                pipes[at] = stack.enter_context(start(work, jobs[at::count]))
        for at, job in enumerate(jobs):
            try:
                answer = pickle.load(pipes[at % len(pipes)])
            except (EOFError, pickle.UnpicklingError):
                answer = work(job)
            yield answer


@contextmanager
def forked(work: Work, jobs: Sequence[Any]) -> Iterator[IO[bytes]]:
    """A helper that inherits all that has been worked out. No other thread may be at work."""
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe:
        with os.fdopen(writing, "wb") as other_end:
            if (helper := os.fork()) == 0:
                try:
                    pipe.close()
                    _answer(work, jobs, other_end)
                finally:
                    os._exit(0)
        try:
            yield pipe
        finally:
            os.kill(helper, signal.SIGKILL)
            os.waitpid(helper, 0)


@contextmanager
def spawned(work: Work, jobs: Sequence[Any]) -> Iterator[IO[bytes]]:
    """A helper that starts afresh, so `work` must be fit to pickle."""
    # -P keeps this package's modules from hiding any library's.
    command = (sys.executable, "-P", "-c", f"from {__name__} import serve; serve()")
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as helper:
        assert helper.stdin
        assert helper.stdout
        try:
            with helper.stdin:
                pickle.dump((work, jobs), helper.stdin)
            yield helper.stdout
        finally:
            helper.kill()


def serve() -> None:
    gc.set_threshold(500_000)  # The jobs make millions of tuples, and hardly a cycle.
    work, jobs = pickle.load(sys.stdin.buffer)
    _answer(work, jobs, sys.stdout.buffer)


def _answer(work: Work, jobs: Sequence[Any], pipe: IO[bytes]) -> None:
    for job in jobs:
        pickle.dump(work(job), pipe)
        pipe.flush()
