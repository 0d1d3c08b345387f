"""Working through a long journal on several cores, a stretch of whole days at a time.

Records are never changed, so a helper process that opens the journal later reads the same ones.
Helpers also keep the work away from Python's lock, which a running cabinet needs for its frames.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from cabinet import helper_processes, progress
from cabinet.journal.days import Day
from cabinet.journal.reader import Reader

STRETCH_RECORDS = 20_000
LEAST_FOR_HELPERS = 6  # Stretches. Fewer are done before a helper could start.
MOST_HELPERS = 3  # A Pi has four cores.

T = TypeVar("T")


class Stretch(NamedTuple):
    first: int
    last: int


def worked(
    title: str, reader: Reader, days: Iterable[Day], work: Callable[[Reader, Stretch], T]
) -> Iterator[T]:
    """What `work` gives for each stretch of those days, in order. It must be fit to pickle."""
    stretches = _stretches(days)
    helpers = MOST_HELPERS if reader.uri and len(stretches) >= LEAST_FOR_HELPERS else 0
    answers = helper_processes.answers(
        partial(work, reader), stretches, helper_processes.spawned, helpers
    )
    return progress.counted(title, answers, len(stretches))


def _stretches(days: Iterable[Day]) -> list[Stretch]:
    found: list[Stretch] = []
    for day in days:
        short = found and day.first - found[-1].first < STRETCH_RECORDS
        found.append(Stretch(found.pop().first if short else day.first, day.last))
    return found
