"""A coil's spikes on each kind of input, and the log of what was ignored."""

import re

import pytest

from cabinet.config.key_bindings import Keys
from cabinet.hardware.counting_log import CountingLog
from cabinet.hardware.driver import Outputs
from cabinet.hardware.encoder import Encoder
from cabinet.machine.events import CoinsIn

BILLS = {"bill_validator": {"signal": {"pin": 18}, "lock_out": {"pin": 19}, "pulse_cents": 100}}
BURSTS = ["6 1.5 " * 8, "7 1 " * 3, "12 0.5 " * 6, "20 5 " * 5]


def counted(cabinet, event, what):
    return sum(map(int, re.findall(rf"(\d+) x {what}", " ".join(cabinet.details(event)))))


@pytest.mark.parametrize("burst", BURSTS)
@pytest.mark.parametrize(("line", "cents"), [("coin", 5), ("bill", 100)])
def test_a_broken_pulse_earns_and_a_burst_does_not(build, line, cents, burst):
    cabinet = build(changes=BILLS)
    cabinet.run(f"signal {line} 22 1 20 0.5 7; wait 1" + f"; signal {line} {burst}; wait 1" * 6)
    assert (cabinet.credit, cabinet.tilt) == (cents, None)
    assert counted(cabinet, "pulse-ignored", "spike") == 6 * len(burst.split()) // 2


def test_a_long_burst_is_no_jam(cabinet):
    cabinet.run("signal coin " + "6 1.5 " * 400)
    assert "coin-jam" not in cabinet.events


def test_spikes_between_two_pulses_do_not_join_them(cabinet):
    cabinet.run("signal coin 30 " + "8 3 " * 9 + "8 30")
    assert cabinet.credit == 10


@pytest.mark.parametrize("kind", ["coins", "tickets"])
@pytest.mark.parametrize("burst", ["10 10 " * 6, "9 1 " * 4, "20 15 " * 5])
def test_a_burst_on_the_exit_sensor_is_no_coin(build, kind, burst):
    cabinet = build("hopper", {"hopper.kind": kind})
    cabinet.run("coin 25; fault hopper-empty")
    cabinet.sim.cabinet.touch(cabinet.sim.clock.now_ms, "cash-out")
    cabinet.run(f"signal hopper {burst}")
    assert (cabinet.tilt, cabinet.owed, cabinet.meters["overpaid"]) == ("hopper-empty", 25, 0)
    assert counted(cabinet, "pulse-ignored", "spike") == len(burst.split()) // 2


@pytest.mark.parametrize("kind", ["coins", "tickets"])
@pytest.mark.parametrize("pulse", ["8", "30", "49", "50", "300", "14 1 7 0.5 7", "20 10 20"])
def test_a_pulse_on_the_exit_sensor_is_one_coin(build, kind, pulse):
    cabinet = build("hopper", {"hopper.kind": kind})
    cabinet.run(f"signal hopper {pulse}; signal hopper {pulse}")
    assert cabinet.meters["overpaid"] == 50


def test_the_exit_sensors_shortest_pulse_can_be_raised(build):
    cabinet = build("hopper", {"hopper.min_pulse_ms": 15})
    cabinet.run("signal hopper 10 100 10 100 15")
    assert cabinet.meters["overpaid"] == 25


@pytest.mark.parametrize("burst", ["7 3 " * 8, "10 10 " * 8])
@pytest.mark.parametrize("line", ["deal", "cash-out", "lever", "service"])
def test_a_burst_presses_nothing(cabinet, line, burst):
    cabinet.run(f"coin 100; signal {line} {burst}")
    assert (cabinet.screen, cabinet.credit) == ("slot", 100)


def test_a_coin_that_rebounds_on_an_encoders_switch_counts_once():
    encoder = Encoder(Keys(coin=("c",)))
    for at_ms, down in ((0, True), (17, False), (67, True), (83, False), (200, True)):
        encoder.key("c", down, at_ms)
    assert list(encoder.step(1000, Outputs())) == [CoinsIn("encoder", (25,))] * 2


def test_ignored_pulses_are_logged_though_no_more_come(cabinet):
    cabinet.run("signal coin 200 100 400 100 300 100 5; wait 1; power-cut")
    assert cabinet.details("pulse-ignored") == [
        "coin: 1 x too wide (200 ms)",
        "coin: 2 x too wide (300 to 400 ms); 1 x too narrow (5 ms)",
    ]


@pytest.mark.parametrize("gap_ms", [200, 700])
def test_endless_spikes_are_all_counted_in_few_lines_and_tilt_nothing(cabinet, gap_ms):
    spikes = 600_000 // gap_ms
    cabinet.signal("coin", *[7, gap_ms - 7] * spikes)
    cabinet.wait(60_000)
    assert (counted(cabinet, "pulse-ignored", "too narrow"), cabinet.tilt) == (spikes, None)
    assert len(cabinet.details("pulse-ignored")) <= 32


def test_stray_serial_bytes_are_all_counted_and_tilt_nothing(build):
    cabinet = build("dg600f")
    cabinet.run("serial 00; wait 1; serial FF F8 80; wait 1;" * 40 + "wait 60")
    assert (counted(cabinet, "serial-noise", "stray byte"), cabinet.tilt) == (160, None)
    assert len(cabinet.details("serial-noise")) <= 23


def test_every_cctalk_fraud_code_is_counted(build):
    cabinet = build("cctalk")
    for _ in range(20):
        cabinet.sim.rig.acceptors[0].report(20)
        cabinet.sim.run_for(100)
    cabinet.wait(1000)
    assert counted(cabinet, "coin-fraud", "a coin on a string") == 20


def test_a_long_width_is_written_readably():
    log = CountingLog("pulse-ignored", "hopper")
    for width_ms in 200, 1_503_710:
        log.count(0, "too wide", width_ms=width_ms)
    assert next(log.notes(1000)).detail == "hopper: 2 x too wide (200 ms to 25 min 4 s)"
