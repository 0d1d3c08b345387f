"""The one source of every card and bonus."""

from collections.abc import Sequence
from random import Random, SystemRandom


class Chance:
    """Unbiased draws, from the operating system unless a simulation passes its own generator."""

    def __init__(self, source: Random | None = None) -> None:
        self.source = source or SystemRandom()

    def card(self, *piles: Sequence[str]) -> str:
        """Choose a pile evenly, then one of its cards evenly."""
        pile = self.source.choice(piles) if len(piles) > 1 else piles[0]
        return self.source.choice(pile)

    def bonus(self, one_in: int) -> bool:
        return self.source.randrange(one_in) == 0

    def deal(self, deck: Sequence[str], count: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The cards dealt and the rest of the deck.

        Cards are drawn as they are needed, so the order of a deck exists nowhere to be read.
        """
        rest = list(deck)
        dealt = []
        for _ in range(count):
            dealt.append(self.card(rest))
            rest.remove(dealt[-1])
        return tuple(dealt), tuple(rest)
