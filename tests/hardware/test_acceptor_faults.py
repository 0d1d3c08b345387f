"""An acceptor that keeps money and earns nothing calls the attendant."""

import pytest

from cabinet.hardware.cctalk.frames import Command

BILLS = {"bill_validator": {"signal": {"pin": 18}, "lock_out": {"pin": 19}, "pulse_cents": 100}}
SLOW_QUARTER = "signal coin 200 800 200 800 200 800 200 800 200; wait 2"


def words(cabinet):
    return " ".join(cabinet.view.notice.lines)


@pytest.mark.parametrize(
    ("line", "table"), [("coin", "pulse_acceptor"), ("bill", "bill_validator")]
)
@pytest.mark.parametrize(
    ("widths", "key"), [((195, 210, 204, 192, 200), "max_pulse_ms"), ((10,) * 5, "min_pulse_ms")]
)
def test_five_alike_are_a_tilt_that_names_the_width_and_the_setting(
    build, line, table, widths, key
):
    cabinet = build(changes=BILLS)
    for width_ms in widths:
        assert cabinet.tilt is None
        cabinet.run(f"signal {line} {width_ms}; wait 600")
    assert cabinet.tilt == "acceptor-fault"
    assert f"{widths[-1]} ms" in words(cabinet)
    assert f"{table}.{key}" in words(cabinet)
    assert not cabinet.sim.rig.insert(25)


def test_pulses_so_long_that_each_looks_like_a_jam_are_a_tilt_too(cabinet):
    cabinet.run("signal coin " + "1200 200 " * 5 + "; wait 2")
    assert (cabinet.tilt, "1200 ms" in words(cabinet)) == ("acceptor-fault", True)


def test_spikes_do_not_hide_a_slow_acceptor(cabinet):
    cabinet.run("signal coin " + "7 50 6 1.5 6 50 200 100 " * 5)
    assert cabinet.tilt == "acceptor-fault"


def test_an_acceptor_on_the_edge_of_the_limit_is_a_tilt(cabinet):
    cabinet.run("signal coin " + "148 100 152 100 " * 5)
    assert (cabinet.tilt, cabinet.credit) == ("acceptor-fault", 25)


def test_odd_pulses_among_good_coins_are_no_tilt(cabinet):
    cabinet.run("signal coin 200 100 200; coin 5;" * 10)
    assert (cabinet.tilt, cabinet.credit) == (None, 50)


def test_pulses_that_go_on_are_one_tilt_in_the_log(build):
    cabinet = build(changes={"pulse_acceptor.lock_out": None})
    cabinet.run("signal coin " + "200 100 203 100 198 100 " * 20)
    assert cabinet.events.count("acceptor-fault") == 1


def test_resume_ends_it_and_the_next_such_pulse_brings_it_back(cabinet):
    cabinet.run(f"{SLOW_QUARTER}; press service; press resume; expect tilt null; signal coin 200")
    assert cabinet.tilt == "acceptor-fault"
    cabinet.run("press service; press resume; coin 25; signal coin 200")
    assert (cabinet.tilt, cabinet.credit) == (None, 25)


def test_only_a_restart_with_new_widths_ends_it(cabinet):
    cabinet.run(f"{SLOW_QUARTER}; power-cut; wait 60")
    assert cabinet.tilt == "acceptor-fault"
    cabinet.restart_with({"pulse_acceptor.max_pulse_ms": 400})
    cabinet.run(SLOW_QUARTER)
    assert (cabinet.tilt, cabinet.credit) == (None, 25)


def test_the_coin_test_mends_it(cabinet):
    cabinet.run(f"{SLOW_QUARTER}; expect tilt acceptor-fault")
    cabinet.open_menu("Diagnostics", "Coin test")
    cabinet.wait(2000)
    assert cabinet.sim.rig.acceptors[0].accepting
    cabinet.run(f"{SLOW_QUARTER}; choose Suggested; press confirm; power-cut; {SLOW_QUARTER}")
    assert (cabinet.tilt, cabinet.credit) == (None, 25)


def test_the_coin_test_raises_no_tilt_and_never_suggests_paying_for_spikes(cabinet):
    cabinet.open_menu("Diagnostics", "Coin test")
    cabinet.run("wait 2; signal coin " + "7 100 " * 9 + "; wait 1")
    assert "Suggested" not in cabinet.rows
    cabinet.run("signal coin " + "12 100 " * 30 + "; wait 1")
    assert (cabinet.rows["Suggested"], cabinet.tilt) == (["8 to 24 ms"], None)


def test_credit_long_after_the_lock_out_has_shut_is_a_tilt(build):
    cabinet = build(changes={"limits.credit_cents": 50})
    cabinet.run("coin 100; wait 10; signal coin 30; wait 3; signal coin 30 60 30; wait 3")
    assert cabinet.tilt is None
    cabinet.run("signal coin 30")
    assert (cabinet.tilt, cabinet.credit) == ("acceptor-fault", 120)
    assert "pulse_acceptor.lock_out" in words(cabinet)


@pytest.mark.parametrize(
    ("coins", "remedy"),
    [
        (["05", "14", "01", "05", "02"], "A4"),
        (["05 05 05 05 05"], "A4"),
        (["AA 05", "AA 14", "00 AA 01", "AA 05 AA 02"], "A4"),
        (["AA 78 D2"] * 5, "1 to 100"),
        (["AA 05 AE"] * 5, "signal wire"),
        (["98 E6 66 80", "98 E6 60 86"] * 2 + ["98 E6 06 80"], "serial_acceptor.baud"),
    ],
)
def test_a_dg600f_that_is_set_wrongly_is_a_tilt(build, coins, remedy):
    cabinet = build("dg600f")
    for sent in coins:
        assert cabinet.tilt is None
        cabinet.run(f"serial {sent}; wait 1")
    assert (cabinet.tilt, cabinet.credit) == ("acceptor-fault", 0)
    assert remedy in words(cabinet)
    assert not cabinet.sim.rig.insert(25)
    cabinet.run("press service; press resume; coin 25; serial 05; wait 1")
    assert (cabinet.tilt, cabinet.credit) == (None, 25)


@pytest.mark.parametrize(
    ("position", "logged", "setting"),
    [(5, "TK002A", "tokens"), (9, "a coin with no id", "positions")],
)
def test_a_cctalk_coin_of_no_value_is_counted_and_named(build, position, logged, setting):
    cabinet = build("cctalk")
    twin = cabinet.sim.rig.acceptors[0]
    twin.taught.append(("TK002A", 60))
    cabinet.power_cut()
    for _ in range(2):
        twin._landed(position, 0)  # As if it had ignored its inhibits.
        cabinet.wait(1000)
    assert cabinet.tilt == "coins-unread"
    assert f"cctalk.acceptor.{setting}" in words(cabinet)
    assert cabinet.details("coin-unvalued") == [f"cctalk-acceptor: 1 x {logged}"] * 2


def test_a_cctalk_acceptor_that_is_silent_about_higher_positions_works(build):
    cabinet = build("cctalk")
    twin = cabinet.sim.rig.acceptors[0]
    answer = twin.answer
    twin.answer = lambda header, data: (
        None if header == Command.COIN_ID and data[0] > 6 else answer(header, data)
    )
    cabinet.run("power-cut; coin 25 100")
    assert (cabinet.tilt, cabinet.credit) == (None, 125)
