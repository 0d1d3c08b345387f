"""Many simulated games, shared between the computer's cores."""

import os
import signal
from collections import Counter
from collections.abc import Iterable
from multiprocessing import get_context
from random import Random

from cabinet import progress
from cabinet.odds.model import Bet
from cabinet.odds.simulation import Played, SkilledPlayer

LOT_GAMES = 240  # A whole number of Black's decks, whose later hands favour a counter.

Lot = tuple[str, int]  # Its seed, and how many games.
_player: SkilledPlayer  # A forked process inherits it, with all that it has solved.


def played(bet: Bet, games: int, seed: int | None) -> Counter[Played]:
    """Each lot has a seed of its own, so the result is the same on any number of cores.

    It forks, so call it while no other thread runs.
    """
    global _player
    _player, base = SkilledPlayer(bet), Random(seed).getrandbits(64)
    lots = ((f"{base} {at}", min(LOT_GAMES, games - at)) for at in range(0, games, LOT_GAMES))
    if games <= LOT_GAMES or os.cpu_count() == 1:
        return _summed(bet, map(_play, lots), games)
    _play(("to solve what it needs", 1))
    ignoring_ctrl_c = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    with get_context("fork").Pool(None, *ignoring_ctrl_c) as pool:
        return _summed(bet, pool.imap_unordered(_play, lots), games)


def _play(lot: Lot) -> Counter[Played]:
    seed, games = lot
    return Counter(_player.rounds(Random(seed), games))


def _summed(bet: Bet, lots: Iterable[Counter[Played]], games: int) -> Counter[Played]:
    total: Counter[Played] = Counter()
    with progress.task(bet.account_title, games) as task:
        for lot in lots:
            total.update(lot)
            task.done += lot.total()
    return total
