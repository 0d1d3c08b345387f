"""Cash-outs and tilts. Those that take `cabinet` hold for both kinds of hopper."""

import pytest


@pytest.fixture(params=["hopper", "cctalk"])
def cabinet(build, request):
    return build(request.param)


@pytest.fixture
def parallel(build):
    return build("hopper")


def tray(cabinet):
    return cabinet.sim.rig.hopper.given_coins * 25


def begin_paying(cabinet, coins_out):
    cabinet.sim.cabinet.touch(cabinet.sim.clock.now_ms, "cash-out")
    while cabinet.sim.rig.hopper.given_coins < coins_out:
        cabinet.sim.run_for(1)


def test_whole_coins_are_paid_and_the_rest_stays_as_credit(cabinet):
    cabinet.run("coin 100 100 25 10; press cash-out")
    assert (tray(cabinet), cabinet.meters["money_out"], cabinet.credit) == (225, 225, 10)
    assert "cash-out" not in cabinet.actions


def test_a_large_cash_out_goes_to_the_attendant(build):
    cabinet = build("hopper", {"limits.hand_pay_above_cents": 100})
    cabinet.run("coin 100; press cash-out; coin 100 5; press cash-out")
    assert (tray(cabinet), cabinet.screen, cabinet.owed) == (100, "hand-pay", 105)


@pytest.mark.parametrize("fault", ["hopper-empty", "hopper-jam"])
def test_a_debt_survives_a_reboot_and_is_paid_once(cabinet, fault):
    cabinet.run(f"coin 100 100; fault {fault}; press cash-out; power-cut; wait 3")
    assert (cabinet.tilt, cabinet.owed, tray(cabinet)) == (fault, 200, 0)
    assert cabinet.sim.cabinet.outputs.tower == "flashing"
    assert fault in cabinet.events
    cabinet.run("coin 25; fault clear")
    assert (cabinet.tilt, tray(cabinet), cabinet.meters["money_in"]) == (fault, 0, 200)
    cabinet.run("press service; press resume; power-cut")
    assert (cabinet.tilt, cabinet.credit, tray(cabinet)) == (None, 0, 200)


@pytest.mark.parametrize(
    ("decision", "credit", "by_hand"), [("paid", 0, 150), ("return-to-credit", 150, 0)]
)
def test_the_attendant_can_settle_what_an_empty_hopper_owes(cabinet, decision, credit, by_hand):
    cabinet.sim.rig.hopper.level = 2
    cabinet.run(f"coin 100 100; press cash-out; press service; press {decision}; fault clear")
    assert (cabinet.tilt, cabinet.credit, cabinet.meters["hand_paid"]) == (None, credit, by_hand)
    assert tray(cabinet) == cabinet.meters["money_out"] == 50


def test_a_jam_cannot_be_resumed_until_it_is_cleared(parallel):
    parallel.run("coin 100; fault hopper-jam; press cash-out; press service")
    assert "resume" not in parallel.actions


def test_a_runaway_is_metered_apart_and_takes_no_credit(cabinet):
    cabinet.run("coin 100; fault hopper-runaway; power-cut")
    assert (cabinet.tilt, cabinet.credit, cabinet.meters["money_out"]) == ("hopper-runaway", 100, 0)
    assert cabinet.meters["overpaid"] == tray(cabinet) > 0
    cabinet.run("fault clear; press service; press resume")
    assert cabinet.tilt is None


def test_opening_the_door_pauses_a_payout(cabinet):
    cabinet.insert(100, 100, 100)
    begin_paying(cabinet, 2)
    cabinet.run("door open; power-cut")
    assert (cabinet.tilt, cabinet.owed) == ("door-open", 300 - tray(cabinet))
    assert cabinet.owed > 0
    cabinet.run("door close")
    assert (cabinet.tilt, cabinet.credit, tray(cabinet)) == (None, 0, 300)


@pytest.mark.parametrize("fell", [0, 1])
def test_a_power_cut_in_mid_payout_is_left_to_the_attendant(parallel, fell):
    parallel.insert(100, 100)
    begin_paying(parallel, 2)
    parallel.sim.run_for(0 if fell else 60)
    parallel.run("power-cut; wait 30; power-cut")
    assert (parallel.tilt, tray(parallel)) == ("coins-uncertain", 50)
    assert parallel.meters["money_out"] == 50 - 25 * fell
    assert f"Up to {2 + fell} of the $0.25 coins" in " ".join(parallel.view.notice.lines)
    parallel.press("service", *["coin-fell"] * fell, "resume")
    assert (parallel.tilt, parallel.credit) == (None, 0)
    assert tray(parallel) == parallel.meters["money_out"] == 200


def test_a_runaway_does_not_pay_off_a_coin_that_is_in_doubt(parallel):
    parallel.insert(25, 25)
    begin_paying(parallel, 1)
    parallel.run("power-cut; fault hopper-runaway; fault clear")
    parallel.press("service", "coin-fell", "return-to-credit")
    meters = parallel.meters
    assert (parallel.credit, meters["money_out"], meters["overpaid"]) == (
        25,
        25,
        tray(parallel) - 25,
    )


def test_a_clean_stop_in_mid_payout_leaves_nothing_uncertain(cabinet):
    cabinet.insert(100, 100, 100)
    begin_paying(cabinet, 2)
    cabinet.leave()
    assert tray(cabinet) < 300
    cabinet.sim.start()
    cabinet.wait(0)
    assert (cabinet.tilt, cabinet.credit, tray(cabinet)) == (None, 0, 300)


def test_a_slow_disk_neither_overpays_nor_pays_ahead_of_the_journal(cabinet):
    cabinet.run("coin 100 100 25; fault disk-slow")
    cabinet.sim.cabinet.touch(cabinet.sim.clock.now_ms, "cash-out")
    cabinet.sim.run_for(499)
    assert tray(cabinet) == 0
    cabinet.wait(0)
    assert tray(cabinet) == cabinet.meters["money_out"] == 225


def test_a_debt_passes_to_the_attendant_if_the_hopper_is_taken_out(parallel):
    parallel.run("coin 100; fault hopper-empty; press cash-out")
    parallel.restart_with({})
    parallel.press("service", "resume")
    assert (parallel.tilt, parallel.owed) == (None, 100)
    parallel.press("paid")
    assert (parallel.credit, parallel.meters["hand_paid"]) == (0, 100)
