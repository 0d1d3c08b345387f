"""Chance that a script can load. Only the simulated backend has it."""

from collections import deque
from collections.abc import Sequence
from random import Random

from cabinet.errors import Refusal
from cabinet.games import tracs
from cabinet.games.chance import Chance
from cabinet.games.video_poker import cards

_SPELLINGS = {card.lower(): card for card in (*cards.DECK, *tracs.DECK)}


class StackedChance(Chance):
    def __init__(self, seed: int | None) -> None:
        super().__init__(None if seed is None else Random(seed))
        self.cards: deque[str] = deque()
        self.bonuses: deque[bool] = deque()

    def stack(self, written: Sequence[str]) -> None:
        spelt = [word.lower().replace("10", "t") for word in written]
        if wrong := [
            word for word, key in zip(written, spelt, strict=True) if key not in _SPELLINGS
        ]:
            raise Refusal(f'"{wrong[0]}" is not a card. Write As Td 2c, or RS RC RT BS BC BT.')
        self.cards += (_SPELLINGS[key] for key in spelt)

    def card(self, *piles: Sequence[str]) -> str:
        if not self.cards:
            return super().card(*piles)
        if not any(self.cards[0] in pile for pile in piles):
            raise Refusal(
                f"The stacked card {self.cards[0]} cannot be dealt: this game's deck has none left."
            )
        return self.cards.popleft()

    def bonus(self, one_in: int) -> bool:
        return self.bonuses.popleft() if self.bonuses else super().bonus(one_in)
