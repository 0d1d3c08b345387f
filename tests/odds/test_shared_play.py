import os
from random import Random

import pytest

from cabinet.games.black.scoring import HANDS
from cabinet.games.registry import GAMES
from cabinet.odds import shared_play
from cabinet.rules.chance import Chance
from cabinet.rules.game import ENDLESS_CREDIT
from cabinet.rules.offers import DEAL


@pytest.mark.parametrize("name", ["black", "slot"])
def test_a_seed_gives_one_result_on_any_number_of_cores(name, monkeypatch):
    *_, bet = GAMES[name].analyser().bets()
    monkeypatch.setattr(shared_play, "LOT_GAMES", 3 * HANDS)
    results = []
    for cores, seed in (1, 1), (3, 1), (3, 2):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        results.append(shared_play.played(bet, 100, seed))
    assert results[0] == results[1] != results[2]
    assert results[0].total() == 100


def test_a_lot_ends_as_a_deck_of_black_does():
    assert shared_play.LOT_GAMES % HANDS == 0


@pytest.mark.parametrize("name", ["video-poker", "straight", "wild", "booty"])
def test_the_simulated_player_does_what_the_trainer_advises_from_the_view(name):
    game, chance = GAMES[name], Chance(Random(4))
    adviser, table, advised = game.adviser(), game.table_type(), 0
    for _ in range(40):
        move = game.play(table, DEAL, ENDLESS_CREDIT, chance)
        while not move.end:
            presses = adviser.presses(move.table, ENDLESS_CREDIT, chance.source, thrifty=False)
            if advice := adviser.advise(adviser.view(move.table)):
                assert presses == advice.best.actions
                advised += 1
            for action in presses:
                move = game.play(move.table, action, ENDLESS_CREDIT, chance)
        table = move.table
    assert advised >= 40
