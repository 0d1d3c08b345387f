"""Coins into a ccTalk acceptor."""

import pytest

from cabinet.hardware.cctalk import coins
from cabinet.hardware.cctalk.frames import Command

every_few_ms = pytest.mark.parametrize("step_ms", [10, pytest.param(1, marks=pytest.mark.slow)])


@pytest.fixture
def cabinet(build):
    return build("cctalk")


@pytest.fixture
def twin(cabinet):
    return cabinet.sim.rig.acceptors[0]


def crash(cabinet, meanwhile=lambda: None):
    cabinet.sim.kill()
    meanwhile()
    cabinet.sim.run_for(2000)
    cabinet.sim.start()
    cabinet.wait(0)


def test_each_coin_earns_what_the_acceptor_says_it_is(cabinet):
    cabinet.insert(5, 10, 25, 100, 7)
    assert cabinet.credit == 140


def test_foreign_coins_and_unvalued_tokens_come_back(build):
    cabinet = build("cctalk", {"cctalk.acceptor.tokens": {"tk001a": 30}})
    cabinet.sim.rig.acceptors[0].taught += [("CA050A", 50), ("TK002A", 60)]
    cabinet.power_cut()
    cabinet.insert(30, 50, 60)
    assert cabinet.credit == cabinet.sim.rig.acceptors[0].taken_cents == 30
    assert "CA050A, TK002A" in str(cabinet.log("events"))


def test_an_acceptor_for_another_country_says_so(cabinet, twin):
    twin.taught = [("EU100A", 100)]
    cabinet.power_cut()
    assert cabinet.tilt == "acceptor-fault"


def test_the_credit_limit_inhibits_but_a_falling_coin_counts(build):
    cabinet = build("cctalk", {"limits.credit_cents": 50})
    cabinet.sim.rig.insert(100)
    while not cabinet.credit:
        cabinet.sim.run_for(1)
    assert cabinet.sim.rig.insert(25)
    cabinet.wait(0)
    assert not cabinet.sim.rig.insert(25)
    assert cabinet.credit == 125


def test_the_counter_wraps_without_a_coin_too_many(cabinet, twin):
    cabinet.insert(*[5] * 260)
    assert (cabinet.credit, cabinet.tilt, twin.counter) == (1300, None, 5)


def test_a_counter_wrapped_at_256_would_credit_a_coin_twice(cabinet, monkeypatch):
    monkeypatch.setattr(coins, "events_between", lambda last, counter: (counter - last) % 256)
    cabinet.insert(*[5] * 260)
    assert cabinet.credit == 1305


@pytest.mark.parametrize("before", [(), (5,), (5, 5, 5)], ids=["blind spot", "one", "three"])
def test_coins_are_taken_again_after_a_restart(cabinet, before):
    cabinet.insert(*before)
    cabinet.fault("acceptor-reset")
    cabinet.insert(25)
    assert (cabinet.credit, cabinet.tilt) == (sum(before) + 25, None)
    assert ("acceptor-restarted" in cabinet.events) == bool(before)


def test_a_restart_is_seen_though_the_counter_has_left_zero(cabinet, twin):
    cabinet.insert(5, 5, 5)

    def restart_and_refuse_a_coin():
        twin.fail("acceptor-reset")
        cabinet.sim.run_for(500)
        twin.insert(25)

    crash(cabinet, restart_and_refuse_a_coin)
    assert (cabinet.credit, cabinet.tilt) == (15, None)
    assert "acceptor-restarted" in cabinet.events


def test_lost_events_call_the_attendant(cabinet, twin):
    for _ in range(7):
        twin.insert(10)
    cabinet.wait(0)
    assert (cabinet.credit, cabinet.tilt, twin.unsignalled_cents) == (50, "coins-unread", 20)


def test_idle_polls_write_nothing(cabinet):
    revision = cabinet.sim.cabinet.recorder.latest.revision
    cabinet.wait(30_000)
    assert cabinet.sim.cabinet.recorder.latest.revision == revision


def test_a_jam_outlasts_a_power_cut_and_ends_when_cleared(cabinet):
    cabinet.run("fault coin-jam; expect tilt coin-jam; coin 25; power-cut; expect tilt coin-jam")
    cabinet.run("fault clear; coin 10")
    assert (cabinet.credit, cabinet.tilt) == (10, None)


def test_a_failed_self_check_lasts_until_it_passes(cabinet, twin):
    twin.fault_code = 2
    cabinet.wait(11_000)
    assert cabinet.tilt == "acceptor-fault"
    twin.fault_code = 0
    cabinet.wait(2000)
    assert cabinet.tilt is None


def test_an_acceptor_without_the_optional_commands(cabinet):
    cabinet.sim.rig.cctalk.planned = {
        header: ["drop-reply"] * 100 for header in (Command.SELF_CHECK, Command.MASTER_INHIBIT)
    }
    cabinet.power_cut()
    cabinet.insert(25)
    assert (cabinet.credit, cabinet.tilt) == (25, None)


def test_unplugging_and_plugging_in_another(cabinet, twin):
    cabinet.run("coin 25; fault acceptor-unplugged; expect tilt acceptor-unplugged")
    twin.serial, twin.taught = 77, [("US050A", 50)]
    cabinet.run("fault clear; coin 50")
    assert (cabinet.credit, cabinet.tilt) == (75, None)


def test_no_error_code_earns_credit_or_floods_the_log(cabinet, twin):
    for code in [20] * 20 + list(range(256)):
        twin.report(code)
        cabinet.sim.run_for(100)
        if code == 0:
            assert (cabinet.events.count("coin-fraud"), cabinet.tilt) == (1, None)
    assert (cabinet.credit, cabinet.tilt) == (0, "coins-unread")


def test_a_coin_taken_while_the_program_is_dead_is_credited_once(cabinet, twin):
    crash(cabinet, lambda: twin.insert(25))
    crash(cabinet)
    assert (cabinet.credit, cabinet.tilt) == (25, None)


def test_after_the_pi_alone_reboots_such_a_coin_goes_to_the_attendant(cabinet, twin):
    cabinet.insert(10)
    cabinet.sim._boot_id = "another"
    crash(cabinet, lambda: twin.insert(25))
    assert (cabinet.credit, cabinet.tilt) == (10, "coins-unread")
    assert "25 cents" in str(cabinet.log("events"))


@every_few_ms
@pytest.mark.parametrize("noise", [0, 0.1])
def test_a_crash_at_any_moment_of_a_coins_arrival(cabinet, twin, noise, step_ms):
    for at_ms in range(0, 320, step_ms):
        while not twin.accepting:
            cabinet.wait(200)
        cabinet.sim.rig.cctalk.noise = noise
        twin.insert(25)
        cabinet.sim.run_for(at_ms)
        crash(cabinet)
        cabinet.sim.rig.cctalk.noise = 0
        cabinet.wait(500)
        assert cabinet.credit == twin.taken_cents
    assert twin.taken_cents == 320 // step_ms * 25


@every_few_ms
@pytest.mark.parametrize("noise", [0, 0.1])
def test_a_power_cut_at_any_moment_of_a_coins_arrival(cabinet, twin, noise, step_ms):
    sim, uncommitted = cabinet.sim, 0
    for at_ms in range(0, 320, step_ms):
        while not twin.accepting:
            cabinet.wait(200)
        sim.rig.cctalk.noise = noise
        twin.insert(25)
        sim.run_for(at_ms)
        before, committing = cabinet.credit, sim.cabinet.recorder.behind
        sim.rig.cctalk.noise = 0
        cabinet.power_cut()
        missing = twin.taken_cents - twin.unsignalled_cents - uncommitted - cabinet.credit
        assert missing in ((0, 25) if committing else (0,))
        assert cabinet.credit >= before
        uncommitted += missing
    assert cabinet.credit > 0 < twin.unsignalled_cents
