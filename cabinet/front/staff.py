"""The screens behind the service key: the attendant's, and the operator's menu."""

from math import inf
from typing import Protocol

from cabinet.front.button_map import MENU
from cabinet.front.view import Page, Screen, View
from cabinet.front.visibility import Status
from cabinet.machine import attendant
from cabinet.machine.events import Decision
from cabinet.rules.offers import Offer

STAFF_SCREENS = (Screen.ATTENDANT, Screen.MENU)
REPEAT_AFTER_MS, REPEAT_MS = 400, 90
_REPEATING = ("up", "down", "minus", "plus", "next", "previous")


class StaffMenu(Protocol):
    sounds: list[str]  # Due now. Whoever plays them empties the list.

    @property
    def is_open(self) -> bool: ...
    @property
    def shows_news(self) -> bool: ...
    @property
    def busy(self) -> bool: ...
    @property
    def due_ms(self) -> float: ...
    @property
    def patience_s(self) -> int: ...
    def open(self) -> None: ...
    def interrupt(self) -> None: ...
    def step(self) -> bool: ...
    def show(self) -> tuple[Page, tuple[Offer, ...]]: ...
    def act(self, action: str, repeats: int = 0) -> None: ...


class Staff:
    def __init__(self, menu: StaffMenu) -> None:
        self.menu = menu
        self._attending = False
        self._held, self._repeats, self._repeat_ms = "", 0, inf

    @property
    def screen(self) -> Screen | None:
        if self._attending:
            return Screen.ATTENDANT
        return Screen.MENU if self.menu.is_open else None

    @property
    def due_ms(self) -> float:
        return min(self.menu.due_ms, self._repeat_ms)

    def turn_key(self, status: Status) -> None:
        if _needs_attendant(status):
            self.interrupt()
            self._attending = True
        elif self.menu.shows_news or not self.menu.is_open:
            self._open_menu()

    def follow(self, status: Status) -> None:
        self._attending &= _needs_attendant(status)

    def interrupt(self) -> None:
        self._attending = False
        self.menu.interrupt()

    def act(self, now_ms: float, action: str) -> list[Decision]:
        if self._attending and action != MENU.action:
            return [Decision(action)]
        if self._attending:
            self._open_menu()
            return []
        if action in _REPEATING:
            self._held, self._repeats, self._repeat_ms = action, 0, now_ms + REPEAT_AFTER_MS
        self.menu.act(action)
        return []

    def let_go(self) -> None:
        self._repeat_ms = inf

    def step(self, now_ms: float, view: View) -> bool:
        """Whether the page may have changed."""
        if repeating := now_ms >= self._repeat_ms:
            self._repeats, self._repeat_ms = self._repeats + 1, now_ms + REPEAT_MS
            if self.menu.is_open and view.offer(self._held):
                self.menu.act(self._held, self._repeats)
            else:
                self.let_go()
        return self.menu.step() or repeating

    def _open_menu(self) -> None:
        self._attending = False
        self.menu.open()


def _needs_attendant(status: Status) -> bool:
    states = status.visible, status.latest
    return status.storage_fault is not None or any(map(attendant.needed, states))
