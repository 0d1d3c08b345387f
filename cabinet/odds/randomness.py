"""Whether the cards that the real games deal are uniform and independent, by chi-squared tests."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import erfc, exp, lgamma, log, sqrt
from typing import Any

from cabinet import progress
from cabinet.model import Value
from cabinet.rules.chance import Chance
from cabinet.rules.game import ENDLESS_CREDIT, AnyGame, Games
from cabinet.rules.moves import Move
from cabinet.translation import phrase

FALSE_ALARMS = 1e-4  # The chance that a fair machine fails any check of a run.
LEAST_EXPECTED = 20  # Rarer results are pooled, or the test's far tail would not hold.

UNIFORM = phrase("uniform at each position")
BETWEEN_GAMES = phrase("independent between games")

Chances = Mapping[Any, float]
Column = Sequence[Hashable]  # What one position showed, game after game.


class Check(Value, frozen=True):
    source: str  # A phrase, like the next.
    what: str
    samples: int
    p_value: float  # The least among this check's positions, times how many there are.


def failures(checks: Sequence[Check]) -> list[Check]:
    return [each for each in checks if each.p_value < FALSE_ALARMS / len(checks)]


def run_checks(games: Games, chance: Chance, samples: int) -> list[Check]:
    tested = progress.counted(phrase("Testing"), games.values(), len(games))
    return [each for game in tested for each in game.analyser().fairness(chance, samples)]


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


def check(source: str, what: str, columns: Iterable[Column], chances: Chances) -> Check:
    tested = list(columns)
    least = min(p_value(column, chances) for column in tested)
    return Check(source, what, sum(map(len, tested)), min(1, least * len(tested)))


def joined(checks: Iterable[Check]) -> Check:
    """One check, of positions that each have chances of their own."""
    parts = list(checks)
    least = min(each.p_value for each in parts)
    samples = sum(each.samples for each in parts)
    return Check(parts[0].source, parts[0].what, samples, min(1, least * len(parts)))


def evenly(pile: Sequence[Hashable]) -> Chances:
    return {result: copies / len(pile) for result, copies in Counter(pile).items()}


def independent(first: Chances, second: Chances) -> Chances:
    return {(a, b): first[a] * second[b] for a in first for b in second}


def paired(pairs: Iterable[tuple[Column, Column]]) -> Iterator[Column]:
    return (list(zip(*pair, strict=False)) for pair in pairs)


def check_between_games(source: str, columns: Sequence[Column], chances: Chances) -> Check:
    """Each position against itself in the next game, and the last against the next game's first."""
    pairs = [(column[::2], column[1::2]) for column in columns]
    pairs.append((columns[-1][::2], columns[0][1::2]))
    return check(source, BETWEEN_GAMES, paired(pairs), independent(chances, chances))


def check_deck(source: str, deals: Sequence[Column], deck: Sequence[str]) -> Iterator[Check]:
    columns = list(zip(*deals, strict=True))
    two_cards = [(a, b) for at, a in enumerate(deck) for b in (*deck[:at], *deck[at + 1 :])]
    yield check(source, UNIFORM, columns, evenly(deck))
    yield check(
        source,
        phrase("each card fair, given the last"),
        paired(pairwise(columns)),
        evenly(two_cards),
    )
    yield check_between_games(source, columns, evenly(deck))


def played_out(game: AnyGame, presses: Iterable[str], chance: Chance) -> Move[Value]:
    """The last move of a round on a fresh table."""
    move = Move(game.table_type())
    for action in presses:
        move = game.play(move.table, action, ENDLESS_CREDIT, chance)
    return move


def cards_of(move: Move[Value]) -> tuple[str, ...]:
    assert move.end
    return move.end.cards or ()
