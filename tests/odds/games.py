"""Games under chosen rules, and chance with chosen cards."""

import msgspec

from cabinet.app.stacked import StackedChance
from cabinet.games.registry import GAMES
from cabinet.odds.model import CREDIT


def game(name, **settings):
    return GAMES[name](msgspec.convert(settings, GAMES[name].rules_type))


def all_games(**changed):
    return {name: game(name, **changed.get(name.replace("-", "_"), {})) for name in GAMES}


def after(game, presses, cards="", seed=1):
    """The table after those presses, with those cards dealt first."""
    table, chance = game.table_type(), StackedChance(seed)
    chance.stack(cards.split())
    for action in presses.split():
        table = game.play(table, action, CREDIT, chance).table
    return table
