"""The operator's menu."""

from cabinet.front.view import Page, Row
from cabinet.games.base import GAP, Offer
from cabinet.machine.books import COUNTERS, METERS
from cabinet.machine.state import State
from cabinet.model import money


class Menu:
    def open(self) -> None:
        """It has one page, so there is no place in it to forget."""

    def show(self, state: State) -> tuple[Page, tuple[Offer, ...]]:
        meters = {name: state.books.cash.meter(name) for name in METERS}
        rows = tuple(
            Row(
                name.replace("_", " ").capitalize(),
                f"{value:,}" if name in COUNTERS else money(value, state.currency),
            )
            for name, value in meters.items()
        )
        return Page("Lifetime meters", rows), (GAP, GAP, GAP, GAP, Offer("resume", "Resume"))

    def act(self, action: str) -> bool:
        return False
