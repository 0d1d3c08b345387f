"""Counting the TRACS deck: what the treads seen so far say about the tracks."""

from collections.abc import Sequence
from operator import sub
from typing import Annotated

from cabinet.model import setting
from cabinet.rules.tracs import DECK, VALUES

KINDS = tuple(VALUES)
_COPIES = tuple(map(DECK.count, KINDS))
Count = tuple[int, ...]  # How many of each of KINDS have not been seen.

CountingAid = Annotated[
    bool, setting("Counting aid", "Whether to show the cards seen and each track's true odds.")
]


def unseen(seen: Sequence[str]) -> Count:
    """Tracks among `seen` are ignored: a shape alone does not say which card has gone."""
    return tuple(map(sub, _COPIES, map(seen.count, KINDS)))


def red_and_blue(count: Count, shape: str) -> tuple[int, int]:
    """The odds of a track's colour."""
    return count[KINDS.index("R" + shape)], count[KINDS.index("B" + shape)]


FULL_DECK = unseen(())
