"""The one source of every card, bonus and agent's decision."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from random import Random, SystemRandom

from cabinet.errors import Refusal


def is_face_down(card: str) -> bool:
    return card[:1] == "?"


def without(deck: Sequence[str], cards: Iterable[str]) -> list[str]:
    """In a replay, a card that the player never saw stays face down, and none is removed."""
    rest = list(deck)
    for card in cards:
        if not is_face_down(card):
            rest.remove(card)
    return rest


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

    def decision(self, decide: Callable[[Random], str]) -> str:
        """An agent's move, as one letter. A replay gives the letter without asking the agent."""
        return decide(self.source)

    def deal(self, deck: Sequence[str], count: int) -> tuple[str, ...]:
        """Cards are drawn as they are needed, so the order of a deck exists nowhere to be read."""
        dealt, rest = [], list(deck)
        for _ in range(count):
            dealt.append(card := self.card(rest))
            if not is_face_down(card):
                rest.remove(card)
        return tuple(dealt)


class StackedChance(Chance):
    """Gives what has been put in its queues first: for scripts, demonstrations and replays."""

    def __init__(self, seed: int | None, cards: Iterable[str] = ()) -> None:
        super().__init__(None if seed is None else Random(seed))
        self.cards = deque(cards)
        self.bonuses: deque[bool] = deque()
        self.decisions: deque[str] = deque()

    def card(self, *piles: Sequence[str]) -> str:
        if not self.cards:
            return super().card(*piles)
        card = self.cards[0]
        if not (is_face_down(card) or any(card in pile for pile in piles)):
            if card.isdecimal() and piles[0][0].isdecimal():
                raise Refusal(
                    "The stacked stop {stop} is not on this reel, which has {count}.",
                    stop=card,
                    count=len(piles[0]),
                )
            raise Refusal(
                "The stacked card {card} cannot be dealt: this game's deck has none left.",
                card=card,
            )
        return self.cards.popleft()

    def bonus(self, one_in: int) -> bool:
        return self.bonuses.popleft() if self.bonuses else super().bonus(one_in)

    def decision(self, decide: Callable[[Random], str]) -> str:
        return self.decisions.popleft() if self.decisions else super().decision(decide)
