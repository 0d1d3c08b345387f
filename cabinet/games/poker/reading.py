"""What a seat can work out from its own treads, the others' tracks, and how they have played."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod

from cabinet.games.poker.hand import DISCARDS, NO_FLUSH, STAGES, PokerHand, rank
from cabinet.rules import counting, tracs

Ranks = dict[int, float]  # The chance of finishing with each rank.

# How much likelier each move is from a flush than from a mixed hand.
STANDING_TELL = 12.0
BETTING_TELL = 2.0
CHECKING_TELL = 0.6
DRAW_HITS = 0.45  # How often a swap completes a flush.
DRAWN_RANKS = {4: 0.1, 6: 0.2, 12: 0.3, 18: 0.3, 27: 0.1}  # Roughly, for a flush not yet drawn.


class HandReading:
    """The chances of the seat to act. `hand` must be as that seat sees it."""

    def __init__(self, hand: PokerHand) -> None:
        self.hand = hand
        seat = hand.waiting[0]
        self.cards = hand.cards(seat)
        self.count = counting.unseen(hand.dealt)
        self.draws_left = STAGES[hand.stage :].count("draw")
        self.red = {}
        for shape in "SCT":
            red, blue = counting.red_and_blue(self.count, shape)
            self.red[shape] = red / (red + blue or 1)
        self.rivals = [self._rival(other) for other in hand.live if other != seat]

    def worst_card(self) -> int:
        """The odd colour out of a mixed hand, or the commonest card of a flush."""
        colours = [tracs.colour(card) for card in self.cards]
        return min(
            range(len(colours)),
            key=lambda place: (colours.count(colours[place]), -tracs.VALUES[self.cards[place]]),
        )

    def standing_share(self) -> float:
        """The share of the pot to expect from the cards held now."""
        return self._share(rank(self.cards))

    def drawing_share(self) -> float:
        """The share to expect from swapping the worst card until a flush comes."""
        kept = list(self.cards)
        del kept[self.worst_card()]
        colour, product = tracs.colour(kept[0]), prod(tracs.VALUES[card] for card in kept)
        shapes = [tracs.shape(card) for card in self.hand.dealt]
        outs = {
            product * tracs.VALUES[colour + shape]: (8 - shapes.count(shape))
            * (red if colour == "R" else 1 - red)
            for shape, red in self.red.items()
        }
        total = sum(outs.values())
        miss = (1 - total / (len(tracs.DECK) - len(shapes))) ** self.draws_left
        hit = sum(cards / total * self._share(each) for each, cards in outs.items() if cards)
        return (1 - miss) * hit + miss * self._share(NO_FLUSH)

    def share(self) -> float:
        """The share to expect from the better of the two."""
        if not self.draws_left or rank(self.cards) != NO_FLUSH:
            return self.standing_share()
        return self.drawing_share()

    def _share(self, own: int) -> float:
        share = 1.0
        for ranks in self.rivals:
            worse = 0.0
            for theirs, chance in ranks.items():
                if theirs >= own:
                    worse += chance if theirs > own else chance / 2
            share *= worse
        return share

    def _rival(self, seat: int) -> Ranks:
        """Three tracks can be only one red flush, one blue flush, or mixed."""
        shapes = [tracs.shape(card) for card in self.hand.cards(seat)]
        reds = [self.red[shape] for shape in shapes]
        drawn, tell = self._tells(seat)
        red, blue = prod(reds), prod([1 - each for each in reds])
        whole = 1.0
        if drawn is not None:
            # The two that they kept are of one colour, or they would have kept another pair.
            del reds[drawn]
            whole = prod(reds) + prod([1 - each for each in reds]) or 1.0
        whole += (red + blue) * (tell - 1)
        red, blue = red * tell / whole, blue * tell / whole
        draws_left = self.draws_left - (self.hand.drawing and seat not in self.hand.waiting)
        mixed, miss = 1 - red - blue, (1 - DRAW_HITS) ** draws_left
        ranks: Ranks = defaultdict(float, {NO_FLUSH: mixed * miss})
        ranks[_flush_rank("R", shapes)] += red
        ranks[_flush_rank("B", shapes)] += blue
        if draws_left:
            for each, chance in DRAWN_RANKS.items():
                ranks[each] += mixed * (1 - miss) * chance
        return ranks

    def _tells(self, seat: int) -> tuple[int | None, float]:
        """Where a seat last drew a card, and how much its play since then suggests a flush."""
        drawn, standing, betting = None, 1.0, 1.0
        for step in self.hand.steps:
            if step.seat != seat:
                continue
            if step.action in DISCARDS:
                drawn, standing, betting = DISCARDS.index(step.action), 1.0, 1.0
            elif step.action == "stand":
                standing = STANDING_TELL
            elif step.action in ("bet", "raise"):
                # Only once, or a player who always raises would be believed more each time.
                betting = BETTING_TELL
            elif step.action == "check":
                betting = CHECKING_TELL
        return drawn, standing * betting


def _flush_rank(colour: str, shapes: Sequence[str]) -> int:
    return prod([tracs.VALUES[colour + shape] for shape in shapes])
