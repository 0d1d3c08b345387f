"""One hand of Poker TRACS, move by move. The same rules bind every seat."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cabinet.model import Value
from cabinet.rules import tracs

SEATS = 4
HAND_SIZE = 3
ANTE = 1
MOST_RAISES = 3
STAGES = ("bet", "draw", "bet", "draw", "bet")
RANKS = tracs.RARENESSES[1:]  # One deck has only two of its rarest cards.
NO_FLUSH = 99  # A rank below every flush.
DISCARDS = tuple(f"card{number}" for number in range(1, HAND_SIZE + 1))

# A letter for each move, so that a whole hand is stored in a short string.
LETTERS = {"check": "x", "bet": "b", "fold": "f", "call": "c", "raise": "r", "stand": "s"} | {
    action: action[-1] for action in DISCARDS
}
ACTIONS = {letter: action for action, letter in LETTERS.items()}
_NOTHING = (0,) * SEATS


def rank(cards: Sequence[str]) -> int:
    """Smaller is better."""
    return tracs.rareness(cards) or NO_FLUSH


class SeatMove(Value, frozen=True):
    seat: int
    stage: int
    action: str


class PokerHand(Value, frozen=True):
    dealt: tuple[str, ...]  # Three a seat, then each card drawn.
    owners: tuple[int, ...]  # The seat that each went to.
    held: tuple[int, ...]  # Where in `dealt` each seat's three cards now are.
    chips: tuple[int, ...]
    pot: int
    live: tuple[int, ...]  # The seats that have not folded, in turn order.
    waiting: tuple[int, ...]  # Those still to act in this stage; none once the hand is over.
    stage: int = 0
    paid: tuple[int, ...] = _NOTHING  # In this stage.
    steps: tuple[SeatMove, ...] = ()
    discards: tuple[str, ...] = ()  # Their tracks.

    @property
    def over(self) -> bool:
        return not self.waiting

    @property
    def showdown(self) -> bool:
        return self.over and len(self.live) > 1

    @property
    def drawing(self) -> bool:
        return STAGES[self.stage] == "draw"

    @property
    def owed(self) -> int:
        """What it costs the seat to act to call."""
        return max(self.paid) - self.paid[self.waiting[0]]

    def cards(self, seat: int) -> tuple[str, ...]:
        first, second, third = self.held[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]
        return self.dealt[first], self.dealt[second], self.dealt[third]

    def options(self) -> tuple[str, ...]:
        """What the seat to act may do."""
        if self.drawing:
            return (*DISCARDS, "stand")
        if not any(self.paid):
            return "check", "bet"
        return ("fold", "call", "raise") if max(self.paid) <= MOST_RAISES else ("fold", "call")

    def act(self, action: str, drawn: str = "") -> "PokerHand":
        """The hand after the seat to act has taken an option. A discard needs the card `drawn`."""
        seat = self.waiting[0]
        steps = (*self.steps, SeatMove(seat, self.stage, action))
        hand = replace(self, waiting=self.waiting[1:], steps=steps)
        if action in DISCARDS:
            hand = hand._swap(seat, DISCARDS.index(action), drawn)
        elif action == "fold":
            hand = replace(hand, live=tuple(other for other in self.live if other != seat))
        elif action == "call":
            hand = hand._pay(seat, self.owed)
        elif action in ("bet", "raise"):
            place = self.live.index(seat)
            others = self.live[place + 1 :] + self.live[:place]
            hand = replace(hand._pay(seat, self.owed + 1), waiting=others)
        if hand.waiting or len(hand.live) == 1 or hand.stage == len(STAGES) - 1:
            return hand
        return replace(hand, stage=hand.stage + 1, waiting=hand.live, paid=_NOTHING)

    def winners(self) -> tuple[int, ...]:
        """Who takes a finished hand's pot, in turn order."""
        if not self.showdown:
            return self.live
        ranks = [rank(self.cards(seat)) for seat in self.live]
        return tuple(
            seat for seat, each in zip(self.live, ranks, strict=True) if each == min(ranks)
        )

    def shares(self) -> tuple[int, ...]:
        """What each seat takes from the pot."""
        winners = self.winners() if self.over else ()
        return tuple(
            len(range(winners.index(seat), self.pot, len(winners))) if seat in winners else 0
            for seat in range(SEATS)
        )

    def standings(self) -> tuple[int, ...]:
        """Each seat's chips, with its share of the pot once the hand is over."""
        return tuple(map(sum, zip(self.chips, self.shares(), strict=True)))

    def seen_from(self, seat: int) -> "PokerHand":
        """The same hand, without any colour that this seat has not been shown."""
        showing = self.live if self.showdown else ()
        dealt = [
            card
            if owner == seat or (owner in showing and place in self.held)
            else tracs.track(card)
            for place, (card, owner) in enumerate(zip(self.dealt, self.owners, strict=True))
        ]
        return replace(self, dealt=tuple(dealt))

    def _swap(self, seat: int, index: int, drawn: str) -> "PokerHand":
        return replace(
            self,
            dealt=(*self.dealt, drawn),
            owners=(*self.owners, seat),
            held=_put(self.held, seat * HAND_SIZE + index, len(self.dealt)),
            discards=(*self.discards, tracs.track(self.cards(seat)[index])),
        )

    def _pay(self, seat: int, chips: int) -> "PokerHand":
        return replace(
            self,
            chips=_put(self.chips, seat, self.chips[seat] - chips),
            paid=_put(self.paid, seat, self.paid[seat] + chips),
            pot=self.pot + chips,
        )


def ante(cards: Sequence[str], chips: Sequence[int], first: int) -> PokerHand:
    order = tuple((first + offset) % SEATS for offset in range(SEATS))
    return PokerHand(
        dealt=tuple(cards),
        owners=tuple(place // HAND_SIZE for place in range(len(cards))),
        held=tuple(range(len(cards))),
        chips=tuple(each - ANTE for each in chips),
        pot=ANTE * SEATS,
        live=order,
        waiting=order,
    )


def replay(
    dealt: Sequence[str], letters: str, chips: Sequence[int], first: int
) -> Iterator[PokerHand]:
    """A stored hand as it stood after the deal, and then after each move."""
    hand = ante(dealt[: SEATS * HAND_SIZE], chips, first)
    yield hand
    for action in map(ACTIONS.__getitem__, letters):
        hand = hand.act(action, dealt[len(hand.dealt)] if action in DISCARDS else "")
        yield hand


def _put(values: tuple[int, ...], place: int, value: int) -> tuple[int, ...]:
    return (*values[:place], value, *values[place + 1 :])
