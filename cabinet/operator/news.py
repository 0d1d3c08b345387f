"""What the cabinet tells by itself after a start, such as how a restore ended.

Anyone at the screen can read it, without the key or the PIN.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from cabinet.errors import Refusal
from cabinet.machine.events import Note
from cabinet.operator.jobs import Jobs

ASK_EVERY_MS, ASK_FOR_MS = 2000, 300_000


class News(NamedTuple):
    title: str  # A phrase, as each line is.
    lines: tuple[str, ...]
    good: bool = True
    logged: Note | None = None


# It is asked on the worker, again and again for a while, until it has something.
NewsSource = Callable[[], News | None]


def already(news: News) -> NewsSource:
    return lambda: news


class NewsWatch:
    def __init__(
        self, sources: Sequence[NewsSource], jobs: Jobs, log: Callable[[Note], int], now_ms: float
    ) -> None:
        self.waiting: list[News] = []  # Whoever shows them empties the list.
        self.due_ms = now_ms if sources else inf
        self._sources, self._jobs, self._log = list(sources), jobs, log
        self._until_ms = now_ms + ASK_FOR_MS

    def step(self, now_ms: float) -> None:
        if now_ms >= self.due_ms:
            self.due_ms = inf
            self._jobs.run(self._ask(now_ms))

    async def _ask(self, now_ms: float) -> None:
        for source in tuple(self._sources):
            with suppress(Refusal):  # It is asked again.
                if news := await self._jobs.in_background(source):
                    self._sources.remove(source)
                    self.waiting.append(news)
                    if news.logged:
                        self._log(news.logged)
        if self._sources and now_ms < self._until_ms:
            self.due_ms = now_ms + ASK_EVERY_MS
