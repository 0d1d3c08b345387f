"""Holds the cabinet in a tilt for as long as an update runs, and then tells how it went.

The tilt is stored, so whichever release runs afterwards knows that there is something to tell.
"""

from math import inf

from cabinet.errors import Refusal
from cabinet.machine.events import Fault, Note
from cabinet.machine.state import UPDATING, State
from cabinet.operator.context import MenuContext
from cabinet.operator.jobs import Jobs
from cabinet.operator.news import News
from cabinet.translation import phrase
from cabinet.update.status import UpdateStatus

_EVERY_MS = 1000
_STAGES = {
    "checking": phrase("Step 1 of 4: checking"),
    "installing": phrase("Step 2 of 4: installing"),
    "backing-up": phrase("Step 3 of 4: backing up"),
    "trying": phrase("Step 4 of 4: trying the new release"),
}


class UpdateWatch:
    def __init__(self, context: MenuContext, jobs: Jobs, opening: State) -> None:
        self._context, self._jobs = context, jobs
        self._next_ms = inf
        self._tilted = opening.updating
        self._follow(context.updater.status() if context.updater else None)  # Before any play.

    @property
    def due_ms(self) -> float:
        return -inf if self._context.update_begun else self._next_ms

    def step(self, now_ms: float) -> None:
        if now_ms >= self.due_ms:
            self._tilted |= self._context.update_begun  # It may be over before it is first seen.
            self._context.update_begun, self._next_ms = False, inf
            self._jobs.run(self._look())

    async def _look(self) -> None:
        assert self._context.updater
        try:
            self._follow(await self._jobs.in_background(self._context.updater.status))
        except Refusal:
            self._next_ms = self._context.now_ms + _EVERY_MS

    def _follow(self, status: UpdateStatus | None) -> None:
        context = self._context
        if status and not status.is_over:
            context.send(Fault(UPDATING, "", True, _STAGES[status.stage]))
            self._tilted, self._next_ms = True, context.now_ms + _EVERY_MS
        elif self._tilted:
            self._tilted = False
            context.send(Fault(UPDATING, "", present=False))
            if status:
                context.tell(_outcome(status))


def _outcome(status: UpdateStatus) -> News:
    if status.stage == "done":
        line = phrase("The cabinet now runs release {new}.", new=status.new)
        return News(
            phrase("Updated"), (line,), logged=Note("updated", f"{status.old} to {status.new}")
        )
    kept = phrase("The cabinet still runs release {old}, with all its records.", old=status.old)
    why = tuple(filter(None, (status.cause, status.detail)))
    note = Note("update-failed", " ".join((f"to {status.new or '?'}:", *why)))
    return News(phrase("Not updated"), (*why, kept), good=False, logged=note)
