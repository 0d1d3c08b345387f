"""Real money is shown during free play, and only staff can pay it out."""

import pytest

from cabinet.ui.engine.drawn_text import words_on

FREE = {"machine.free_play": True}


def drawn(cabinet):
    return " ".join(words_on(cabinet.frame()))


@pytest.fixture
def kept(build):
    cabinet = build("hopper")
    cabinet.run("coin 100 100 25")
    cabinet.restart_with(FREE, "hopper")
    return cabinet


@pytest.mark.parametrize(
    "going", ["wait 0", "press games", "game poker; pull", "wait 61", "door open"]
)
def test_it_is_on_every_screen_that_has_a_credit_meter(kept, going):
    kept.run(going)
    assert "$2.25" in drawn(kept)


@pytest.mark.parametrize("going", ["wait 0", "press games"])
def test_no_player_can_cash_it_out(kept, going):
    kept.run(f"{going}; press cash-out")
    assert (kept.kept_credit, kept.owed, kept.sim.rig.hopper.given_coins) == (225, 0, 0)


def test_the_operator_can_pay_it_even_during_a_free_game(kept):
    kept.pull()
    kept.open_menu("Kept credit")
    kept.press("confirm")
    assert kept.page["message"] == "$2.25 is recorded as paid by hand."
    assert (kept.kept_credit, kept.meters["hand_paid"], kept.audits_clean) == (0, 225, True)


def test_the_attendant_can_pay_it_during_a_tilt(kept):
    kept.run("door open; press service; press cash-out; press paid")
    assert (kept.kept_credit, kept.meters["hand_paid"]) == (0, 225)


def test_a_coin_that_no_lock_out_could_refuse_is_shown_and_returns_with_coin_play(build):
    ungated = {"pulse_acceptor.lock_out": None}
    cabinet = build(changes=FREE | ungated)
    cabinet.insert(100, 25)
    assert "$1.25" in drawn(cabinet)
    cabinet.restart_with(ungated)
    assert (cabinet.credit, cabinet.kept_credit) == (125, 0)


def test_a_tilt_names_a_waiting_win_that_it_covers(cabinet):
    cabinet.run("coin 100; game video-poker; stack 9c 9d 9h 9s 4c; press bet-max; press hold1")
    cabinet.run("press hold2; press hold3; press hold4; pull; door open")
    assert "A win of $5.00 is waiting" in drawn(cabinet)
