"""Many simulated games, shared between the computer's cores."""

from collections import Counter
from random import Random

from cabinet import helper_processes, progress
from cabinet.odds.model import Bet
from cabinet.odds.simulation import Played, SkilledPlayer

LOT_GAMES = 240  # A whole number of Black's decks, whose later hands favour a counter.


def played(bet: Bet, games: int, seed: int | None) -> Counter[Played]:
    """Each lot has a seed of its own, so the result is the same on any number of cores."""
    player, base = SkilledPlayer(bet), Random(seed).getrandbits(64)

    def play(first: int) -> Counter[Played]:
        return Counter(player.rounds(Random(f"{base} {first}"), min(LOT_GAMES, games - first)))

    next(player.rounds(Random(), 1))  # So that no helper need solve the game again.
    lots, total = range(0, games, LOT_GAMES), Counter[Played]()
    answers = helper_processes.answers(play, lots, helper_processes.forked, len(lots) // 2)
    for lot in progress.counted(bet.account_title, answers, len(lots)):
        total.update(lot)
    return total
