"""The 52 playing cards. A card is its rank and suit, such as Td; face down it is ??."""

from cabinet.translation import phrase

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
HIDDEN = "??"
HAND_SIZE = 5

DEUCE, TEN, JACK, ACE = 2, 10, 11, 14
_RANK_NAMES = {
    TEN: "10",
    JACK: phrase("Jack"),
    12: phrase("Queen"),
    13: phrase("King"),
    ACE: phrase("Ace"),
}


def rank(card: str) -> int:
    """From 2 for a deuce to 14 for an ace."""
    return RANKS.index(card[0]) + DEUCE


def suit(card: str) -> str:
    return card[1]


def colour(card: str) -> str:
    return "red" if suit(card) in "dh" else "black"


def rank_name(value: int) -> str:
    return _RANK_NAMES.get(value, str(value))
