"""Games under chosen rules, and chance with chosen cards."""

import msgspec

from cabinet.games.registry import GAMES
from cabinet.rules.chance import StackedChance
from cabinet.rules.game import ENDLESS_CREDIT
from cabinet.simulator.stacking import read_cards


def game(name, **settings):
    return GAMES[name].with_rules(msgspec.convert(settings, GAMES[name].rules_type))


def all_games(**changed):
    return {name: game(name, **changed.get(name.replace("-", "_"), {})) for name in GAMES}


def after(game, presses, cards="", seed=1):
    """The table after those presses, with those cards dealt first."""
    table, chance = game.table_type(), StackedChance(seed)
    chance.cards.extend(read_cards(cards.split()))
    for action in presses.split():
        table = game.play(table, action, ENDLESS_CREDIT, chance).table
    return table
