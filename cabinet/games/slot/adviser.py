"""The worth of each pick."""

from collections.abc import Iterator

from cabinet.games.slot.game import PICK_ACTIONS, Slot, SlotView
from cabinet.games.slot.solver import Picks
from cabinet.odds.adviser import Adviser, Choice, Solution


class SlotAdviser(Adviser[Slot, SlotView]):
    def solutions(self, view: SlotView) -> list[Solution[Picks]]:
        return [Solution(Picks, (chart,)) for chart in view.charts]

    def choices(self, view: SlotView) -> Iterator[Choice]:
        if view.phase != "picking":
            return
        picks = self.solved(self.solutions(view)[view.up])
        rest = {wheel: card for wheel, card in enumerate(view.cards) if wheel not in view.picks}
        position = tuple(sorted(view.cards[at] for at in view.picks)), tuple(sorted(rest.values()))
        for wheel, card in rest.items():
            cents = picks.value(*position, card) * view.coin_cents
            yield Choice(cents, (PICK_ACTIONS[wheel],), (wheel,))
