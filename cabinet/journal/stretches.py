"""Working through a long journal on several cores, a stretch of whole days at a time.

Records are never changed, so a helper process that opens the journal later reads the same ones.
Helpers also keep the work away from Python's lock, which a running cabinet needs for its frames.
"""

import gc
import os
import pickle
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from typing import IO, NamedTuple, TypeVar

from cabinet import progress
from cabinet.journal.days import Day
from cabinet.journal.reader import Reader

STRETCH_RECORDS = 20_000
LEAST_FOR_HELPERS = 6  # Stretches. Fewer are done before a helper could start.
MOST_HELPERS = 3  # A Pi has four cores.

T = TypeVar("T")


class Stretch(NamedTuple):
    first: int
    last: int


Work = Callable[[Reader, Stretch], T]


def worked(title: str, reader: Reader, days: Iterable[Day], work: Work[T]) -> Iterator[T]:
    """What `work` gives for each stretch of those days, in order. It must be fit to pickle.

    A helper that meets damage, or any other trouble, just stops. Its share is then done here,
    which raises the error where it can be explained.
    """
    stretches = _stretches(days)
    cores = os.cpu_count() or 1
    count = min(MOST_HELPERS, cores) if reader.uri and len(stretches) >= LEAST_FOR_HELPERS else 0
    with ExitStack() as stack:
        answers = [
            stack.enter_context(_helper(reader.uri, work, stretches[at::count]))
            for at in range(count)
        ] or [BytesIO()]
        for at, stretch in progress.counted(title, enumerate(stretches), len(stretches)):
            try:
                answer = pickle.load(answers[at % len(answers)])
            except (EOFError, pickle.UnpicklingError):
                answer = work(reader, stretch)
            yield answer


def _stretches(days: Iterable[Day]) -> list[Stretch]:
    found: list[Stretch] = []
    for day in days:
        short = found and day.first - found[-1].first < STRETCH_RECORDS
        found.append(Stretch(found.pop().first if short else day.first, day.last))
    return found


@contextmanager
def _helper(uri: str, work: Work[T], stretches: Sequence[Stretch]) -> Iterator[IO[bytes]]:
    """It waits while its pipe is full, and ends when nobody is left to read that."""
    # -P keeps this package's modules from hiding any library's.
    command = (sys.executable, "-P", "-c", f"from {__name__} import serve; serve()")
    pipe = subprocess.PIPE
    try:
        helper = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    except OSError:
        yield BytesIO()
        return
    assert helper.stdin
    assert helper.stdout
    with helper:
        try:
            with suppress(BrokenPipeError), helper.stdin:
                pickle.dump((uri, work, stretches), helper.stdin)
            yield helper.stdout
        finally:
            helper.kill()


def serve() -> None:
    gc.disable()  # It makes millions of tuples, and no cycles.
    uri, work, stretches = pickle.load(sys.stdin.buffer)
    db = sqlite3.connect(uri, uri=True)
    db.execute("BEGIN")
    reader = Reader(db)
    for stretch in stretches:
        pickle.dump(work(reader, stretch), sys.stdout.buffer)
        sys.stdout.buffer.flush()
