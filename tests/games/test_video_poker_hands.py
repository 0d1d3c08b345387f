"""The classifiers against the textbook counts of five-card hands, and against labelled hands."""

import csv
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from pathlib import Path

import pytest

from cabinet.games.video_poker.variants import JACKS_OR_BETTER, VARIANTS
from cabinet.rules.cards import DECK, RANKS, SUITS

LABELLED = Path(__file__).parents[3] / "shared" / "data" / "uci-poker-hands.csv"

NATURAL = {
    "royal-flush": 4,
    "straight-flush": 36,
    "full-house": 3744,
    "flush": 5108,
    "straight": 10200,
    "three-of-a-kind": 54912,
    "two-pairs": 123552,
    "jacks-or-better": 337920,
    "nothing": 2062860,
}
COUNTS = {
    "jacks-or-better": NATURAL | {"four-of-a-kind": 624},
    "bonus": NATURAL | {"four-aces": 48, "four-2s-4s": 144, "four-5s-kings": 432},
    "double-double-bonus": NATURAL
    | {"four-aces-with-kicker": 12, "four-2s-4s-with-kicker": 36}
    | {"four-aces": 36, "four-2s-4s": 108, "four-5s-kings": 432},
    "deuces-wild": {
        "royal-flush": 4,
        "four-deuces": 48,
        "wild-royal": 480,
        "five-of-a-kind": 624,
        "straight-flush": 2068,
        "four-of-a-kind": 31552,
        "full-house": 12672,
        "flush": 14472,
        "straight": 62232,
        "three-of-a-kind": 355080,
        "nothing": 2119728,
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("name", VARIANTS)
def test_every_hand(name):
    assert Counter(map(VARIANTS[name].hand, combinations(DECK, 5))) == COUNTS[name]


@pytest.mark.parametrize("name", VARIANTS)
def test_every_set_of_ranks_suited_and_not(name):
    variant, found = VARIANTS[name], Counter()
    for ranks in combinations_with_replacement(RANKS, 5):
        copies = Counter(ranks)
        if len(copies) == 1:
            continue
        wild = "2" if variant.wild_rank else ""
        flushes = 0
        if all(count == 1 for rank, count in copies.items() if rank != wild):
            flushes = len(SUITS) * comb(len(SUITS), copies[wild])
            cards = [rank + SUITS[at if rank == wild else 2] for at, rank in enumerate(ranks)]
            found[variant.hand(cards)] += flushes
        mixed = [rank + SUITS[at % len(SUITS)] for at, rank in enumerate(ranks)]
        found[variant.hand(mixed)] += prod(comb(len(SUITS), n) for n in copies.values()) - flushes
    assert found == COUNTS[name]


@pytest.mark.skipif(not LABELLED.exists(), reason="the UCI Poker Hand data set is not present")
def test_the_uci_hands():
    """Robert Cattral and Franz Oppacher's labels. Their class 1 is any pair."""
    names = ["nothing", "pair", *(prize.hand for prize in JACKS_OR_BETTER.prizes[-2::-1])]
    rows = [[int(cell) for cell in row] for row in csv.reader(LABELLED.read_text().splitlines())]
    assert len(rows) == 25_010
    for *numbers, label in rows:
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        cards = ["A23456789TJQK"[rank - 1] + SUITS[suit - 1] for suit, rank in pairs]
        expected = names[label]
        if expected == "pair":
            ((paired, _),) = Counter(card[0] for card in cards).most_common(1)
            expected = "jacks-or-better" if paired in "JQKA" else "nothing"
        assert JACKS_OR_BETTER.hand(cards) == expected, cards
