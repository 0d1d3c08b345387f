"""How long Poker TRACS's agents keep the frame thread, over seeded matches of random play."""

import time
from collections.abc import Iterator
from random import Random

from benchmarks.harness import Figure, percentile
from cabinet.games.poker.game import PLAYER, Poker, agent_move
from cabinet.rules.chance import Chance
from cabinet.rules.contest import ContestRules

_PRESSES = 10_000
_FRAME = ("a frame", 1000 / 60)


def measure() -> Iterator[Figure]:
    game, chance = Poker(ContestRules()), Chance(Random(1))
    table, credit = game.table_type(), game.stake_range()[1]
    presses, decisions = [], []
    for _ in range(_PRESSES):
        offers = (each for each in game.offers(table, credit) if each.enabled and each.money)
        action = chance.source.choice([each.action for each in offers])
        started = time.thread_time()
        table = game.play(table, action, credit, chance).table
        game.view(table)
        presses.append(1000 * (time.thread_time() - started))
        hands = table.moments()
        for hand in hands[:-1] if hands[-1].over else ():
            if hand.waiting[0] != PLAYER:
                started = time.thread_time()
                agent_move(hand, chance)
                decisions.append(1000 * (time.thread_time() - started))
    yield Figure("One agent's decision, CPU p99", percentile(decisions, 0.99), "ms", 5, _FRAME)
    what = "A press with all the agents' replies and its view, CPU p99"
    yield Figure(what, percentile(presses, 0.99), "ms", 1, _FRAME)
