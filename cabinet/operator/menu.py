"""What the menu's pages are made of, and what they can do to the menu.

A page is a function that describes itself as data, and is called again after every change.
A handler that must wait is an `async def`. It runs to its end even if the operator leaves.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from cabinet.config.plain_settings import KeyPath
from cabinet.front.view import Figure, Mood
from cabinet.machine.events import Event
from cabinet.operator.context import MenuContext
from cabinet.operator.device_tests import NO_TEST, TestRequest
from cabinet.operator.jobs import Jobs, Lookups, until
from cabinet.progress import Follower
from cabinet.rules.offers import GAP, Offer
from cabinet.translation import tr

ACTIONS = frozenset(
    ("up", "down", "minus", "plus", "select", "back", "resume", "save", "discard", "confirm")
).union(("next", "previous", "ok", "earlier", "later", "go-to-time", "back-up"))
LONGEST_NOTE = 300

T = TypeVar("T")
Handler = Callable[[], Awaitable[None] | None]
PageMaker = Callable[["Menu"], "MenuPage"]


class Button(NamedTuple):
    offer: Offer
    handler: Handler | None = None


NO_BUTTON = Button(GAP)


def button(action: str, label: str, handler: Handler | None, *, money: bool = False) -> Button:
    """The label is a phrase. With no handler, the button is dark."""
    return Button(Offer(action, label, handler is not None, money), handler)


@dataclass(frozen=True)
class Item:
    label: str
    value: str = ""
    more: tuple[str, ...] = ()  # Further columns.
    note: str = ""  # Shown while it is selected.
    mood: Mood = ""
    icon: str = ""
    opens: PageMaker | None = None
    on_select: Handler | None = None
    adjust: Callable[[int], None] | None = None  # Given -1 or 1.
    music_volume: int | None = None  # Music plays at this while it is selected.


@dataclass(frozen=True)
class MenuPage:
    title: str
    items: Sequence[Item] = ()
    note: str = ""
    heads: tuple[str, ...] = ()
    figure: Figure | None = None
    buttons: Mapping[int, Button] = field(default_factory=dict)  # For the usual five, from 0.
    touches: Mapping[str, Handler] = field(default_factory=dict)
    selectable: bool = True
    warning: str = ""  # Shown in place of the note, unless there is a message.
    review: PageMaker | None = None  # Where the fifth button leads while changes are unsaved.
    test: TestRequest = NO_TEST
    live: bool = False  # Whether it is drawn again several times a second.
    poll: Handler | None = None  # Called before each of those times.
    patient: bool = False  # Whether it keeps the menu from timing out. It must be live.
    # Called if a timeout or the service key closes the menu, on this page or one beyond it.
    on_interrupt: Callable[[], None] | None = None


@dataclass
class OpenPage:
    make: PageMaker
    selected: int = 0
    shown: MenuPage = MenuPage("")


class Menu:
    """One opening of the menu. A handler that outlasts it only turns pages that nobody sees."""

    def __init__(self, context: MenuContext, jobs: Jobs) -> None:
        self.context, self.jobs = context, jobs
        self.is_open = self.waiting = False
        self.follower = Follower()  # Of the work that it is waiting for.
        self.unsaved: dict[KeyPath, object] = {}  # Changes to the settings.
        self.repeats = 0  # How many times the button that is being held has acted already.
        self.start_at(lambda _: MenuPage(tr("Operator menu")))
        self.say("")

    @property
    def selected(self) -> int:
        return self.stack[-1].selected

    def start_at(self, page: PageMaker) -> None:
        self.stack: list[OpenPage] = []
        self.push(page)

    def push(self, page: PageMaker) -> None:
        self.stack.append(OpenPage(page))
        self.lookups = Lookups(self.jobs)

    def swap(self, page: PageMaker, keep_lookups: bool = False) -> None:
        self.stack[-1].make, self.stack[-1].selected = page, 0
        if not keep_lookups:
            self.lookups = Lookups(self.jobs)

    def back(self, message: str = "") -> None:
        self.stack.pop()
        self.lookups = Lookups(self.jobs)
        self.say(message)

    def close(self) -> None:
        self.is_open = False

    def say(self, message: str, mood: Mood = "good") -> None:
        self.message, self.mood = message, mood if message else ""

    async def in_background(self, work: Callable[..., T], *args: object) -> T:
        """Wait for work that changes a file or the system. Only one such job runs at a time."""
        self.context.require_no_job()
        self.context.job_running = True
        try:
            return await self._wait(self.jobs.in_background(self.follower.run, work, *args))
        finally:
            self.context.job_running = False

    async def record(self, event: Event) -> None:
        """Give the machine an event, and wait until it is durable."""
        self.context.require_storage()
        revision = self.context.send(event)
        await self._wait(until(lambda: self.context.state.revision >= revision))

    async def _wait(self, slow: Awaitable[T]) -> T:
        self.waiting = True
        self.say(tr("One moment..."), "")
        try:
            return await slow
        finally:
            self.waiting = False
            self.say("")
