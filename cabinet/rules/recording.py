"""A round as the machine records it: enough to play any game again in the same way.

Its moves are the actions taken, each followed by what it drew besides cards, in brackets: + or -
for a bonus, and a letter for each agent's decision. So a spin is `2-up deal (-) card1 card3 card4`.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from cabinet.model import Value
from cabinet.rules.chance import Chance, StackedChance

_BONUSES = {True: "+", False: "-"}
_CHOICE = "*"


class Recording(Value, frozen=True):
    """Of the round in progress. It holds hidden cards, so it is stored with the tables."""

    cards: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()


class RecordingChance(Chance):
    """Notes all that one action draws."""

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance.source)
        self._chance = chance
        self._cards: list[str] = []
        self._letters = ""

    def card(self, *piles: Sequence[str]) -> str:
        self._cards.append(self._chance.card(*piles))
        return self._cards[-1]

    def bonus(self, one_in: int) -> bool:
        lucky = self._chance.bonus(one_in)
        self._letters += _BONUSES[lucky]
        return lucky

    def decision(self, decide: Callable[[Random], str]) -> str:
        self._letters += self._chance.decision(decide)
        return self._letters[-1]

    def added_to(self, recording: Recording, actions: Iterable[str]) -> Recording:
        drawn = [f"({self._letters})"] if self._letters else []
        return Recording((*recording.cards, *self._cards), (*recording.moves, *actions, *drawn))


def bonus_move(lucky: bool) -> str:
    return f"({_BONUSES[lucky]})"


def actions_in(moves: Iterable[str]) -> list[str]:
    return [move for move in moves if not move.startswith("(")]


def redrawn(cards: Iterable[str], moves: Iterable[str]) -> Chance:
    """Chance that gives what was drawn before."""
    chance = StackedChance(0, cards)
    for letter in "".join(move[1:-1] for move in moves if move.startswith("(")):
        if letter in _BONUSES.values():
            chance.bonuses.append(letter == _BONUSES[True])
        else:
            chance.decisions.append(letter)
    return chance


def packed(moves: Sequence[str], choices: Sequence[str]) -> str:
    """The history stores the choices already, so a star stands for the next of them."""
    if tuple(moves) == tuple(choices):
        return ""
    words, used = [], 0
    for move in moves:
        is_next = used < len(choices) and move == choices[used]
        words.append(_CHOICE if is_next else move)
        used += is_next
    return " ".join(words)


def unpacked(stored: str, choices: Sequence[str]) -> list[str]:
    following = iter(choices)
    return [next(following) if word == _CHOICE else word for word in stored.split()] or [*choices]
