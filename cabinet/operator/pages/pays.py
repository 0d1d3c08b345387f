"""What the games add to their settings pages: the names of their pays, and their exact returns."""

from itertools import groupby
from typing import Any

import msgspec

from cabinet import places
from cabinet.front.view import Gauge, Gauges
from cabinet.games import slot, tracs
from cabinet.games.base import GameRules
from cabinet.games.registry import GAMES
from cabinet.games.video_poker.variants import VARIANTS
from cabinet.odds import guard
from cabinet.operator.menu import Menu
from cabinet.operator.settings import MAX_RETURN, Key, lookup

_CHARTS = ("games", "slot", "pays")
_ALL = (*_CHARTS, "all")


def title(path: Key) -> str:
    name = path[-1].replace("_", "-")
    if path[:-1] == ("games",):
        return GAMES[name].title
    if path[:-1] == _CHARTS:
        return "All four" if path == _ALL else name.title()
    return VARIANTS[name].title if path[0] == "games" and name in VARIANTS else ""


def account_title(account: str) -> str:
    game, _, variant = account.partition("/")
    return VARIANTS[variant].title if variant else GAMES[game].title


def labels(path: Key, count: int) -> list[str]:
    """A name for each place in a list."""
    if path[:-1] == _CHARTS:
        return [f"Rareness {rareness}" for rareness in tracs.RARENESSES]
    if path[-1] == "antes":
        return [up.title() for up in slot.UP_ACTIONS]
    if path[-1] == "pays":
        return [prize.title for prize in VARIANTS[path[-2].replace("_", "-")].prizes]
    return [f"Number {number}" for number in range(1, count + 1)]


def effective(document: dict[str, Any], path: Key) -> Any:
    """A list or, for a slot chart that is not set, the one that stands in for it."""
    if (values := lookup(document, path)) is not None:
        return values
    up = 0 if path == _ALL else slot.UP_ACTIONS.index(path[-1])
    return msgspec.convert(lookup(document, _CHARTS), slot.Charts).chart(up)


def with_consequences(document: dict[str, Any], path: Key, value: Any) -> dict[Key, Any]:
    """One chart for all four games replaces their own, and four of their own replace it."""
    own = [(*_CHARTS, up) for up in slot.UP_ACTIONS]
    if path == _ALL:
        return {path: value} | dict.fromkeys(own)
    if path in own and all(lookup(document, each) for each in own if each != path):
        return {path: value, _ALL: None}
    return {path: value}


def returns(menu: Menu, document: dict[str, Any], path: Key) -> Gauges | None:
    """The returns of the game that a page belongs to, as they would be if it were saved."""
    if len(path) < 2 or path[0] != "games":
        return None
    name, limit = path[1].replace("_", "-"), lookup(document, MAX_RETURN)
    rules = msgspec.convert(lookup(document, path[:2]), GAMES[name].rules_type)
    solved = menu.desk.ask(_solve, name, rules)
    bets = solved or menu.desk.last_known(_solve) or ()  # So that the panel does not flicker.
    variant = path[2].replace("_", "-") if len(path) > 2 else ""
    if variant in VARIANTS:
        gauges = []
        own = (bet for bet in bets if bet.account.endswith(f"/{variant}"))
        for _, group in groupby(own, lambda bet: round(bet.fraction, 12)):
            first, *rest = group
            label = f"{first.bet.split()[0]} to {rest[-1].bet}" if rest else first.bet
            gauges.append(_gauge(label, first, limit))
    elif name == "video-poker":
        best = {bet.account: bet for bet in sorted(bets, key=lambda bet: bet.fraction)}
        accounts = dict.fromkeys(bet.account for bet in bets if bet.enabled)
        gauges = [_gauge(account_title(each), best[each], limit) for each in accounts]
    else:
        gauges = [_gauge(bet.bet if bet.exact else "At most", bet, limit) for bet in bets]
    return Gauges("Return with best play", tuple(gauges), limit, stale=solved is None)


def _gauge(label: str, bet: guard.Return, limit: float) -> Gauge:
    percent = round(100 * bet.fraction, 10)
    return Gauge(label[0].upper() + label[1:], percent, percent > limit)


def _solve(name: str, rules: GameRules) -> tuple[guard.Return, ...]:
    return guard.returns({name: GAMES[name](rules)}, places.cache())
