"""How far a bet's metered return may stray from theory, narrowing as games are played."""

from math import ceil, floor, sqrt
from statistics import NormalDist

from cabinet.odds.model import Odds
from cabinet.translation import tr

CONFIDENCE = 0.9
POWERS = range(3, 8)  # From a thousand games to ten million.

_WIDTH, _HEIGHT = 330, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 316, 7, 132
_GRID_STEPS = [step * 10.0**power for power in range(-2, 8) for step in (1, 2, 5)]
_POINTS_A_POWER = 12


def volatility(odds: Odds) -> float:
    """The volatility index: over n games, the return is likely within this over the root of n."""
    return NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * sqrt(odds.variance)


def likely_range(odds: Odds, games: float) -> tuple[float, float]:
    reach = volatility(odds) / sqrt(games)
    return max(0, odds.fraction - reach), odds.fraction + reach


def games_label(power: int) -> str:
    return f"{10 ** (power % 3)}{' kM'[power // 3]}"


def funnel(odds: Odds) -> str:
    least, most = likely_range(odds, 10 ** POWERS[0])
    step = next(each for each in _GRID_STEPS if (most - least) / each <= 4.5)
    lines = range(floor(least / step), max(ceil(most / step), floor(least / step) + 1) + 1)

    def x(power: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * (power - POWERS[0]) / (len(POWERS) - 1), 1)

    def y(fraction: float) -> float:
        height = (_BOTTOM - _TOP) * (fraction / step - lines[0]) / (len(lines) - 1)
        return round(_BOTTOM - height, 1)

    def across(style: str, fraction: float) -> str:
        return f'<path class="{style}" d="M{_LEFT} {y(fraction)}H{_RIGHT}"/>'

    points = range(POWERS[0] * _POINTS_A_POWER, POWERS[-1] * _POINTS_A_POWER + 1)
    powers = [point / _POINTS_A_POWER for point in points]
    lower, upper = (
        [f"{x(power)},{y(likely_range(odds, 10**power)[side])}" for power in powers]
        for side in (0, 1)
    )
    parts = [
        *(across("grid", line * step) for line in lines),
        *(f'<path class="grid" d="M{x(power)} {_TOP}V{_BOTTOM}"/>' for power in POWERS),
        f'<polygon class="band" points="{" ".join(lower + upper[::-1])}"/>',
        across("even", 1) if lines[0] * step <= 1 <= lines[-1] * step else "",
        across("theory", odds.fraction),
        *(_text(_LEFT - 5, y(line * step) + 3, "end", f"{line * step:,.0%}") for line in lines),
        *(_text(x(power), _BOTTOM + 13, "middle", games_label(power)) for power in POWERS),
    ]
    title = f"<title>{tr('Likely range of the return, by games played')}</title>"
    return f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img">{title}{"".join(parts)}</svg>'


def _text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x}" y="{y:.1f}" text-anchor="{anchor}">{words}</text>'
