import subprocess

import pytest

from cabinet.config.devices import Input
from cabinet.errors import Refusal
from cabinet.operator.system import Systemd
from tests.operator.leaving import confirm_and_leave


def test_inputs_are_live_and_stuck_or_unused_ones_are_flagged(cabinet):
    cabinet.open_menu("Diagnostics", "Inputs")
    cabinet.sim.switch("deal", True)
    cabinet.run("pull; wait 1")
    assert [cabinet.rows[row][1] for row in ("Arm", "Deal", "Bet one")] == [
        "Idle",
        "Active",
        "Never used",
    ]
    cabinet.wait(10_000)
    assert cabinet.rows["Deal"][1] == "Stuck"


def test_each_lamp_is_lit_alone(cabinet):
    cabinet.open_menu("Diagnostics", "Lamps and outputs")
    rig = cabinet.sim.rig
    for row, lamp in (("Hold 3", "hold3"), ("Tower", "tower")):
        cabinet.pick(row)
        assert [each for each in rig.lamps if rig.lit(each)] == [lamp]


@pytest.mark.parametrize("leaving", [False, True])
def test_a_counter_can_be_clicked_and_that_is_logged(build, leaving):
    cabinet = build(changes={"switches.games": None, "counters.money_in.pin": 16})
    cabinet.open_menu("Diagnostics", "Lamps and outputs", "Counters money in")
    confirm_and_leave(cabinet) if leaving else cabinet.press("confirm")
    cabinet.wait(1000)
    assert (cabinet.sim.rig.clicks["money_in"], cabinet.events[-1]) == (1, "counter-test")


@pytest.mark.parametrize("profile", ["cabinet", "dg600f", "cctalk"])
def test_test_coins_have_their_own_meter_even_with_the_door_open(build, profile):
    cabinet = build(profile)
    before = cabinet.meters
    cabinet.door(True)
    cabinet.open_menu("Diagnostics", "Coin test")
    cabinet.run("wait 2; coin 25")
    cabinet.sim.rig.insert(100)  # Still falling as the test is left.
    cabinet.run("press resume; door close; wait 2")
    assert (cabinet.meters, cabinet.credit, cabinet.lifetime["test_in"]) == (before, 0, 125)
    cabinet.insert(25)
    assert (cabinet.credit, cabinet.audits_clean) == (25, True)


@pytest.mark.parametrize("profile", ["cabinet", "dg600f", "cctalk"])
def test_a_players_coin_that_is_falling_as_the_test_opens_is_theirs(build, profile):
    cabinet = build(profile)
    cabinet.open_menu("Diagnostics")
    cabinet.press("down", "down")
    assert cabinet.sim.rig.insert(100)
    cabinet.run("press select; wait 3; expect page.value Open for test coins")
    assert (cabinet.credit, cabinet.lifetime["test_in"]) == (100, 0)


def test_the_coin_test_suggests_widths_that_make_a_slow_acceptor_work(cabinet):
    cabinet.open_menu("Diagnostics", "Coin test")
    cabinet.run("wait 2; signal coin 200 100 200 100 4 100 200; wait 1")
    assert cabinet.rows["Coin pulses"] == ["4, 4 refused"]
    assert cabinet.rows["Suggested"] == ["100 to 400 ms"]
    cabinet.run("choose Suggested; press confirm; power-cut; signal coin 200")
    assert cabinet.credit == 5


@pytest.mark.parametrize("profile", ["hopper", "cctalk"])
def test_test_payouts_have_their_own_meter(build, profile):
    cabinet = build(profile)
    cabinet.run("coin 100; door open")
    before = cabinet.meters
    cabinet.open_menu("Diagnostics", "Hopper test", "Pay 5 coins")
    assert (cabinet.sim.rig.hopper.given_coins, cabinet.lifetime["test_out"]) == (5, 125)
    assert (cabinet.meters, cabinet.credit, cabinet.audits_clean) == (before, 100, True)


@pytest.mark.parametrize("profile", ["hopper", "cctalk"])
@pytest.mark.parametrize("interruption", ["power-cut", "fault hopper-empty", "fault hopper-jam"])
def test_a_hopper_test_that_is_interrupted_owes_nobody_and_does_not_go_on(
    build, profile, interruption
):
    cabinet = build(profile)
    cabinet.insert(100)
    cabinet.open_menu("Diagnostics", "Hopper test")
    cabinet.sim.cabinet.touch(cabinet.sim.clock.now_ms, "row-2")
    cabinet.sim.run_for(700)
    cabinet.run(f"{interruption}; wait 10; fault clear; press service; press resume; wait 5")
    given = cabinet.sim.rig.hopper.given_coins
    assert (0 < given < 10, cabinet.tilt, cabinet.owed, cabinet.credit) == (True, None, 0, 100)
    cabinet.press("cash-out")
    assert (cabinet.sim.rig.hopper.given_coins, cabinet.meters["money_out"]) == (given + 4, 100)


def test_serial_traffic_is_shown(build):
    cabinet = build("dg600f")
    cabinet.insert(25)
    cabinet.open_menu("Diagnostics", "Serial traffic")
    assert cabinet.page["rows"][0][0].endswith("AA 05 AF")


def test_the_touch_test_answers_at_each_spot(cabinet):
    cabinet.open_menu("Diagnostics", "Touch")
    for box, action in cabinet.frame().targets:
        if action.startswith("spot"):
            cabinet.touch(box.cx / 1920, box.cy / 1080)
    assert cabinet.page["note"] == "Every spot has answered."


def test_buttons_are_learnt_from_a_used_pin_a_spare_pin_and_a_key(cabinet):
    sim, spare = cabinet.sim, Input(pin=18)
    cabinet.open_menu("Diagnostics", "Learn buttons", "Hold 1")
    cabinet.run("press hold2; wait 0.3; choose Games")
    sim.rig.header.play(spare, [80])
    cabinet.run("wait 0.5; choose Arm")
    for down in (True, False):
        sim.cabinet.encoder.key("joy 3", down, sim.clock.now_ms)
    cabinet.run("wait 0.3; choose Deal; wait 11")
    assert "Nothing was pressed" in cabinet.page["message"]
    assert "next start" in cabinet.save()
    cabinet.power_cut()
    switches, keys = sim.config.switches, sim.config.keys
    assert (switches.hold1.pin, switches.hold2.pin, switches.games, keys.lever) == (
        6,
        5,
        spare,
        ("joy 3",),
    )


def test_the_simulator_leaves_this_computer_alone(cabinet, monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    cabinet.open_menu("Machine", "Date and time", "Time zone", "Asia", "Almaty")
    cabinet.run("choose Set the clock; enter 2031-02-30 10:00")
    assert "no such time" in cabinet.page["message"]
    cabinet.enter("2031-02-28 10:00")
    assert cabinet.log("events")[-1]["time"].startswith("2031-02-28T10:00")
    assert cabinet.rows["Time zone"] == ["Asia/Almaty"]
    cabinet.open_menu("Machine", "Shut down")
    cabinet.press("confirm")
    assert "leaves this computer running" in cabinet.page["message"]


def test_a_shutdown_that_the_disk_held_up_does_not_follow_once_the_menu_is_left(cabinet):
    asked = []
    cabinet.sim.system.power_off = lambda: asked.append("off")
    cabinet.open_menu("Machine", "Shut down")
    confirm_and_leave(cabinet)
    assert (cabinet.events[-1], asked) == ("shutdown-asked", [])


def test_a_real_cabinet_asks_systemd_and_says_when_it_is_refused(monkeypatch):
    asked = []

    def refuse(command, **_):
        asked.append(" ".join(command))
        raise subprocess.CalledProcessError(1, command, stderr=b"Access denied.\n")

    monkeypatch.setattr(subprocess, "run", refuse)
    system = Systemd()
    for ask in (system.power_off, lambda: system.set_zone("UTC"), lambda: system.set_clock(None)):
        with pytest.raises(Refusal, match=r"Access denied\. Run the installer"):
            ask()
    assert [command.replace(" --no-ask-password", "") for command in asked] == [
        "systemctl poweroff",
        "timedatectl set-timezone UTC",
        "timedatectl set-ntp true",
    ]


def test_learning_cannot_leave_a_hold_with_no_switch(build):
    cabinet = build(changes={"switches.games": None})
    cabinet.open_menu("Diagnostics", "Learn buttons", "Games")
    cabinet.run("press hold5; wait 0.3")
    assert "Hold 5, which would be left with no switch" in cabinet.page["message"]
    assert "save" not in cabinet.actions


def test_with_no_gate_a_coin_after_the_test_is_the_players(build):
    cabinet = build(changes={"pulse_acceptor.lock_out": None})
    cabinet.open_menu("Diagnostics", "Coin test")
    cabinet.run("wait 3; coin 10; press resume; coin 25 25 100")
    assert (cabinet.credit, cabinet.lifetime["test_in"]) == (150, 10)


def test_a_players_coin_that_is_read_late_does_not_become_a_test_coin(build):
    cabinet = build("cctalk")
    cabinet.sim.rig.insert(25)
    cabinet.sim.rig.cctalk.socket.plug(False)  # The adapter alone: the acceptor keeps its power.
    cabinet.run("wait 5; expect credit 0")
    cabinet.open_menu("Diagnostics", "Coin test")
    cabinet.wait(10_000)
    cabinet.sim.rig.cctalk.socket.plug(True)
    cabinet.run("wait 10; coin 10")
    assert (cabinet.credit, cabinet.lifetime["test_in"]) == (25, 10)
