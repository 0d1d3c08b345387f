"""Cashing out through a ccTalk hopper."""

import pytest

from cabinet.hardware.cctalk import hopper
from cabinet.hardware.cctalk.frames import Command
from cabinet.simulator.twins.cctalk_line import MISHAPS, Reply


@pytest.fixture(params=["key", "serial"])
def cabinet(build, request):
    cabinet = build("cctalk", {"cctalk.hopper.dispense": request.param})
    cabinet.insert(100, 25, 25, 10)
    return cabinet


@pytest.fixture
def twin(cabinet):
    return cabinet.sim.rig.hopper


def begin_cash_out(cabinet, until_coins=0):
    sim = cabinet.sim
    sim.cabinet.touch(sim.clock.now_ms, "cash-out")
    sim.cabinet.front.lift()
    sim.tick()
    while sim.rig.hopper.given_coins < until_coins:
        sim.run_for(5)


def assert_paid_once(cabinet, coins=6):
    assert cabinet.sim.rig.hopper.given_coins == coins
    assert (cabinet.meters["money_out"], cabinet.meters["overpaid"]) == (coins * 25, 0)
    assert (cabinet.credit, cabinet.tilt) == (10, None)


def test_whole_coins_are_paid_and_the_rest_stays(cabinet, twin):
    twin.total = 0xFFFFFD
    cabinet.wait(2000)
    cabinet.press("cash-out")
    assert_paid_once(cabinet)
    assert twin.total == 3


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_dispense_is_never_repeated_blindly(cabinet, mishap):
    cabinet.sim.rig.cctalk.planned[Command.DISPENSE] = [mishap, "", mishap]
    cabinet.press("cash-out")
    assert_paid_once(cabinet)


def test_a_blind_repeat_would_overpay(cabinet, twin, monkeypatch):
    monkeypatch.setattr(hopper, "may_resend", lambda before, after: True)
    cabinet.sim.rig.cctalk.planned[Command.DISPENSE] = ["drop-reply"] * 3
    cabinet.press("cash-out")
    assert twin.given_coins > 6


def test_a_refused_dispense_is_tried_again(cabinet):
    answer, refusals = cabinet.sim.rig.hopper.answer, [b"\0"]
    cabinet.sim.rig.hopper.answer = lambda header, data: answer(
        header, refusals.pop() if refusals and header == Command.ENABLE_HOPPER else data
    )
    cabinet.press("cash-out")
    assert not refusals
    assert_paid_once(cabinet)


def test_the_wrong_mode_is_a_tilt_that_names_the_setting(cabinet, twin):
    twin.by_serial = not twin.by_serial
    cabinet.press("cash-out")
    assert (cabinet.tilt, cabinet.owed) == ("hopper-fault", 150)
    assert "cctalk.hopper.dispense" in cabinet.sim.cabinet.status.tilts[0].detail


@pytest.mark.parametrize("sign", [("encrypted", True), ("product", b"SCH2")])
def test_an_encrypted_hopper_is_refused(cabinet, twin, sign):
    setattr(twin, *sign)
    cabinet.power_cut()
    cabinet.press("service", "resume")
    assert cabinet.tilt == "hopper-fault"
    assert "encrypted" in cabinet.sim.cabinet.status.tilts[0].detail


@pytest.mark.parametrize("fault", ["hopper-empty", "hopper-jam"])
def test_a_debt_outlasts_a_fault_and_a_power_cut(cabinet, fault):
    begin_cash_out(cabinet, until_coins=2)
    cabinet.fault(fault)
    cabinet.power_cut()
    assert (cabinet.tilt, cabinet.owed) == (fault, 100)
    cabinet.press("service", "resume")
    assert (cabinet.tilt, cabinet.owed) == (fault, 100)
    cabinet.run("fault clear; press service; press resume")
    assert_paid_once(cabinet)


@pytest.mark.parametrize("fault", ["hopper-reset", "hopper-unplugged"])
def test_a_payout_goes_on_by_itself_after_the_hopper_restarts(cabinet, fault):
    begin_cash_out(cabinet, until_coins=2)
    cabinet.fault(fault)
    cabinet.fault("clear")
    assert_paid_once(cabinet)


def test_opening_the_door_stops_the_batch_and_counts_what_fell(cabinet, twin):
    begin_cash_out(cabinet, until_coins=1)
    cabinet.door(True)
    assert cabinet.meters["money_out"] == twin.given_coins * 25 < 100
    cabinet.door(False)
    assert_paid_once(cabinet)


def test_coins_that_nobody_ordered_are_an_overpay(cabinet, twin):
    cabinet.fault("hopper-runaway")
    assert (cabinet.tilt, cabinet.credit) == ("hopper-runaway", 160)
    assert cabinet.meters["overpaid"] == twin.given_coins * 25 > 0


def test_nothing_is_paid_before_the_hoppers_total_is_on_the_disk(cabinet, twin):
    answer, durable = twin.answer, []

    def overhear(header, data):
        if header == Command.DISPENSE:
            checkpoints = cabinet.sim.cabinet.recorder.durable.checkpoints
            durable.append(checkpoints["hopper"] == (twin.serial, twin.total))
        return answer(header, data)

    twin.answer = overhear
    cabinet.sim.fail("disk-slow")
    begin_cash_out(cabinet, until_coins=2)
    cabinet.fault("hopper-reset")
    assert durable == [True] * 3
    assert_paid_once(cabinet)


def test_a_hopper_that_never_finishes_goes_to_the_attendant(cabinet, twin):
    begin_cash_out(cabinet, until_coins=1)
    answer, paying = twin.answer, Reply(bytes((1, 3, 1, 0)))
    twin.fail("hopper-empty")
    twin.answer = lambda header, data: (
        paying if header == Command.HOPPER_STATUS else answer(header, data)
    )
    cabinet.wait(0)
    assert {"hopper-fault", "coins-uncertain"} <= set(cabinet.events)


def test_an_order_settled_by_the_attendant_is_never_dispensed(cabinet, twin):
    begin_cash_out(cabinet, until_coins=1)
    cabinet.fault("hopper-unplugged")
    cabinet.press("service")
    if not cabinet.meters["money_out"]:
        cabinet.press("coin-fell")
    cabinet.press("paid")
    cabinet.fault("clear")
    assert (twin.given_coins, cabinet.tilt, cabinet.credit) == (1, None, 10)
    assert [cabinet.meters[each] for each in ("money_out", "hand_paid", "overpaid")] == [25, 125, 0]


@pytest.mark.parametrize(
    "evidence", [("serial", 5), ("total", 500), ("total", 0xFFFF00)], ids=lambda each: str(each[1])
)
def test_evidence_that_disagrees_goes_to_the_attendant(cabinet, twin, evidence):
    begin_cash_out(cabinet, until_coins=1)
    setattr(twin, *evidence)
    cabinet.power_cut()
    assert (cabinet.tilt, twin.given_coins) == ("coins-uncertain", 1)
    cabinet.press("service", "coin-fell", "resume")
    assert_paid_once(cabinet)


def test_a_total_that_does_not_count_is_not_paid_against_again(cabinet, twin):
    answer = twin.answer
    twin.answer = lambda header, data: (
        Reply(bytes(3), arrived=answer(header, data).arrived)
        if header == Command.TOTAL_DISPENSED
        else answer(header, data)
    )
    cabinet.press("cash-out")
    assert (cabinet.tilt, twin.given_coins) == ("coins-uncertain", 4)


def test_damaged_memory_makes_an_interrupted_order_uncertain(cabinet, twin):
    begin_cash_out(cabinet, until_coins=1)
    cabinet.sim.power_off()
    cabinet.sim.power_on()
    twin.flags |= 1 << 14
    cabinet.wait(0)
    assert (cabinet.tilt, twin.given_coins) == ("coins-uncertain", 1)


def test_a_hopper_swapped_between_payouts_is_adopted(cabinet, twin):
    twin.serial, twin.total = 5, 7
    cabinet.power_cut()
    cabinet.press("cash-out")
    assert "hopper-changed" in cabinet.events
    assert_paid_once(cabinet)


@pytest.mark.parametrize("step_ms", [131, pytest.param(3, marks=pytest.mark.slow)])
@pytest.mark.parametrize("noise", [0, 0.1])
@pytest.mark.parametrize("stop", [("power_off", "power_on"), ("kill", "start")], ids=lambda s: s[0])
def test_a_stop_at_any_moment_of_a_payout_needs_no_attendant(cabinet, twin, stop, noise, step_ms):
    sim = cabinet.sim
    for payouts, at_ms in enumerate(range(5, 1700, step_ms), 1):
        sim.rig.cctalk.noise = noise
        begin_cash_out(cabinet)
        sim.run_for(at_ms)
        getattr(sim, stop[0])()
        sim.run_for(at_ms % 700)
        getattr(sim, stop[1])()
        cabinet.wait(0)
        sim.rig.cctalk.noise, twin.level = 0, twin.FULL_COINS
        cabinet.wait(1500)
        assert_paid_once(cabinet, 6 * payouts)
        while not sim.rig.acceptors[0].accepting:
            cabinet.wait(200)
        cabinet.insert(100, 25, 25)
    assert cabinet.audits_clean
