"""What the player may be shown, given what has reached the disk."""

from collections import deque

from msgspec.structs import replace

from cabinet.machine.state import State, Tilt
from cabinet.machine.step import Step
from cabinet.machine.tilts import most_urgent
from cabinet.model import Value


class Status(Value, frozen=True):
    visible: State
    latest: State  # Never shown, and never heeded in a way that could tell a result.
    action: str = ""  # The last one that `seen` includes.
    pending: str = ""  # The first one that it does not.
    storage_fault: Tilt | None = None  # With the store, which therefore cannot hold it.

    @property
    def tilts(self) -> list[Tilt]:
        return most_urgent(
            (*self.visible.tilts, self.storage_fault) if self.storage_fault else self.visible.tilts
        )

    @property
    def unwritten_cents(self) -> int:
        """Coins that have been taken and are waiting for the disk."""
        return self.latest.books.counted_in - self.visible.books.counted_in


class _Held(Value, frozen=True):
    action: str
    before: State
    revision: int  # The one that must be durable first.


class CommitGate:
    """Hides each action until it is durable.

    A quiet action, such as a hold, has nothing to hide: it shows at once, unless it stands behind
    one that does. A game that the cabinet finishes is shown only once it is over.
    """

    def __init__(self) -> None:
        self._held: deque[_Held] = deque()
        self._action = ""

    def hold(self, action: str, before: State, step: Step) -> None:
        self._held.append(_Held(action, before, 0 if step.quiet else step.state.revision))

    def status(self, durable: State, latest: State, storage_fault: Tilt | None) -> Status:
        while self._held and self._held[0].revision <= durable.revision and not durable.finishing:
            self._action = self._held.popleft().action
        first = self._held[0] if self._held else None
        table = first.before if first else latest
        visible = replace(durable, game=table.game, tables=table.tables)
        return Status(visible, latest, self._action, first.action if first else "", storage_fault)
