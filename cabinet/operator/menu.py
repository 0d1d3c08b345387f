"""The operator's menu: a stack of pages, each a function that describes itself as data."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from cabinet.errors import Refusal
from cabinet.front.view import Figure, Mood, Page, Row
from cabinet.machine.books import Till
from cabinet.machine.events import Event
from cabinet.operator import settings
from cabinet.operator.context import Desk, outcome
from cabinet.operator.device_tests import NO_PROBE, Probe
from cabinet.rules.offers import GAP, Offer

LIVE_MS = 200
COUNTING_S = 1800
ACTIONS = frozenset(
    ("up", "down", "minus", "plus", "select", "back", "resume", "save", "discard", "confirm")
).union(("next", "previous", "ok", "earlier", "later"))

T = TypeVar("T")
Do = Callable[[], object]
Builder = Callable[["Menu"], "Sheet"]


class Key(NamedTuple):
    offer: Offer
    do: Do | None = None


NO_KEY = Key(GAP)


def key(action: str, label: str, do: Do | None, *, money: bool = False) -> Key:
    """With nothing to do, it is dark."""
    return Key(Offer(action, label, do is not None, money), do)


@dataclass(frozen=True)
class Item:
    label: str
    value: str = ""
    more: tuple[str, ...] = ()
    note: str = ""  # Shown while it is selected.
    mood: Mood = ""
    icon: str = ""
    opens: Builder | None = None
    do: Do | None = None
    adjust: Callable[[int], object] | None = None  # Given -1 or 1.


@dataclass(frozen=True)
class Sheet:
    title: str
    items: Sequence[Item] = ()
    note: str = ""
    heads: tuple[str, ...] = ()
    figure: Figure | None = None
    # In place of the usual keys, by number from 0. The fifth is always the way back.
    keys: Mapping[int, Key] = field(default_factory=dict)
    touches: Mapping[str, Do] = field(default_factory=dict)
    browsing: bool = True  # Whether its rows can be selected.
    review: Builder | None = None  # Where the fifth key leads while there are unsaved changes.
    probe: Probe = NO_PROBE
    watch: Do | None = None  # Called often, and the page is drawn again after it.
    interrupted: Do | None = None  # By a timeout or the service key, on this page or beyond it.


class CashCount(NamedTuple):
    till: Till  # What it was counted against. Once that has moved, the count is out of date.
    box_cents: int | None
    hopper_coins: int | None


@dataclass
class _Place:
    build: Builder
    selected: int = 0
    title: str = ""
    interrupted: Do | None = None


class Menu:
    def __init__(self, desk: Desk, enter: Callable[["Menu"], None]) -> None:
        self.desk = desk
        self.draft: dict[settings.Key, Any] = {}
        self.cash_count: CashCount | None = None  # One that was interrupted.
        self.repeats = 0  # How many times the key that is being held has acted already.
        self.sounds: list[str] = []
        self._enter = enter
        self._visit = 0
        self.close()

    @property
    def is_open(self) -> bool:
        return bool(self._places)

    @property
    def probe(self) -> Probe:
        return self._sheet.probe

    @property
    def busy(self) -> bool:
        return self.desk.busy

    @property
    def due_ms(self) -> float:
        return min(self.desk.due_ms, self._watch_ms if self._sheet.watch else inf)

    @property
    def patience_s(self) -> int:
        """Counting cash takes both hands, and longer than the usual timeout."""
        return COUNTING_S if self.probe.coins == "refuse" else 0

    @property
    def selected(self) -> int:
        return self._places[-1].selected

    def open(self) -> None:
        self.close()
        self.begin(lambda _: Sheet("Operator menu"))
        self._attempt(partial(self._enter, self))

    def interrupt(self) -> None:
        for place in self._places:
            if place.interrupted:
                place.interrupted()
        self.close()

    def close(self) -> None:
        self._visit += 1
        self._places: list[_Place] = []
        self._sheet = Sheet("")
        self._actions: dict[str, Do] = {}
        self._working = False
        self._watch_ms = -inf
        self.draft.clear()
        self.say("")

    def step(self) -> bool:
        """Whether the page may have changed."""
        changed = self.desk.step()
        if self._sheet.watch and self.desk.now_ms >= self._watch_ms:
            changed, self._watch_ms = True, self.desk.now_ms + LIVE_MS
            self._attempt(self._sheet.watch)
        return changed and self.is_open

    def act(self, action: str, repeats: int = 0) -> None:
        if do := self._actions.get(action):
            self.repeats = repeats
            self.say("")
            self._attempt(do)

    def show(self) -> tuple[Page, tuple[Offer, ...]]:
        place = self._places[-1]
        try:
            sheet = place.build(self)
        except Refusal as refusal:
            sheet = Sheet(place.title or "Not available")
            self.say(str(refusal), "bad")
        self._sheet, place.title, place.interrupted = sheet, sheet.title, sheet.interrupted
        browsing = sheet.browsing and bool(sheet.items)
        if browsing:
            place.selected = min(place.selected, len(sheet.items) - 1)
        item = sheet.items[place.selected] if browsing else None
        page = Page(
            sheet.title,
            tuple(map(_row, sheet.items)),
            place.selected if item else None,
            (item and item.note) or sheet.note,
            trail=tuple(each.title for each in self._places[:-1]),
            heads=sheet.heads,
            figure=sheet.figure,
            message=self._message,
            mood=self._mood,
        )
        return page, self._offer(sheet, item)

    def begin(self, page: Builder) -> None:
        self._places = []
        self.push(page)

    def push(self, page: Builder) -> None:
        self._places.append(_Place(page))
        self.desk.forget()

    def swap(self, page: Builder, afresh: bool = True) -> None:
        """Unless `afresh`, what the last page asked of the desk still stands."""
        self._places[-1] = _Place(page)
        if afresh:
            self.desk.forget()

    def back(self) -> None:
        self._places.pop()
        self.desk.forget()
        if not self._places:
            self.close()

    def say(self, message: str, mood: Mood = "good") -> None:
        self._message, self._mood = message, mood if message else ""

    def run(
        self,
        work: Callable[[], T],
        then: Callable[[T], object],
        always: Callable[[T], object] = lambda _: None,
    ) -> None:
        """Wait for slow work. `then` follows it only in this same visit; `always` does anyway."""
        visit = self._visit

        def finished(job: Future[T]) -> None:
            if not job.exception():
                always(job.result())
            self._resume(visit, lambda: then(outcome(job)))

        self.desk.command(work, finished)
        self._wait()

    def record(self, event: Event, then: Do) -> None:
        """Wait until the event is durable."""
        self.desk.record(event, partial(self._resume, self._visit, then))
        self._wait()

    def done(self, message: str) -> Do:
        """What follows a job that ends its page."""

        def leave() -> None:
            self.back()
            self.say(message)

        return leave

    def _wait(self) -> None:
        self._working = True
        self.say("One moment...", "")

    def _resume(self, visit: int, then: Do) -> None:
        if visit == self._visit:
            self._working = False
            self.say("")
            self._attempt(then)

    def _attempt(self, do: Do) -> None:
        try:
            do()
        except Refusal as refusal:
            self.say(str(refusal), "bad")
            self.sounds.append("refuse")

    def _offer(self, sheet: Sheet, item: Item | None) -> tuple[Offer, ...]:
        keys = [sheet.keys.get(at, usual) for at, usual in enumerate(self._keys(sheet, item))]
        touches = dict(sheet.touches)
        if item:
            touches |= {f"row-{at}": partial(self._touch, at) for at in range(len(sheet.items))}
        keys += (Key(Offer(action, "", on="touch"), do) for action, do in touches.items())
        if self._working:
            keys = [Key(replace(each.offer, enabled=False)) for each in keys]
        keys.append(Key(Offer("resume", "Exit", on="touch"), self.close))
        self._actions = {each.offer.action: each.do for each in keys if each.do}
        return tuple(each.offer for each in keys)

    def _keys(self, sheet: Sheet, item: Item | None) -> tuple[Key, ...]:
        if sheet.review and self.draft:
            leave = key("save", "Save or undo", partial(self.push, sheet.review))
        elif len(self._places) > 1:
            leave = key("back", "Back", self.back)
        else:
            leave = key("resume", "Exit", self.close)
        if item is None:
            return NO_KEY, NO_KEY, NO_KEY, NO_KEY, leave
        up, down = (
            key(n, n.title(), partial(self._move, by)) for n, by in (("up", -1), ("down", 1))
        )
        if item.adjust:
            less = key("minus", "Less", partial(item.adjust, -1))
            return up, down, less, key("plus", "More", partial(item.adjust, 1)), leave
        chosen = self._chosen(item)
        return up, down, NO_KEY, key("select", "Select", chosen) if chosen else NO_KEY, leave

    def _chosen(self, item: Item) -> Do | None:
        return partial(self.push, item.opens) if item.opens else item.do

    def _move(self, by: int) -> None:
        """A key that is being held stops at the end of the list."""
        place, count = self._places[-1], len(self._sheet.items)
        if 0 <= place.selected + by < count or not self.repeats:
            place.selected = (place.selected + by) % count

    def _touch(self, at: int) -> None:
        self._places[-1].selected = at
        if chosen := self._chosen(self._sheet.items[at]):
            chosen()


def _row(item: Item) -> Row:
    return Row(
        item.label,
        item.value,
        item.more,
        item.mood,
        "adjust" if item.adjust else "open" if item.opens else "do" if item.do else "",
        item.icon,
    )
