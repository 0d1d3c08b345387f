"""Gets each step of the machine to the disk without ever waiting for it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from datetime import datetime
from functools import partial
from math import inf

from cabinet.journal.days import totals_of
from cabinet.journal.folder import Damaged
from cabinet.journal.lines import JournalLine, stamped
from cabinet.journal.store import DiskFault, Journal
from cabinet.machine.books import Record
from cabinet.machine.state import State, Tilt

RETRY_MS = 500
SCRUB_MS = 1000
HUNG_MS = 5000
DAMAGED = "journal-damaged"


class Recorder:
    """Runs one job at a time on `executor`. Steps that arrive meanwhile share the next commit.

    Nothing is ever rolled back: a step that cannot be written stays queued, unseen by the player,
    until it can be. So a failing disk can neither lose a coin nor undo a deal.
    """

    def __init__(self, journal: Journal, executor: Executor, now: Callable[[], datetime]) -> None:
        self.journal = journal
        self.latest = self.durable = journal.opening_state
        self.storage_fault: Tilt | None = None
        self.busy_since_ms = inf
        self._executor = executor
        self._now = now
        self._queue: list[JournalLine] = []
        self._job: Future[None] | None = None
        self._writing: State | None = None
        self._write_at_ms = self._scrub_at_ms = -inf
        self._saved_for_recovery: State | None = None

    @property
    def behind(self) -> bool:
        return self.latest is not self.durable

    @property
    def due_ms(self) -> float:
        if self._job:
            return inf if self.storage_fault else self.busy_since_ms + HUNG_MS
        if self._damage:
            return inf
        return self._write_at_ms if self.behind else self._scrub_at_ms

    def add(self, state: State, records: Sequence[Record]) -> None:
        if records:
            self._queue += stamped(records, state, self._now())
        self.latest = state

    def mark_damaged(self, cause: str) -> None:
        self.storage_fault = Tilt(DAMAGED, "", cause)

    def step(self, now_ms: float) -> None:
        if self._job and self._job.done():
            self._finish(self._job, now_ms)
        if self._job:
            if not self.storage_fault and now_ms >= self.busy_since_ms + HUNG_MS:
                self.storage_fault = Tilt("disk-failing", "", "it has stopped answering")
            return
        if damage := self._damage:
            if self._saved_for_recovery is not self.latest:
                self._saved_for_recovery = self.latest
                unwritten = (self.latest, tuple(self._queue), damage.detail)
                self._start(now_ms, partial(self.journal.save_for_recovery, *unwritten))
        elif self.behind:
            if now_ms >= self._write_at_ms:
                self._writing = self.latest
                self._start(now_ms, partial(self.journal.commit, self.latest, tuple(self._queue)))
        elif now_ms >= self._scrub_at_ms:
            self._scrub_at_ms = now_ms + SCRUB_MS
            self._start(now_ms, self.journal.scrub)

    def flush(self) -> None:
        """Make one last try at whatever is queued, waiting for it. For a clean stop only.

        An unwritten deal was never seen and can be dropped. Unwritten coins cannot.
        """
        self._executor.shutdown()
        if damage := self._damage:
            self.journal.save_for_recovery(self.latest, self._queue, damage.detail)
        elif self.behind:
            try:
                self.journal.commit(self.latest, self._queue)
            except (DiskFault, Damaged) as error:
                moved = totals_of(self._queue).meters
                cents_in, cents_out = moved.get("money_in", 0), moved.get("money_out", 0)
                if isinstance(error, Damaged):
                    cause = error.cause
                elif cents_in or cents_out:
                    cause = f"it would not take {cents_in} cents in and {cents_out} cents out"
                else:
                    return
                self.journal.save_for_recovery(self.latest, self._queue, cause)
                raise Damaged(self.journal.folder, cause) from error

    @property
    def _damage(self) -> Tilt | None:
        fault = self.storage_fault
        return fault if fault and fault.name == DAMAGED else None

    def _start(self, now_ms: float, work: Callable[[], None]) -> None:
        self.busy_since_ms = now_ms
        self._job = self._executor.submit(work)

    def _finish(self, job: Future[None], now_ms: float) -> None:
        written, self._writing, self._job, self.busy_since_ms = self._writing, None, None, inf
        if self._damage:
            return
        try:
            job.result()
        except Damaged as damage:
            self.mark_damaged(damage.cause)
        except DiskFault as fault:
            self.storage_fault = Tilt(fault.tilt, "", str(fault))
            self._write_at_ms = now_ms + RETRY_MS if written else -inf
        else:
            if written is None:
                # Only a scrub ends a fault: a commit may have used the reserve.
                self.storage_fault = None
                return
            del self._queue[: written.books.seq - self.durable.books.seq]
            self.durable = written
