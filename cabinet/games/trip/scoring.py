"""What a turn does to the stacks. It knows no cards, so the odds are solved from it too."""

from collections.abc import Sequence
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

    def wagers(self, tally: Tally) -> Sequence[int]:
        return (PLAIN,)

    def score(self, tally: Tally, wager: int, match: bool) -> Tally:
        return Tally(tally.kept + match, tally.lost + (not match), tally.wilds)

    def bust(self, tally: Tally) -> bool:
        """Whether the trip ends here, before its last turn."""
        return False

    def won(self, tally: Tally) -> bool:
        return tally.lost <= PAR

    def points(self, tally: Tally) -> int:
        """The score of a finished trip. An unspent Wild card counts as one more."""
        return tally.kept + tally.wilds


class WildScoring(StraightScoring):
    start = Tally(wilds=WILDS)

    def wagers(self, tally: Tally) -> Sequence[int]:
        return (PLAIN, SPARE, DARE) if tally.wilds else (PLAIN,)

    def score(self, tally: Tally, wager: int, match: bool) -> Tally:
        moved = 0
        if wager == DARE:
            moved = min(tally.lost, 1) if match else -min(tally.kept, 1)
        dared = Tally(tally.kept + moved, tally.lost - moved, tally.wilds - (wager != PLAIN))
        return super().score(dared, wager, match or wager == SPARE)

    def won(self, tally: Tally) -> bool:
        return tally.lost == 0


class BootyScoring(StraightScoring):
    """A wager is the number of tricks bet, and none is a pass."""

    start = Tally(kept=1)

    def wagers(self, tally: Tally) -> Sequence[int]:
        return range(min(tally.kept, max(tally.lost, 1)) + 1)

    def score(self, tally: Tally, wager: int, match: bool) -> Tally:
        gain = wager if match else -wager
        return Tally(tally.kept + gain, tally.lost + 1 - gain)

    def bust(self, tally: Tally) -> bool:
        return tally.kept == 0

    def won(self, tally: Tally) -> bool:
        return tally.kept >= BOOTY_TO_WIN


SCORINGS = {"straight": StraightScoring(), "wild": WildScoring(), "booty": BootyScoring()}
