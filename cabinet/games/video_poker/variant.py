"""A variant is a deck, an ordered list of hand patterns, and their pays."""

from collections.abc import Sequence
from functools import cache, lru_cache

from cabinet.games.video_poker.patterns import PATTERNS, Made, Pattern, made_by
from cabinet.model import Value
from cabinet.rules.cards import DECK, HAND_SIZE, JOKER, JOKER_RANK, rank, rank_name, suit
from cabinet.translation import phrase

NOTHING = "nothing"
MAX_BET = 5

_WITH_JOKER = (*DECK, JOKER)
_LEAST_HANDS = {
    "tens-or-better": phrase("tens or better"),
    "jacks-or-better": phrase("jacks or better"),
    "kings-or-better": phrase("kings or better"),
    "two-pairs": phrase("two pairs"),
    "three-of-a-kind": phrase("three of a kind"),
}


class Prize(Value, frozen=True):
    pattern: Pattern
    pays: int  # Per coin, unless the operator sets otherwise.

    @property
    def hand(self) -> str:
        return self.pattern.hand

    @property
    def title(self) -> str:
        return self.pattern.title


def prizes(hands: Sequence[str], *pays: int) -> tuple[Prize, ...]:
    return tuple(Prize(PATTERNS[hand], coins) for hand, coins in zip(hands, pays, strict=True))


class Variant(Value, frozen=True, eq=False):
    name: str
    title: str
    prizes: tuple[Prize, ...]  # A hand is the first of these that it matches.
    example: str  # Five cards that pay here as they do in few other variants.
    wild_rank: int | None = None  # With the joker's, the deck has 53 cards.
    max_bet_royal: int = 800  # What the top hand pays per coin at five coins.
    offered: bool = False  # Unless the settings say otherwise.

    @property
    def deck(self) -> tuple[str, ...]:
        return _WITH_JOKER if self.wild_rank == JOKER_RANK else DECK

    def is_wild(self, card: str) -> bool:
        return rank(card) == self.wild_rank

    def row_of(self, made: Made) -> int | None:
        """The line of the paytable that it is on."""
        rows = (row for row, prize in enumerate(self.prizes) if prize.pattern.matches(made))
        return next(rows, None)

    def row(self, cards: Sequence[str]) -> int | None:
        return _row(self, *self._naturals(cards))

    def hand(self, cards: Sequence[str]) -> str:
        return NOTHING if (row := self.row(cards)) is None else self.prizes[row].hand

    def paying(self, cards: Sequence[str]) -> tuple[bool, ...]:
        """Which of the cards make their hand pay."""
        made = made_by(*self._naturals(cards))
        if (row := self.row_of(made)) is None:
            return (False,) * HAND_SIZE
        pattern, ranks = self.prizes[row].pattern, list(map(rank, cards))
        if pattern.wilds and not pattern.ranks:
            return tuple(each == self.wild_rank for each in ranks)
        if pattern.kind == "two-pairs":
            return tuple(ranks.count(each) == 2 for each in ranks)
        if pattern.kind in ("pair", "three", "four") and not pattern.kickers:
            return tuple(each in (made.rank, self.wild_rank) for each in ranks)
        return (True,) * HAND_SIZE

    def describe(self, cards: Sequence[str]) -> str:
        """The hand's name, or why a hand that looks good does not pay."""
        ranks, suited = self._naturals(cards)
        if (row := _row(self, ranks, suited)) is not None:
            return self.prizes[row].title
        if len(set(ranks)) == len(ranks):
            return ""
        return _too_low(self, *{each for each in ranks if ranks.count(each) == 2})

    def _naturals(self, cards: Sequence[str]) -> tuple[tuple[int, ...], bool]:
        """As `made_by` takes them."""
        if self.wild_rank:
            cards = [card for card in cards if rank(card) != self.wild_rank]
        return tuple(sorted(map(rank, cards))), len(set(map(suit, cards))) == 1


@lru_cache(maxsize=4096)
def _row(variant: Variant, ranks: tuple[int, ...], suited: bool) -> int | None:
    return variant.row_of(made_by(ranks, suited))


@cache
def _too_low(variant: Variant, pair: int, second_pair: int = 0) -> str:
    least = _LEAST_HANDS[variant.prizes[-1].hand]
    if second_pair:
        return phrase("Two pairs: too low, needs {least}", least=least)
    return phrase("Pair of {rank}s: too low, needs {least}", rank=rank_name(pair), least=least)
