"""The part of a game that knows how to play it, from nothing but what a player can see."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from random import Random
from typing import Any, Generic, TypeVar, cast

from cabinet.model import Value
from cabinet.rules.game import AnyGame, TableView
from cabinet.translation import tr

TIE_CENTS = 1e-9  # Above any rounding, and far below the least gap between two holds.
MOST_SOLUTIONS = 24

T = TypeVar("T", covariant=True)
GameT = TypeVar("GameT", bound=AnyGame)
ViewT = TypeVar("ViewT", bound=TableView)


class Choice(Value, frozen=True):
    cents: float  # The average win if play is best from here on. Any bonus is left out.
    actions: tuple[str, ...]  # The presses that make it from this view; the last one commits.
    cards: tuple[int, ...]  # The places in `view.cards` that it holds, picks or turns.


class Advice(Value, frozen=True):
    choices: tuple[Choice, ...]  # Best first.

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def ties(self) -> tuple[Choice, ...]:
        """The best, and all that are as good."""
        return tuple(choice for choice in self.choices if not self.cost(choice))

    def cost(self, choice: Choice) -> float:
        """The cents that a choice gives up: exactly 0 for one that ties with the best."""
        gap = self.best.cents - choice.cents
        return gap if gap > TIE_CENTS else 0

    def made_by(self, action: str) -> Choice | None:
        """The choice that this press commits to, if it commits to any."""
        return next((choice for choice in self.choices if choice.actions == (action,)), None)


class Solution(Value, Generic[T], frozen=True):
    """Stands for `solve(*terms)`, which is slow and so is kept."""

    solve: Callable[..., T]
    terms: tuple[Hashable, ...]


class Adviser(Generic[GameT, ViewT]):
    """`advise` answers in microseconds once `ready`. Until then it must `prepare` first."""

    holds_cards = False  # Its choice is which cards to hold, each on a button, before a draw.

    def __init__(self, game: GameT) -> None:
        self.game = game
        self._solved: dict[Hashable, object] = {}

    def solutions(self, view: ViewT) -> Iterable[Solution[object]]:
        """What advice needs, at every bet that this view shows. It may be in any phase."""
        return ()

    def choices(self, view: ViewT) -> Iterable[Choice]:
        """None unless the player has cards to choose between."""
        return ()

    def describe(self, choice: Choice) -> str:
        return tr("the marked card")

    def unadvised(self, view: ViewT, source: Random, thrifty: bool) -> Sequence[str]:
        """The presses to make where `choices` has none."""
        return ()

    def view(self, table: Value) -> ViewT:
        return cast(ViewT, self.game.view(table))

    def ready(self, view: ViewT) -> bool:
        return all(solution in self._solved for solution in self.solutions(view))

    def prepare(self, view: ViewT) -> None:
        """It is safe to call from another thread."""
        for solution in self.solutions(view):
            self.solved(solution)

    def advise(self, view: ViewT) -> Advice | None:
        choices = sorted(self.choices(view), key=attrgetter("cents"), reverse=True)
        return Advice(tuple(choices)) if choices else None

    def presses(self, table: Value, credit: int, source: Random, thrifty: bool) -> Sequence[str]:
        """The next choice of a round in progress.

        It never gambles a win. If `thrifty`, it never stakes more than the rules demand either.
        """
        view = self.view(table)
        if advice := self.advise(view):
            return advice.best.actions
        if presses := self.unadvised(view, source, thrifty):
            return presses
        return [offer.action for offer in self.game.offers(table, credit) if offer.enabled][:1]

    def solved(self, solution: Solution[T]) -> T:
        if (found := self._solved.get(solution)) is None:
            # Threads that race here at worst solve twice, so the screen waits for no lock.
            found = self._solved[solution] = solution.solve(*solution.terms)
            for oldest in list(self._solved)[:-MOST_SOLUTIONS]:
                self._solved.pop(oldest, None)
        return cast(T, found)


AnyAdviser = Adviser[Any, Any]
