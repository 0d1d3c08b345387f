"""A ccTalk hopper whose flags say that a counter is corrupt."""

import pytest

from cabinet.hardware.cctalk.frames import Command
from cabinet.simulator.disk import SimDisk
from cabinet.simulator.twins.cctalk_line import NAK, Reply
from tests.hardware.test_cctalk_hopper import assert_paid_once, begin_cash_out

SINGLE_COIN, A, B, C, D, WRITE_FAILED = (1 << bit for bit in range(9, 15))


@pytest.fixture
def cabinet(build):
    cabinet = build("cctalk")
    cabinet.sim.rig.hopper.product = b"SCH2-NOENCRYPT"
    cabinet.run("power-cut; coin 100 25 25 10")
    return cabinet


@pytest.fixture
def twin(cabinet):
    return cabinet.sim.rig.hopper


def raise_for_good(twin, flag):
    answer = twin.answer

    def flagged(header, data):
        reply = answer(header, data)
        if reply and header == Command.TEST_HOPPER:
            return Reply((int.from_bytes(reply.data, "little") | flag).to_bytes(3, "little"))
        return reply

    twin.answer = flagged


@pytest.mark.parametrize("error", [5, 1, 0, -1])
@pytest.mark.parametrize("flag", [A, WRITE_FAILED], ids=["A", "write failed"])
@pytest.mark.parametrize("power_cut", [True, False], ids=["power cut", "hopper alone"])
def test_a_corrupt_total_books_no_coin(cabinet, twin, power_cut, flag, error):
    begin_cash_out(cabinet, until_coins=1)
    if power_cut:
        cabinet.sim.power_off()
        cabinet.sim.power_on()
    else:
        twin.fail("hopper-reset")
    twin.total, twin.flags = twin.total + error, twin.flags | flag
    cabinet.wait(3000)
    assert (cabinet.tilt, cabinet.owed, twin.given_coins) == ("coins-uncertain", 150, 1)
    cabinet.press("service", "coin-fell", "resume")
    assert_paid_once(cabinet)


def test_the_fault_that_scripts_name(cabinet):
    cabinet.run("fault hopper-memory; press cash-out; expect tilt coins-uncertain")
    assert cabinet.details("hopper-memory") == ["its total is corrupt (checksum A)"]
    cabinet.press("service", "coin-fell", "resume")
    assert_paid_once(cabinet)


@pytest.mark.parametrize("error", [5, 0])
def test_a_total_corrupted_between_payouts_is_no_overpay_and_needs_no_attendant(
    cabinet, twin, error
):
    twin.total, twin.flags = twin.total + error, A
    cabinet.run("wait 3; press cash-out")
    assert_paid_once(cabinet)
    assert "hopper-memory" in cabinet.events


def test_the_flag_is_not_cleared_until_the_disk_knows(cabinet, twin, monkeypatch):
    monkeypatch.setattr(SimDisk, "commit_ms", 4000)
    twin.total, twin.flags = twin.total + 5, A
    cabinet.sim.run_for(3000)
    assert twin.flags == A
    cabinet.sim.kill()
    monkeypatch.undo()
    cabinet.sim.start()
    cabinet.run("wait 3; press cash-out")
    assert_paid_once(cabinet)


def test_a_flag_that_no_reset_clears_leaves_the_debt_to_the_attendant(cabinet, twin):
    raise_for_good(twin, A)
    cabinet.press("cash-out")
    assert (cabinet.tilt, cabinet.owed, twin.given_coins) == ("hopper-fault", 150, 0)
    assert "checksum A" in cabinet.sim.cabinet.status.tilts[0].detail
    cabinet.press("service", "paid")
    assert cabinet.meters["hand_paid"] == 150


@pytest.mark.parametrize(("flag", "name"), [(B, "B"), (C, "C"), (D, "D")])
def test_the_other_checksums_are_named_and_are_no_jam_or_failed_coil(cabinet, twin, flag, name):
    raise_for_good(twin, flag)
    cabinet.run("fault hopper-empty; press cash-out; expect tilt hopper-empty")
    (logged,) = cabinet.details("hopper-memory")
    assert f"checksum {name}" in logged
    cabinet.run("fault clear; press service; press resume")
    assert_paid_once(cabinet)


@pytest.mark.parametrize(
    ("flag", "detail"), [(B, "sensors disagree"), (C, "reversing"), (D, "coil has failed")]
)
def test_on_another_model_those_bits_are_mechanical(build, flag, detail):
    cabinet = build("cctalk")
    raise_for_good(cabinet.sim.rig.hopper, flag)
    cabinet.run("coin 25; fault hopper-empty; press cash-out")
    assert detail in cabinet.sim.cabinet.status.tilts[0].detail


def test_a_hopper_in_single_coin_mode_is_paid_from_a_coin_at_a_time(cabinet, twin):
    raise_for_good(twin, SINGLE_COIN)
    answer = twin.answer
    twin.answer = lambda header, data: (
        NAK if header == Command.DISPENSE and data[-1] != 1 else answer(header, data)
    )
    cabinet.press("cash-out")
    assert_paid_once(cabinet)
