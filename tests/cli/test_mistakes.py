import csv
import json
from random import Random

import pytest

from cabinet.cli import logs
from cabinet.games.video_poker.game import VideoPoker
from cabinet.games.video_poker.teacher import VideoPokerTeacher, deals
from cabinet.odds.teacher import PastRound
from cabinet.operator import past_rounds
from cabinet.rules.cards import DECK
from tests.teacher import LOW_PAIR, ON, ROYAL_DRAW, blunder


@pytest.fixture
def player(build):
    """The teacher is off: mistakes come from the history alone."""
    cabinet = build(changes=ON | {"trainer.teacher": False, "machine.abandon_after_s": 30})
    cabinet.insert(100, 100)
    return cabinet


@pytest.fixture
def mistakes(command, player):
    def mistakes(*words, form="json"):
        data = "--data", player.sim.folder.path
        status, printed, said = command("mistakes", *data, "--format", form, *words)
        assert status == 0, said
        return json.loads(printed) if form == "json" else (printed, said)

    return mistakes


def test_a_mistake_has_its_deal_both_holds_the_charts_line_and_the_cost(player, mistakes, command):
    player.press("coin-size", "bet-one")
    blunder(player)
    [row] = mistakes()
    assert (row["cards"], row["hold"]) == (ROYAL_DRAW.split(), ["4s", "4c"])
    hint = json.loads(
        command("hint", ROYAL_DRAW, "--pays", "250,50,20,7,5,4,3,2,1", "--format", "json")[1]
    )
    assert (row["best"], row["best_ev"]) == (hint["hold"], pytest.approx(hint["ev"]))
    assert (row["stake"], row["free"], row["variant"]) == (20, False, "jacks-or-better")
    assert row["cost"] == pytest.approx(20 * (row["best_ev"] - row["ev"]))
    chart = deals.chart(deals.Pays("jacks-or-better", (250, 50, 20, 7, 5, 4, 3, 2, 1)))
    assert row["chart"] == chart.lines[row["line"] - 1].words
    [cells] = csv.DictReader(mistakes(form="csv")[0].splitlines())
    assert (cells["hold"], float(cells["cost"])) == ("4s 4c", row["cost"])
    assert "Qh Jh Th 4s 4c  4s 4c  Qh Jh Th  $0.03841" in mistakes(form="table")[0]


def test_several_hands_share_the_mistake_and_multiply_its_cost(player, mistakes):
    blunder(player)
    player.run(f"press hands; stack {ROYAL_DRAW} {' 2d 7c 8s' * 3}; pull")
    player.press("hold4", "hold5", "deal")
    one, three = mistakes()
    assert (three["cards"], three["hold"], three["stake"]) == (one["cards"], one["hold"], 15)
    assert three["cost"] == pytest.approx(3 * one["cost"], abs=1e-5)


def test_each_is_judged_by_the_pays_that_it_was_played_under(player, mistakes):
    blunder(player)
    player.restart_with(
        ON | {"games.video_poker.jacks_or_better.pays": [0, 0, 20, 7, 5, 4, 3, 2, 1]}
    )
    blunder(player)
    blunder(player, holds="hold1 hold2 hold3")
    assert [row["best"] for row in mistakes()] == [["Qh", "Jh", "Th"], ["4s", "4c"]]


def test_a_tied_hold_and_another_game_are_no_mistake(player, mistakes):
    for holds in ("hold1 hold2 hold3 hold4", "hold1 hold2 hold3 hold4 hold5"):
        player.run("stack 9c 9d 9h 9s Kd; pull")
        player.press(*holds.split(), "deal", "collect")
    player.run("game slot; pull; press card1; press card2; press card3")
    assert (len(player.log("history")), mistakes()) == (3, [])


def test_the_cabinets_draw_is_not_the_players_but_a_win_that_is_left_was(player, mistakes):
    player.run(f"stack {LOW_PAIR} 2d 7c 8s; pull; press hold3; wait 40")
    assert (len(player.log("history")), mistakes()) == (1, [])
    player.run(
        "stack Jc Jd 4h 8s 2c 3d 5s; pull; press hold1; press hold2; press hold3; pull; wait 40"
    )
    assert [row["hold"] for row in mistakes()] == [["Jc", "Jd", "4h"]]


def test_last_and_dates_choose_among_mistakes(player, mistakes, monkeypatch):
    monkeypatch.setattr(past_rounds, "RECENT_GAMES", 2)
    monkeypatch.setattr(logs, "TABLE_ROWS", 2)
    for holds in ("hold3", "hold4", "hold1 hold2", "hold5", "hold1 hold2", "hold1 hold2"):
        blunder(player, LOW_PAIR, holds)
    every = mistakes()
    assert [row["hold"] for row in every] == [["Kh"], ["9s"], ["3c"]]
    assert (mistakes("--last", 2), mistakes("--last", 9)) == (every[1:], every)
    assert (mistakes("--to", "2001-01-01"), mistakes("--from", "2001-01-01")) == ([], every)
    printed, said = mistakes(form="table")
    assert (len(printed.splitlines()), "The newest 2" in said) == (5, True)


def test_a_game_whose_pays_are_lost_is_left_out_with_a_note(player, mistakes, monkeypatch):
    blunder(player)
    monkeypatch.setattr(past_rounds.Reader, "settings", lambda reader, seq: "")
    printed, said = mistakes(form="csv")
    assert (len(printed.splitlines()), "not on record: 1" in said) == (1, True)


def test_a_hand_is_an_exception_just_when_the_chart_does_not_play_it_best():
    game, teacher, random = VideoPoker(), VideoPokerTeacher(), Random(1)
    pays = deals.Pays("jacks-or-better", game.rules.paytable("jacks-or-better").per_coin(1))
    chart, holds = deals.chart(pays), deals.solved(pays)
    for _ in range(200_000):
        values = holds.values(cards := tuple(random.sample(DECK, 5)))
        if values[hold := chart.play(cards)[1]] < max(values):
            break
    choices = ("bet-1", *(f"hold{at + 1}" for at in range(5) if hold >> at & 1))
    assert teacher.mistake(PastRound(game, pays.variant, 5, cards, choices))["exception"]
    usual = PastRound(game, pays.variant, 5, tuple(LOW_PAIR.split()), ("bet-1",))
    assert not teacher.mistake(usual)["exception"]
