"""What a turn does to the stacks. It knows no cards, so the odds are solved from it too."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import gcd
from typing import NamedTuple

TURNS = 11
PAR = 4
WILDS = 4
BOOTY_TO_WIN = 6
PLAIN, SPARE, DARE = range(3)


class Tally(NamedTuple):
    kept: int = 0  # Tricks in the left stack: the saves, or the Booty.
    lost: int = 0  # Tricks in the right stack: the strikes, or the Pot.
    wilds: int = 0


class StraightScoring:
    """A wager is what the player declares before turning a track. Here it is always PLAIN."""

    start = Tally()
    ladder = range(TURNS, TURNS - PAR - 1, -1)  # What each rung takes, the best first: saves.

    def wagers(self, tally: Tally) -> Sequence[int]:
        return (PLAIN,)

    def score(self, tally: Tally, wager: int, match: bool) -> Tally:
        return Tally(tally.kept + match, tally.lost + (not match), tally.wilds)

    def bust(self, tally: Tally) -> bool:
        """Whether the trip ends here, before its last turn."""
        return False

    def rung(self, tally: Tally) -> int | None:
        """A finished trip's place on the ladder, from 0; or None if it is lost."""
        return tally.lost if tally.lost <= PAR else None

    def points(self, tally: Tally) -> int:
        """The score of a finished trip. An unspent Wild card counts as one more."""
        return tally.kept + tally.wilds


class WildScoring(StraightScoring):
    start = Tally(wilds=WILDS)
    ladder = range(WILDS, -1, -1)  # Wild cards unspent.

    def wagers(self, tally: Tally) -> Sequence[int]:
        return (PLAIN, SPARE, DARE) if tally.wilds else (PLAIN,)

    def score(self, tally: Tally, wager: int, match: bool) -> Tally:
        moved = 0
        if wager == DARE:
            moved = min(tally.lost, 1) if match else -min(tally.kept, 1)
        dared = Tally(tally.kept + moved, tally.lost - moved, tally.wilds - (wager != PLAIN))
        return super().score(dared, wager, match or wager == SPARE)

    def rung(self, tally: Tally) -> int | None:
        return None if tally.lost else WILDS - tally.wilds


class BootyScoring(StraightScoring):
    """A wager is the number of tricks bet, and none is a pass."""

    start = Tally(kept=1)
    ladder = range(TURNS + 1, BOOTY_TO_WIN - 1, -1)  # Tricks in the Booty.

    def wagers(self, tally: Tally) -> Sequence[int]:
        return range(min(tally.kept, max(tally.lost, 1)) + 1)

    def score(self, tally: Tally, wager: int, match: bool) -> Tally:
        gain = wager if match else -wager
        return Tally(tally.kept + gain, tally.lost + 1 - gain)

    def bust(self, tally: Tally) -> bool:
        return tally.kept == 0

    def rung(self, tally: Tally) -> int | None:
        return self.ladder.index(tally.kept) if tally.kept in self.ladder else None


SCORINGS = {"straight": StraightScoring(), "wild": WildScoring(), "booty": BootyScoring()}


@cache
def scored(scoring: StraightScoring, tally: Tally, wager: int, match: bool) -> Tally:
    return scoring.score(tally, wager, match)


@cache
def within_reach(scoring: StraightScoring, tally: Tally, turns_left: int) -> frozenset[int | None]:
    """Every rung that a trip could still end on, with None if it could be lost."""
    if not turns_left or scoring.bust(tally):
        return frozenset([scoring.rung(tally)])
    later = (
        scoring.score(tally, wager, match)
        for wager in scoring.wagers(tally)
        for match in (True, False)
    )
    return frozenset().union(*(within_reach(scoring, each, turns_left - 1) for each in later))


def prize_at(prizes: Sequence[int], rung: int | None) -> int:
    """One prize alone is paid for every rung."""
    return 0 if rung is None else prizes[min(rung, len(prizes) - 1)]


@lru_cache(maxsize=32)
def lowest_terms(prizes: tuple[int, ...]) -> tuple[int, ...]:
    """Best play depends only on their ratios, so a new coin or flat prize needs no solving."""
    unit = gcd(*prizes)
    return tuple(prize // unit if unit else 1 for prize in prizes)
