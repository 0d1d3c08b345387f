"""The parallel hopper's motor, ticket dispensers, counters, and drivers that fail."""

import pytest

from cabinet.hardware.exit_sensor import ExitSensor
from cabinet.hardware.pulse_decoder import PulseDecoder

COUNTERS = {
    "switches.games": None,
    "switches.bet_one": None,
    "counters": {"money_in": {"pin": 16}, "money_out": {"pin": 11}, "count_cents": 5},
}


def start_motor(cabinet):
    cabinet.sim.cabinet.touch(cabinet.sim.clock.now_ms, "cash-out")
    cabinet.sim.run_for(20)
    assert motor_runs(cabinet)


def motor_runs(cabinet):
    return cabinet.sim.rig.header.driven(cabinet.sim.config.hopper.motor)


def test_the_motor_stops_on_the_last_coin_though_the_loop_is_frozen(build):
    cabinet = build("hopper")
    cabinet.insert(25, 25, 25)
    start_motor(cabinet)
    cabinet.sim.clock.advance(cabinet.sim.clock.now_ms + 5000)
    assert (cabinet.sim.rig.hopper.given_coins, motor_runs(cabinet)) == (3, False)
    cabinet.wait(0)
    assert (cabinet.meters["money_out"], cabinet.tilt) == (75, None)


def test_noise_on_the_exit_sensor_costs_the_player_nothing(build):
    cabinet = build("hopper")
    cabinet.run("coin 25; signal hopper 2")
    start_motor(cabinet)
    cabinet.run("signal hopper 3 20 1")
    assert (cabinet.sim.rig.hopper.given_coins, cabinet.credit, cabinet.tilt) == (1, 0, None)


def test_tickets_are_paid_though_one_rests_on_the_sensor(build):
    cabinet = build("hopper", {"hopper.kind": "tickets", "hopper.coin_cents": 10})
    cabinet.sim.rig.header.drive(cabinet.sim.config.hopper.sensor, True)
    cabinet.sim.kill()
    cabinet.sim.start()
    cabinet.run("wait 5; coin 25 25 5")
    assert cabinet.tilt is None
    cabinet.press("cash-out")
    assert (cabinet.sim.rig.hopper.given_coins, cabinet.credit, cabinet.tilt) == (5, 5, None)


def test_counters_catch_up_after_a_power_cut(build):
    cabinet = build("hopper", COUNTERS)
    cabinet.run("coin 100 100; press cash-out")
    clicks = cabinet.sim.rig.clicks
    assert clicks["money_out"] < 40
    cabinet.run("power-cut; wait 10")
    assert clicks == {"money_in": 40, "money_out": 40}


def test_a_counter_fitted_later_starts_from_that_day(build, tmp_path):
    first = build("hopper", data=tmp_path / "shared")
    first.insert(100)
    first.leave()
    cabinet = build("hopper", COUNTERS, data=tmp_path / "shared")
    cabinet.run("coin 10; wait 10")
    assert cabinet.sim.rig.clicks["money_in"] == 2


def explode(*_):
    raise ZeroDivisionError


def test_an_error_in_a_driver_is_a_tilt_and_stops_no_other(cabinet, monkeypatch):
    monkeypatch.setattr(PulseDecoder, "feed", explode)
    cabinet.sim.rig.header.play(cabinet.sim.rig.inputs["coin"], [30])
    cabinet.sim.run_for(100)
    assert cabinet.tilt == "device-error"
    assert not cabinet.sim.rig.insert(25)
    cabinet.sim.rig.header.play(cabinet.sim.rig.inputs["service"], [30])
    cabinet.sim.run_for(100)
    assert cabinet.screen == "attendant"
    monkeypatch.undo()
    cabinet.run("wait 2; coin 25")
    assert (cabinet.tilt, cabinet.credit) == (None, 25)


def test_an_error_in_a_gpio_callback_is_a_tilt_and_stops_the_motor(build, monkeypatch):
    cabinet = build("hopper")
    cabinet.insert(100)
    start_motor(cabinet)
    monkeypatch.setattr(ExitSensor, "feed", explode)
    cabinet.sim.run_for(200)
    assert (cabinet.tilt, motor_runs(cabinet)) == ("device-error", False)
    monkeypatch.undo()
    cabinet.wait(3000)
    assert (cabinet.tilt, cabinet.sim.rig.hopper.given_coins) == ("coins-uncertain", 1)


@pytest.mark.parametrize("profile", ["cabinet", "dg600f", "hopper", "cctalk"])
def test_an_open_door_stops_play_and_coins_until_it_closes(build, profile):
    cabinet = build(profile)
    cabinet.run("coin 100; door open; power-cut; coin 25; pull")
    assert (cabinet.tilt, cabinet.credit) == ("door-open", 100)
    assert cabinet.view.notice.lines[-1] == "Attendant: Close the door."
    cabinet.run("door close; pull")
    assert (cabinet.tilt, cabinet.credit) == (None, 60)
    assert {"door-open", "door-open-cleared"} <= set(cabinet.events)
