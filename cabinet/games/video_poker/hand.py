"""One round of video poker, from the deal to the last double-up."""

from itertools import compress
from typing import Literal

from msgspec.structs import replace

from cabinet.games.video_poker.variant import MAX_BET
from cabinet.games.video_poker.variants import VARIANTS
from cabinet.model import Value
from cabinet.rules.cards import DECK, HAND_SIZE, colour
from cabinet.rules.chance import Chance, without
from cabinet.rules.moves import RoundEnd
from cabinet.translation import phrase

BETS = range(1, MAX_BET + 1)
COLUMN_ACTIONS = tuple(f"bet-{bet}" for bet in BETS)
BET_ACTIONS = ("bet-one", "bet-max", "coin-size", "coin-up", "coin-down", *COLUMN_ACTIONS)
HAND_COUNTS = (1, 3, 5, 10)
HANDS = "hands"  # The action that steps through them.
DOUBLE_UP_CARDS = 5
COLOURS = ("red", "black")
HOLD_ACTIONS = tuple(f"hold{number}" for number in range(1, HAND_SIZE + 1))

Phase = Literal["ready", "holding", "won", "calling", "over"]


class Call(Value, frozen=True):
    gamble: str  # "double" or "half-double".
    colour: str
    card: str

    @property
    def right(self) -> bool:
        return colour(self.card) == self.colour


class Result(Value, frozen=True):
    """One of a deal's hands, after the draw."""

    cards: tuple[str, ...]
    row: int | None  # Of the paytable.
    coins: int


class Hand(Value, frozen=True):
    """One deal and one hold, from which each of `hands` draws. `cards` are the main hand's."""

    variant: str
    coin_cents: int
    bet: int
    paytable: tuple[tuple[int, ...], ...]  # Coins won: a row for each hand, a column for each bet.
    double_limit_cents: int
    dealt: tuple[str, ...]
    cards: tuple[str, ...]
    held: tuple[bool, ...] = (False,) * HAND_SIZE
    phase: Phase = "holding"
    riding: int = 0  # Coins won and not yet on the credit meter.
    banked: int = 0  # Coins won and already on it.
    gamble: str = ""
    calls: tuple[Call, ...] = ()
    hands: int = 1
    others: tuple[tuple[str, ...], ...] = ()  # The other hands, once they are drawn.

    @property
    def stake(self) -> int:
        return self.hands * self.bet * self.coin_cents

    @property
    def results(self) -> tuple[Result, ...]:
        """The main hand's first. There are none before the draw."""
        return (
            () if self.phase == "holding" else tuple(map(self._result, (self.cards, *self.others)))
        )

    @property
    def win(self) -> int:
        return (self.banked + self.riding) * self.coin_cents

    @property
    def holds(self) -> list[str]:
        return list(compress(HOLD_ACTIONS, self.held))

    def at_risk(self, gamble: str) -> int:
        return self.riding if gamble == "double" else self.riding // 2

    def allows(self, gamble: str) -> bool:
        gain = self.at_risk(gamble) * self.coin_cents
        return gain > 0 and self.win + gain <= self.double_limit_cents

    def toggle(self, position: int) -> "Hand":
        held = list(self.held)
        held[position] = not held[position]
        return replace(self, held=tuple(held))

    def draw(self, chance: Chance) -> "Hand":
        """Each hand draws from its own copy of the cards that are left."""
        rest = without(VARIANTS[self.variant].deck, self.dealt)
        drawn = tuple([self._refilled(rest, chance) for _ in range(self.hands)])
        coins = sum([self._result(cards).coins for cards in drawn])
        phase = "won" if coins else "over"
        return replace(self, cards=drawn[0], others=drawn[1:], riding=coins, phase=phase)

    def call(self, called: str, chance: Chance) -> "Hand":
        # The colour is drawn before the face, so the cards already open tell a counter nothing.
        opened = {call.card for call in self.calls}
        piles = [[c for c in DECK if colour(c) == each and c not in opened] for each in COLOURS]
        call = Call(self.gamble, called, chance.card(*piles))
        stake = self.at_risk(self.gamble)
        hand = replace(
            self,
            phase="won",
            gamble="",
            calls=(*self.calls, call),
            banked=self.banked + self.riding - stake,
            riding=2 * stake if call.right else 0,
        )
        return hand if call.right and len(hand.calls) < DOUBLE_UP_CARDS else hand.collect()

    def collect(self) -> "Hand":
        return replace(self, phase="over", banked=self.banked + self.riding, riding=0)

    def ending(self) -> RoundEnd:
        hands = (self.cards, *self.others)
        drawn = [card for cards in hands for card in cards if card not in self.dealt]
        calls = [choice for call in self.calls for choice in (call.gamble, call.colour)]
        name = VARIANTS[self.variant].describe(self.cards) or phrase("Nothing")
        result = phrase("{hand} ({cards})", hand=name, cards=" ".join(self.cards))
        column = key = COLUMN_ACTIONS[self.bet - 1]
        if self.others:
            paid = sum(each.coins > 0 for each in self.results)
            result = phrase(
                "{main}; {paid} of {hands} hands paid", main=result, paid=paid, hands=self.hands
            )
            key = f"{column}/{self.hands}"
        return RoundEnd(
            result,
            (*self.dealt, *drawn, *[call.card for call in self.calls]),
            (*steps_to(self.hands), column, *self.holds, *calls),
            key,
        )

    def _refilled(self, rest: list[str], chance: Chance) -> tuple[str, ...]:
        fresh = iter(chance.deal(rest, self.held.count(False)))
        return tuple([card if self.held[at] else next(fresh) for at, card in enumerate(self.dealt)])

    def _result(self, cards: tuple[str, ...]) -> Result:
        row = VARIANTS[self.variant].row(cards)
        return Result(cards, row, 0 if row is None else self.paytable[row][self.bet - 1])


def steps_to(hands: int) -> list[str]:
    """The actions that lead from one hand to that many."""
    return [HANDS] * HAND_COUNTS.index(hands)
