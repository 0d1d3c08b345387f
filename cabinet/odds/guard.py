"""What each bet returns, and which return too much. `cache` is a folder, made when needed."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from cabinet.model import Value
from cabinet.odds.analysers import bets
from cabinet.odds.cache import Cache
from cabinet.odds.model import Bet, Games, Odds, span

_DIGITS = 10  # Of a percentage. Beyond them lies only rounding, which must not refuse exactly 100%.


class Return(Value, frozen=True):
    game: str
    account: str
    bet: str
    fraction: float
    variance: float | None  # A bound has none.
    exact: bool  # If not, `fraction` is only a return that nobody can beat.
    enabled: bool


def returns(games: Games, cache: Path) -> tuple[Return, ...]:
    """Every bet under best play, whether or not it is on offer."""
    with Cache(cache) as solved:
        found = [(bet, bet.solve(solved)) for bet in bets(games.values()) if not bet.on_request]
    return tuple(
        Return(
            bet.game,
            bet.account,
            bet.label,
            odds.fraction,
            odds.variance if bet.exact else None,
            bet.exact,
            bet.enabled,
        )
        for bet, odds in found
    )


def problems(games: Games, max_return_percent: float, cache: Path) -> list[tuple[str, str]]:
    """Each setting that lets a bet on offer return too much, with a message to follow its key."""
    with Cache(cache) as solved:
        percents = [
            (bet, percent(bet.solve(solved)))
            for bet in bets(games.values())
            if bet.enabled and (max_return_percent < 100 or not bet.on_request)
        ]
    return [
        (setting, _complaint([bet for bet, _ in alike], figure, max_return_percent))
        for (setting, figure), alike in groupby(percents, lambda each: (each[0].setting, each[1]))
        if figure > max_return_percent
    ]


def percent(odds: Odds) -> float:
    """The return, as it is compared with the limit."""
    return round(100 * odds.fraction, _DIGITS)


def _complaint(alike: Sequence[Bet], figure: float, limit: float) -> str:
    first, last = alike[0], alike[-1]
    digits = next((n for n in range(2, _DIGITS) if round(figure, n) > limit), _DIGITS)
    return (
        f"lets {first.title} ({span(alike)}) return {'' if first.exact else 'up to '}"
        f"{figure:.{digits}f}%, over the limit of {limit:g}%. "
        f"{last.remedy}, or raise machine.max_return."
    )
