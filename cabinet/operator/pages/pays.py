"""The returns that a game's settings pages show, as they would be if the edits were saved."""

from heapq import nlargest
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import msgspec

from cabinet import places
from cabinet.config import reel_file
from cabinet.config.plain_settings import KeyPath
from cabinet.front.view import Gauge, Gauges
from cabinet.games.registry import GAMES
from cabinet.model import Document, script_name, settings_key
from cabinet.odds import guard
from cabinet.odds.model import Bet, Odds, span
from cabinet.operator import installed
from cabinet.operator.menu import Menu
from cabinet.operator.settings import MAX_RETURN, lookup
from cabinet.rules.game import AnyGame, GameRules
from cabinet.rules.reel_design import Design
from cabinet.translation import tr

_MOST_GAUGES = 5


def game_of(document: Document, path: KeyPath) -> AnyGame | None:
    """The game that a page belongs to, under those settings."""
    for game in GAMES.values():
        if path[:2] == ("games", game.settings_key):
            return game.with_rules(msgspec.convert(lookup(document, path[:2]), game.rules_type))
    return None


def returns(menu: Menu, document: Document, path: KeyPath) -> Gauges | None:
    """None unless the page belongs to a game."""
    if (game := game_of(document, path)) is None:
        return None
    limit = lookup(document, MAX_RETURN)
    solved = menu.lookups.get(_solve, game.name, game.rules, script_name("".join(path[2:3])))
    found = solved or menu.lookups.last_known(_solve) or ()  # So that the panel does not flicker.
    lines: list[tuple[str, Odds]] = []
    if own := [each for each in found if path[2:3] == (settings_key(each.bet.variant),)]:
        for _, group in groupby(own, lambda each: guard.percent(each.odds)):
            bets, odds = zip(*group, strict=True)
            lines.append((span(bets), odds[0]))
    elif game.variants:
        best = {bet.account: odds for bet, odds in sorted(found, key=lambda r: r.odds.fraction)}
        titles = {bet.account: bet.account_title for bet, _ in found if bet.enabled}
        lines = [(title, best[account]) for account, title in titles.items()]
    else:
        lines = [(_label(bet), odds) for bet, odds in found if bet.offered]
    gauges = tuple(_gauge(*line, limit) for line in lines)
    measured = any(bet.measurement for bet, _ in found)
    title = tr("Return with best known play") if measured else tr("Return with best play")
    if len(gauges) > _MOST_GAUGES:
        gauges = tuple(nlargest(_MOST_GAUGES, gauges, attrgetter("percent")))
        title = tr("The highest returns")
    return Gauges(title, gauges, limit, stale=solved is None)


def every_design(menu: Menu) -> list[Design]:
    """The reel slots that are listed, and then the installed and shipped ones that could be."""
    listed = menu.context.settings.saved.games.reels.designs
    by_name: dict[str, Design] = {}
    for design in (*listed, *(menu.lookups.get(_others, menu.context.saved_as) or ())):
        by_name.setdefault(design.name, design)
    return list(by_name.values())


def _others(settings: Path) -> list[Design]:
    return [*installed.designs(settings), *reel_file.shipped_designs()]


def _label(bet: Bet) -> str:
    if bet.measurement:
        return tr("Measured")
    return bet.label if bet.exact else tr("At most")


def _gauge(label: str, odds: Odds, limit: float) -> Gauge:
    percent = guard.percent(odds)
    return Gauge(label[0].upper() + label[1:], percent, percent > limit)


def _solve(name: str, rules: GameRules, variant: str) -> tuple[guard.Return, ...]:
    return guard.returns({name: GAMES[name].with_rules(rules)}, places.cache(), variant)
