"""The playing cards. A card is its rank and suit, such as Td; face down it is ??."""

from functools import cache

from cabinet.translation import phrase

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
JOKER = "Jk"
HIDDEN = "??"
HAND_SIZE = 5

JOKER_RANK, DEUCE, TEN, JACK, KING, ACE = 1, 2, 10, 11, 13, 14
_RANK_NAMES = {
    TEN: "10",
    JACK: phrase("Jack"),
    12: phrase("Queen"),
    KING: phrase("King"),
    ACE: phrase("Ace"),
}


@cache
def rank(card: str) -> int:
    """From 2 for a deuce to 14 for an ace. The joker is below them all."""
    return JOKER_RANK if card == JOKER else RANKS.index(card[0]) + DEUCE


@cache
def suit(card: str) -> str:
    return card[1]


def colour(card: str) -> str:
    return "red" if suit(card) in "dh" else "black"


def rank_name(value: int) -> str:
    return _RANK_NAMES.get(value, str(value))
