"""The three agents: one way of reading a hand, and three temperaments."""

from random import Random

from cabinet.games.poker.hand import DISCARDS, NO_FLUSH, PokerHand, rank
from cabinet.games.poker.reading import HandReading
from cabinet.model import Value
from cabinet.translation import phrase


class Agent(Value, frozen=True):
    name: str
    style: str
    # Each edge is how far from an even share of the pot towards all of it a hand must be.
    betting_edge: float
    raising_edge: float
    caution: float  # How many times the pot's odds it wants before it calls.
    bluffs: float  # How often it bets a weak hand. It raises with one a third as often.
    traps: float  # How often it checks a strong hand, hoping to raise.

    def choose(self, hand: PokerHand, source: Random) -> str:
        """The move of the seat to act, from that seat's own view of the hand."""
        reading = HandReading(hand)
        return self._draw(reading, source) if hand.drawing else self._bet(reading, source)

    def _draw(self, reading: HandReading, source: Random) -> str:
        if rank(reading.cards) == NO_FLUSH:
            # With one draw left, standing on nothing makes the next bet look like a flush.
            stand = reading.draws_left == 1 and source.random() < self.bluffs / 4
        else:
            stand = reading.standing_share() >= reading.drawing_share()
        return "stand" if stand else DISCARDS[reading.worst_card()]

    def _bet(self, reading: HandReading, source: Random) -> str:
        hand, share, luck = reading.hand, reading.share(), source.random()
        even = 1 / len(hand.live)
        edge = (share - even) / (1 - even)
        if not hand.owed:
            if edge < self.betting_edge:
                return "bet" if luck < self.bluffs else "check"
            can_trap = edge > self.raising_edge and len(hand.waiting) > 1
            return "check" if can_trap and luck < self.traps else "bet"
        raises = max(hand.paid) - 1
        strong = edge > self.raising_edge + 0.1 * raises
        if "raise" in hand.options() and (strong or (not raises and luck < self.bluffs / 3)):
            return "raise"
        # Staying in costs about a chip more in each later round, from everyone.
        later = reading.draws_left / 2
        price = (hand.owed + later) / (hand.pot + hand.owed + later * len(hand.live))
        return "call" if share >= price * self.caution else "fold"


AGENTS = (
    Agent(phrase("Hoot"), phrase("Cautious"), 0.3, 0.55, caution=1.35, bluffs=0.03, traps=0.0),
    Agent(phrase("Cog"), phrase("Calculating"), 0.1, 0.3, caution=1.0, bluffs=0.1, traps=0.35),
    Agent(phrase("Blaze"), phrase("Bold"), -0.05, 0.12, caution=0.75, bluffs=0.3, traps=0.0),
)
