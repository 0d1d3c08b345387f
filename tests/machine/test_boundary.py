"""Every round starts under the settings in force at its first stake."""

import pytest
from msgspec.structs import replace

from cabinet.games.video_poker.game import VideoPoker
from cabinet.rules.moves import RoundEnd, Stake
from cabinet.ui.engine.drawn_text import words_on

WAITING_WIN = "coin 100; game video-poker; stack Jc Jd 3h 4s 8c 2d 6h 9s; pull; press hold1"
WAYS_ON = ["deal", "lever", "bet-max", "hold2"]


@pytest.fixture
def winner(cabinet):
    cabinet.run(f"{WAITING_WIN}; press hold2; pull; expect win 5; expect credit 95")
    return cabinet


def change(cabinet, *rows):
    cabinet.open_menu("Games", *rows)
    assert cabinet.save() == "Saved."
    cabinet.press("resume")


@pytest.mark.parametrize("button", WAYS_ON)
def test_a_game_that_is_turned_off_only_finishes(winner, button):
    change(winner, "Video Poker", "On offer")
    winner.press(button)
    assert set(winner.actions) <= {"collect", "double", "games", "help", "cash-out", "more"}
    winner.press("collect", button)
    assert (winner.meters["games_played"], winner.credit) == (1, 100)


@pytest.mark.parametrize("button", WAYS_ON)
def test_no_real_credit_is_staked_once_free_play_is_on(winner, button):
    change(winner, "Free play")
    winner.press(button)
    assert (winner.free_play, winner.view.table.phase) == (True, "holding")
    assert (winner.meters["wagered"], winner.meters["won"], winner.kept_credit) == (5, 5, 100)


def test_a_free_win_cannot_pay_for_a_real_hand(build):
    cabinet = build(changes={"machine.free_play": True})
    cabinet.run(f"{WAITING_WIN}; press hold2; pull")
    change(cabinet, "Free play")
    assert "deal" not in cabinet.actions
    cabinet.press("deal", "collect", "deal")
    assert (cabinet.free_play, cabinet.credit, cabinet.meters["wagered"]) == (False, 0, 0)


def test_no_hand_is_dealt_in_the_old_currency(winner):
    winner.restart_with({"machine.currency": "€"})
    winner.press("deal", "bet-max", "collect")
    assert (winner.tilt, winner.meters["games_played"]) == ("currency-change", 1)


def test_the_next_hand_is_at_the_new_prices_once_they_have_been_shown(winner):
    winner.restart_with({"games.video_poker.coin_sizes": [20]})
    assert winner.view.table.coin_cents == 5
    winner.press("bet-max")
    assert (winner.view.table.coin_cents, winner.meters["wagered"], winner.credit) == (20, 5, 100)
    winner.press("bet-max")
    assert (winner.meters["wagered"], winner.credit) == (105, 0)


def test_a_change_that_leaves_the_terms_alone_does_not_hold_up_the_deal(winner):
    winner.restart_with({"machine.name": "Corner Bar"})
    winner.press("deal")
    assert (winner.view.table.phase, winner.meters["wagered"]) == ("holding", 10)


def test_no_real_credit_is_staked_from_a_screen_that_says_free_play(cabinet):
    cabinet.insert(100)
    change(cabinet, "Free play")
    cabinet.run(f"{WAITING_WIN.removeprefix('coin 100; ')}; press hold2; pull")
    change(cabinet, "Free play")
    assert cabinet.free_play
    cabinet.press("deal")
    assert (cabinet.free_play, cabinet.credit, cabinet.meters["wagered"]) == (False, 100, 0)


def test_a_free_win_is_not_left_on_show_beside_real_credit(build):
    cabinet = build(changes={"machine.free_play": True})
    cabinet.run("stack RS RS BT RC; pull; press card1; press card2")
    change(cabinet, "Free play")
    cabinet.press("card4")
    assert (cabinet.free_play, cabinet.win, cabinet.cards) == (False, 0, [])


def test_a_game_that_is_turned_off_invites_nobody_to_play_it(winner):
    change(winner, "Video Poker", "On offer")
    assert "Collect, or double up" in words_on(winner.frame())
    winner.press("collect")
    assert "This game is closed. Press Games to choose another" in words_on(winner.frame())


def test_no_game_can_open_a_round_in_the_move_that_closes_one(winner, monkeypatch):
    honest = VideoPoker.play

    def greedy(self, table, action, credit, chance):
        move = honest(self, table, action, credit, chance)
        assert isinstance(move.entries[-1], RoundEnd)
        return replace(move, entries=(*move.entries, Stake(5, "video-poker")))

    monkeypatch.setattr(VideoPoker, "play", greedy)
    with pytest.raises(AssertionError, match="A move ends there"):
        winner.press("collect")
