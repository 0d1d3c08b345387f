"""The bets, the dealer's strategy and the result of a hand. The odds are solved from these too."""

from collections.abc import Sequence
from typing import Literal

from cabinet.rules import tracs

HANDS = 4  # To a deck.
ROUNDS = 3
ANTE = 1
BETS = (1, 2, 3)
LEAST_CHIPS = ANTE + ROUNDS * min(BETS)
MOST_CHIPS = ANTE + ROUNDS * max(BETS)

HandResult = Literal["", "bust", "dealer-bust", "draw"]
PAYS: dict[HandResult, int] = {"": 0, "bust": 0, "dealer-bust": 2, "draw": 1}  # For each chip bet.


def legal_bets(rounds_played: int, chips: int) -> tuple[int, ...]:
    """The bets that leave a player with that many chips enough for each later round."""
    later_rounds = ROUNDS - rounds_played - 1
    return tuple(bet for bet in BETS if bet + later_rounds * min(BETS) <= chips)


def dealer_turn(shapes: Sequence[str], turned: Sequence[int], colour: str) -> int:
    """Which card the dealer turns next. `colour` is that of the first, once it has been turned."""
    unturned = [place for place in range(ROUNDS) if place not in turned]

    def odds(place: int, colour: str) -> int:
        # Every shape has eight cards, so full-deck odds are in proportion to the values.
        return tracs.VALUES[colour + shapes[place]]

    def match_odds(first: int) -> int:
        others = [place for place in unturned if place != first]
        return sum(odds(first, each) * max(odds(other, each) for other in others) for each in "RB")

    if turned:
        return max(unturned, key=lambda place: odds(place, colour))
    return max(unturned, key=match_odds)


def outcome(player: Sequence[str], dealer: Sequence[str]) -> HandResult:
    """How the hand stands, given the colours that each side has turned: "" while it goes on."""
    if len(set(player)) > 1:
        return "bust"
    if len(set(dealer)) > 1:
        return "dealer-bust"
    return "draw" if len(dealer) == ROUNDS else ""
