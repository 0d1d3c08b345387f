"""All that the menu can reach. Whatever would wait is handed to a worker."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cabinet.errors import Refusal
from cabinet.front.status import Status
from cabinet.journal.store import Journal
from cabinet.machine.events import Event, Note
from cabinet.machine.state import State
from cabinet.model import money
from cabinet.operator import metrics, settings
from cabinet.operator.device_tests import Bench
from cabinet.operator.pin import Lock
from cabinet.operator.settings import ActiveSettings, Changes
from cabinet.operator.system import System
from cabinet.places import SettingsFiles

T = TypeVar("T")


class OperatorServices(NamedTuple):
    """What a backend gives the operator's side."""

    files: SettingsFiles
    system: System
    worker: Executor


def services_worker() -> Executor:
    """Threads enough that a long backup holds up neither a page nor the metrics."""
    return ThreadPoolExecutor(3, "office")


def own_settings(data: Path) -> SettingsFiles:
    """For settings that came from no file."""
    return SettingsFiles(data / "settings.toml", data / "settings.toml")


class Desk:
    status: Status  # Its owner keeps this and `now_ms` current.

    def __init__(
        self,
        services: OperatorServices,
        journal: Journal,
        bench: Bench,
        terms: ActiveSettings,
        send: Callable[[Event], int],
        adopt: Callable[[ActiveSettings], None],
    ) -> None:
        """`send` gives the machine an event, and returns the revision that will hold it."""
        self.files, self.system, self._worker = services
        self.folder, self.backend, self.disk = journal.folder, journal.backend, journal.disk
        journal.note_settings_file(self.files.saved_as)
        self.bench, self.terms, self.send, self._adopt = bench, terms, send, adopt
        self.now_ms = bench.started_ms
        self.lock = Lock(self.folder, self.now_ms)
        self._logged = journal.opening_settings
        self._asked: dict[Callable[..., Any], tuple[tuple[Hashable, ...], Future[Any]]] = {}
        self._known: dict[Callable[..., Any], Any] = {}
        self._jobs: list[tuple[Future[Any], Callable[[Future[Any]], None]]] = []
        self._commits: list[tuple[int, Callable[[], None]]] = []
        self._commanded = self._exporting = False
        self._export_ms, self._exported_health, self._export_failure = -inf, object(), ""

    @property
    def state(self) -> State:
        return self.status.visible

    @property
    def busy(self) -> bool:
        return bool(self._jobs or (self._commits and not self.status.storage_fault))

    @property
    def due_ms(self) -> float:
        if self._commits and self._commits[0][0] <= self.state.revision:
            return -inf
        return self._export_ms if self.terms.running.metrics.folder and not self._exporting else inf

    def money(self, cents: int) -> str:
        return money(cents, self.state.currency or self.terms.policy.currency)

    def ask(self, work: Callable[..., T], *args: Hashable) -> T | None:
        """What `work(*args)` gives, or None until it is known. Only the newest question is kept."""
        asked, answer = self._asked.get(work, (None, None))
        if answer is None or (asked != args and answer.done()):
            self._asked[work] = args, self._submit(partial(work, *args), lambda _: None)
            return None
        if asked != args or not answer.done():
            return None
        result: T = outcome(answer)
        self._known[work] = result
        return result

    def last_known(self, work: Callable[..., T]) -> T | None:
        """Its answer to an earlier question on this page."""
        return self._known.get(work)

    def forget(self) -> None:
        self._asked.clear()
        self._known.clear()

    def command(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> None:
        """Start something that changes a file or the system. Only one runs at a time."""
        if self._commanded:
            raise Refusal("The last job has not finished. Try again in a moment.")

        def finish(job: Future[T]) -> None:
            self._commanded = False
            then(job)

        self._commanded = True
        self._submit(work, finish)

    def record(self, event: Event, then: Callable[[], None]) -> None:
        """`then` is called once the event is durable."""
        self.need_store()
        self._commits.append((self.send(event), then))

    def need_store(self) -> None:
        if self.status.storage_fault:
            raise Refusal("Nothing can be changed until the storage is mended.")

    def saving(self, changes: Changes) -> Callable[[], ActiveSettings]:
        """The work of a save, for `command`. Its result goes to `adopt`."""
        self.need_store()
        terms, changes = self.terms, dict(changes)

        def work() -> ActiveSettings:
            saved = settings.save(self.files, terms.saved, changes, self.disk)
            return settings.in_force(saved, self.bench.wired, terms.policy.devices)

        return work

    def adopt(self, terms: ActiveSettings) -> None:
        self.terms, self._export_ms = terms, -inf
        self._adopt(terms)
        self.log_settings("saved at the menu")

    def log_settings(self, how: str) -> None:
        if self.terms.snapshot != self._logged:
            self.send(settings.news(self._logged, self.terms.snapshot, how))
            self._logged = self.terms.snapshot

    def step(self) -> bool:
        """Whether anything has finished."""
        finished = [each for each in self._jobs if each[0].done()]
        for job, then in finished:
            self._jobs.remove((job, then))
            then(job)
        landed = False
        while self._commits and self._commits[0][0] <= self.state.revision:
            landed = True
            self._commits.pop(0)[1]()
        if self.terms.running.metrics.folder and not self._exporting:
            self._export()
        return landed or bool(finished)

    def _submit(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> Future[T]:
        job = self._worker.submit(work)
        self._jobs.append((job, then))
        return job

    def _export(self) -> None:
        wanted, tilts = self.terms.running.metrics, self.status.tilts
        health = (tilts, self.state.running)
        if self.now_ms < self._export_ms and health == self._exported_health:
            return
        self._exporting, self._exported_health = True, health
        self._export_ms = self.now_ms + 1000 * wanted.every_s
        figures = metrics.Figures(self.state, tuple(tilts), self.backend, self.system.now())
        self._submit(partial(figures.write, self.folder.path / wanted.folder), self._exported)

    def _exported(self, job: Future[Any]) -> None:
        before, self._export_failure, self._exporting = self._export_failure, "", False
        try:
            outcome(job)
        except Refusal as refusal:
            self._export_failure = str(refusal)
            if not before:
                self.send(Note("metrics-failed", str(refusal)))


def outcome(job: Future[T]) -> T:
    try:
        return job.result()
    except OSError as error:
        raise Refusal(f"The storage refused: {error.strerror}. Check the SD card.") from None
