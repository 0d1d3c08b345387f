"""Whether the cards that the real games deal are uniform and independent, by chi-squared tests."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from math import erfc, exp, lgamma, log, sqrt
from typing import Any

from msgspec.structs import replace

from cabinet.games import tracs
from cabinet.games.base import Bonus, Entry, Finish, Game
from cabinet.games.chance import Chance
from cabinet.games.slot import PICK_ACTIONS, PICKS, Slot
from cabinet.games.trip.game import Straight
from cabinet.games.trip.scoring import TURNS
from cabinet.games.video_poker import cards
from cabinet.games.video_poker.game import VideoPoker
from cabinet.games.video_poker.hand import COLOURS, DOUBLE_UP_CARDS
from cabinet.model import Value
from cabinet.odds.model import CREDIT, Games

FALSE_ALARMS = 1e-4  # The chance that a fair machine fails any check of a run.
LEAST_EXPECTED = 20  # Rarer results are pooled, or the test's far tail would not hold.
TRIP_SHARE = 5  # A trip deals most of a deck, so fewer are played.

Chances = Mapping[Any, float]
Column = Sequence[Hashable]  # What one position showed, game after game.


class Check(Value, frozen=True):
    source: str
    what: str
    samples: int
    p_value: float  # The least among this check's positions, times how many there are.


def failures(checks: Sequence[Check]) -> list[Check]:
    return [check for check in checks if check.p_value < FALSE_ALARMS / len(checks)]


def run_checks(games: Games, chance: Chance, samples: int) -> list[Check]:
    poker, slot, trip = (games[game.name] for game in (VideoPoker, Slot, Straight))
    trip_presses = ["deal", *["left", "continue"] * (TURNS - 1), "left"]
    return [
        *_deck("video poker deal", _poker_deals(poker, chance, samples), cards.DECK),
        *_double_ups(poker, chance, samples),
        *_spins(slot, chance, samples),
        *_deck(
            "TRACS deal",
            # The last track is never turned.
            [_story(_play(trip, trip_presses, chance))[:-1] for _ in range(samples // TRIP_SHARE)],
            tracs.DECK,
        ),
    ]


def p_value(observed: Iterable[Hashable], chances: Chances) -> float:
    """The chance that a fair source would stray at least this far from `chances`."""
    seen = Counter(observed)
    if not all(chances.get(result) for result in seen):
        return 0
    total, cells = seen.total(), [[0.0, 0.0]]
    for result in sorted(chances, key=chances.__getitem__):
        if cells[-1][1] >= LEAST_EXPECTED:
            cells.append([0, 0])
        cells[-1][0] += seen[result]
        cells[-1][1] += chances[result] * total
    if len(cells) > 1 and cells[-1][1] < LEAST_EXPECTED:
        cells[-2:] = [[a + b for a, b in zip(*cells[-2:], strict=True)]]
    statistic = sum((count - expected) ** 2 / expected for count, expected in cells)
    return chi_squared_tail(statistic, len(cells) - 1)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    if not freedom or not statistic:
        return 1
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1, series + odd * erfc(sqrt(half)))


def _check(source: str, what: str, columns: Iterable[Column], chances: Chances) -> Check:
    tested = list(columns)
    least = min(p_value(column, chances) for column in tested)
    return Check(source, what, sum(map(len, tested)), min(1, least * len(tested)))


def _evenly(pile: Sequence[Hashable]) -> Chances:
    return {result: copies / len(pile) for result, copies in Counter(pile).items()}


def _apart(first: Chances, second: Chances) -> Chances:
    return {(a, b): first[a] * second[b] for a in first for b in second}


def _beside(pairs: Iterable[tuple[Column, Column]]) -> Iterator[Column]:
    return (list(zip(*pair, strict=False)) for pair in pairs)


def _game_to_game(source: str, columns: Sequence[Column], chances: Chances) -> Check:
    """Each position against itself in the next game, and the last against the next game's first."""
    pairs = [(column[::2], column[1::2]) for column in columns]
    pairs.append((columns[-1][::2], columns[0][1::2]))
    return _check(source, "independent between games", _beside(pairs), _apart(chances, chances))


def _deck(source: str, deals: Sequence[Column], deck: Sequence[str]) -> Iterator[Check]:
    columns = list(zip(*deals, strict=True))
    two_cards = [(a, b) for at, a in enumerate(deck) for b in (*deck[:at], *deck[at + 1 :])]
    yield _check(source, "uniform at each position", columns, _evenly(deck))
    yield _check(
        source, "each card fair, given the last", _beside(pairwise(columns)), _evenly(two_cards)
    )
    yield _game_to_game(source, columns, _evenly(deck))


def _play(game: Game[Any, Any], presses: Iterable[str], chance: Chance) -> list[Entry]:
    table, entries = game.table_type(), list[Entry]()
    for action in presses:
        move = game.play(table, action, CREDIT, chance)
        table = move.table
        entries += move.entries
    return entries


def _story(entries: Iterable[Entry]) -> tuple[str, ...]:
    return next(entry.cards for entry in entries if isinstance(entry, Finish))


def _poker_deals(game: Game[Any, Any], chance: Chance, samples: int) -> list[Column]:
    """Five cards, and five more drawn in their place."""
    ready = game.table_type()
    hands = (game.play(ready, "deal", CREDIT, chance).table.hand for _ in range(samples))
    return [hand.dealt + hand.draw(chance).cards for hand in hands]


def _double_ups(game: Game[Any, Any], chance: Chance, samples: int) -> Iterator[Check]:
    won = game.play(game.table_type(), "deal", CREDIT, chance).table.hand
    runs = []
    for number in range(samples):
        hand = won
        for call in range(DOUBLE_UP_CARDS):
            hand = replace(hand, riding=1, gamble="double")
            hand = hand.call(COLOURS[number >> call & 1], chance)
        runs.append(hand.calls)
    source, calls, coin = "double-up", list(zip(*runs, strict=True)), _evenly(COLOURS)
    faces = [[call.card for call in column] for column in calls]
    colours = [[cards.colour(card) for card in column] for column in faces]
    right = ([call.right for call in column] for column in calls)
    yield _check(source, "uniform at each position", faces, _evenly(cards.DECK))
    yield _check(source, "half of all calls are right", right, _evenly([True, False]))
    yield _check(
        source, "colours independent", _beside(combinations(colours, 2)), _apart(coin, coin)
    )
    yield _game_to_game(source, colours, coin)


def _spins(game: Game[Any, Any], chance: Chance, samples: int) -> Iterator[Check]:
    spins = [_play(game, ["deal", *PICK_ACTIONS[:PICKS]], chance) for _ in range(samples)]
    wheels, deck = list(zip(*map(_story, spins), strict=True)), _evenly(tracs.DECK)
    yield _check("slot wheels", "uniform at each position", wheels, deck)
    yield _check(
        "slot wheels", "wheels independent", _beside(combinations(wheels, 2)), _apart(deck, deck)
    )
    yield _game_to_game("slot wheels", wheels, deck)
    if one_in := game.rules.bonus_one_in:
        lucky = [any(isinstance(each, Bonus) and each.cents for each in spin) for spin in spins]
        rate = {True: 1 / one_in, False: 1 - 1 / one_in}
        with_wheels = _beside((lucky, wheel) for wheel in wheels)
        yield _check("slot bonus", f"one spin in {one_in}", [lucky], rate)
        yield _check("slot bonus", "independent of the wheels", with_wheels, _apart(rate, deck))
        yield _game_to_game("slot bonus", [lucky], rate)
