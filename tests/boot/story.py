"""The life of one installed cabinet, in order. `make test-boot` builds its card and runs this.

The unit and the `pi` backend are the real ones. Screen dumps are left beside the card.
"""

import os
import re
import shlex
import time
from pathlib import Path

import pytest

from cabinet.ui.screens import stage
from tests.boot.guest import DATA, HEADER, SERVICE, SIZE, WIRE, Guest, until
from tests.boot.screens import (
    LOCK_OUT,
    STILL_S,
    in_service,
    pixels,
    shows_alarm,
    shows_video_poker,
    still,
)

CASH_OUT, COIN, MOTOR, HOLD_LAMPS = 3, 17, 18, slice(22, 27)
REELS_ENABLE, FULL_CURRENT, ARM_LOCK, TURN = 2, 13, 16, 48
REEL_PINS = ((18, 19), (22, 23), (24, 25))  # Step and index.
SETTINGS = f"{DATA}/settings.toml"
WATCHDOG_S = 30  # As image.sh sets it.
GAMES_LAMP = 15  # Lit between hands.
CARDS = (0, 190, 800, 150)


@pytest.fixture(scope="module")
def guest():
    guest = Guest(Path(os.environ["BOOT_WORK"]), "story")
    try:
        guest.switch_on()
        yield guest
    finally:
        guest.pull_plug()


def is_holding(guest):
    pins = guest.pin(slice(None))
    return (pins[HOLD_LAMPS], pins[GAMES_LAMP]) == ("HHHHH", "L")


def is_betting(guest):
    return guest.pin(GAMES_LAMP) == "H"


def play_until(guest, reached):
    def lit():
        guest.press("ret")
        time.sleep(STILL_S + 1)
        return reached(guest)

    until(lit, reached.__name__, pause_s=0)


def deal_next_hand(guest):
    """Plays out any hand on the screen first."""
    play_until(guest, is_holding)
    return still(guest)


def shows_again(guest, picture, area=(0, 0, *SIZE)):
    guest.keep("wanted", picture)
    until(lambda: pixels(guest.screen(), area) == pixels(picture, area), "wanted.png to return")


def restart_after(guest, command):
    guest.sh(f"systemctl stop {SERVICE} && {command} && systemctl start {SERVICE}")


def restore_settings(guest):
    restart_after(guest, f"cp /srv/mine.toml {SETTINGS}")
    in_service(guest)


def holds_with(guest, words, dump):
    """The page is up and stays up, for longer than an unfed watchdog would allow."""
    process = guest.service("MainPID")
    until(lambda: shows_alarm(guest), "the page")
    give_up_s = time.monotonic() + WATCHDOG_S + 10
    while time.monotonic() < give_up_s:
        assert shows_alarm(guest)
        time.sleep(0.3)
    guest.keep(dump)
    assert words in guest.service("StatusText")
    assert guest.service("MainPID") == process
    assert guest.pin(LOCK_OUT) != "H"
    return process


def test_it_boots_into_the_game_and_nothing_else(guest):
    in_service(guest)
    guest.keep("booted")
    ready_s = int(guest.service("ActiveEnterTimestampMonotonic")) / 1e6
    print(f"Ready {ready_s:.0f} s after the kernel started")
    assert guest.service("NRestarts") == "0"
    assert guest.sh("systemctl --failed --plain --no-legend") == ""
    assert guest.attempt("pgrep -t tty1 getty")[0] == 1
    assert guest.sh("tr -d ' ' </dev/vcs1") == ""
    assert guest.sh("cat /sys/class/watchdog/watchdog0/{state,timeout}").split() == ["active", "14"]
    assert "RUNNING" in guest.sh("cat /proc/asound/card0/pcm0p/sub0/status")


def test_the_unit_is_sound_and_scores_as_the_guide_says(guest):
    assert guest.sh(f"systemd-analyze verify /etc/systemd/system/{SERVICE}.service") == ""
    report = guest.sh(f"LC_ALL=C.UTF-8 systemd-analyze security --no-pager {SERVICE}")
    guide = (Path(__file__).parents[2] / "docs/building.md").read_text()
    assert f"**{re.search(r'service: ([0-9.]+)', report)[1]}**" in guide
    left_open = re.findall(r"^✗ (\w+=)", report, re.MULTILINE)
    assert left_open
    assert [setting for setting in left_open if setting not in guide] == []


def test_coins_and_keys_play_it(guest):
    for _ in range(3):
        guest.pulse(COIN)
    first, second = deal_next_hand(guest), deal_next_hand(guest)
    guest.keep("playing", second)
    assert pixels(first, CARDS) != pixels(second, CARDS)
    meters = guest.report("meters")
    assert (meters["money_in"], meters["wagered"], meters["games_played"]) == (300, 10, 2)


def test_a_frozen_process_is_restarted_with_its_hand(guest):
    hand = still(guest)
    guest.sh(f"kill -STOP {guest.service('MainPID')}")
    until(lambda: guest.service("NRestarts") == "1", "the watchdog")
    in_service(guest)
    shows_again(guest, hand)
    assert "Watchdog timeout" in guest.sh(f"journalctl -b -u {SERVICE}")


@pytest.mark.parametrize("cut", range(1, 11))
def test_a_power_cut_in_mid_game_loses_nothing_that_was_shown(guest, cut):
    """Odd cuts follow a deal. Even ones fall on the first screen dump that shows a new coin."""
    before = guest.report("meters")
    money_in = before["money_in"]
    shown, area = deal_next_hand(guest), (0, 0, *SIZE)
    if cut % 2 == 0:
        guest.pulse(COIN)
        until(lambda: pixels(guest.screen()) != pixels(shown), "the coin", pause_s=0)
        money_in, area = money_in + 100, CARDS
    guest.pull_plug()
    guest.switch_on()
    in_service(guest)
    print(f"Ready in {int(guest.service('ActiveEnterTimestampMonotonic')) / 1e6:.0f} s")
    meters = guest.report("meters")
    assert meters["money_in"] == money_in
    assert meters["games_played"] == before["games_played"] + 1
    shows_again(guest, shown, area)


def test_reports_work_for_the_group_and_name_it_to_others(guest):
    def check():
        assert "money in" in guest.sh("runuser -u builder -- cabinet meters")
        guest.sh("runuser -u builder -- cabinet audit")
        status, said = guest.attempt("runuser -u stranger -- cabinet meters")
        assert (status, "adduser $USER tracs" in said) == (1, True)

    check()
    guest.sh(f"kill -KILL {guest.service('MainPID')}; sleep 1; systemctl stop {SERVICE}")
    guest.sh(f"test -e {DATA}/journal.sqlite3-wal")
    check()
    guest.sh(f"systemctl start {SERVICE}; systemctl stop {SERVICE}")
    guest.sh(f"test ! -e {DATA}/journal.sqlite3-wal")
    check()


def test_the_doctor_passes_it_and_times_its_frames(guest):
    guest.sh(f"systemctl stop {SERVICE}")
    findings = guest.report("doctor")
    print(*(" ".join(each.values()) for each in findings), sep="\n")
    passed = {each["check"] for each in findings if each["status"] == "ok"}
    assert passed >= {"permissions", "storage", "journal", "gpio", "boot", "sound", "display"}
    assert sum("frames a second" in each["detail"] for each in findings) == 7


def test_a_bad_configuration_is_shown_until_it_is_mended(guest):
    restart_after(guest, f"sed -i 's/^volume =/volum =/; s/pin = 18/pin = 17/' {SETTINGS}")
    process = holds_with(guest, "Did you mean volume?", "bad-configuration")
    guest.sh(f"cp /srv/mine.toml {SETTINGS}")
    in_service(guest)
    assert guest.service("MainPID") == process


def test_a_locked_store_is_shown_until_sudo_recovers_it(guest):
    credit = guest.report("meters")["credit"]
    restart_after(guest, f"truncate -s 100 {DATA}/journal.sqlite3")
    process = holds_with(guest, "cabinet recover", "locked-store")
    guest.sh("cabinet recover || cabinet recover")  # The cabinet may have been trying just then.
    assert guest.sh(f"find {DATA} ! -user tracs") == ""
    in_service(guest)
    assert (guest.service("MainPID"), guest.report("meters")["credit"]) == (process, credit)


def test_storage_that_forgets_is_good_for_free_play_only(guest):
    restart_after(guest, f"mount -t tmpfs none {DATA} && cp /srv/mine.toml {SETTINGS}")
    holds_with(guest, "is on tmpfs", "tmpfs")
    guest.sh(f"sed -i 's/^free_play = false/free_play = true/' {SETTINGS}; chmod a+r {SETTINGS}")
    until(lambda: shows_video_poker(guest), "free play")
    deal_next_hand(guest)
    assert guest.pin(LOCK_OUT) == "L"
    restart_after(guest, f"umount {DATA}")
    in_service(guest)


def test_a_full_disk_is_a_tilt_and_no_restart(guest):
    process = guest.service("MainPID")
    guest.sh(f"fallocate -l $(( $(df --output=avail -B1 {DATA} | tail -1) - 500000 )) /srv/filler")
    holds_with(guest, "In service", "disk-full")
    guest.sh("rm /srv/filler")
    in_service(guest)
    assert guest.service("MainPID") == process


def test_a_monitor_and_a_usb_acceptor_may_come_late(guest):
    monitor = "/sys/class/drm/card0-Virtual-1/status"
    serial = '[serial_acceptor]\\nport = "/dev/ttyUSB0"\\nunit_cents = 5\\n'
    money_in = guest.report("meters")["money_in"]
    restart_after(guest, f"echo off >{monitor} && printf '{serial}' >>{SETTINGS}")
    process = guest.service("MainPID")
    assert "There is no display" in guest.service("StatusText")
    guest.sh(f"echo on >{monitor}")
    until(lambda: guest.service("StatusText") == "In service", "the monitor")
    holds_with(guest, "In service", "acceptor-unplugged")
    guest.monitor("device_add", driver="usb-serial", chardev="acceptor")
    in_service(guest)
    guest.acceptor.send(bytes.fromhex("AA 05 AF"))
    until(lambda: guest.report("meters")["money_in"] == money_in + 25, "the coin")
    assert guest.service("MainPID") == process
    restore_settings(guest)


def test_a_monitor_on_its_side_takes_touches_the_right_way_up(guest, cabinet):
    cabinet.run("coin 25; game video-poker; press deal")
    frame = stage.compose(cabinet.sim.cabinet.front.scene(1e9), SIZE[::-1])
    draw = next(box for box, action in frame.targets if action == "deal")
    restart_after(guest, f"sed -i 's/^rotation = 0/rotation = 90/' {SETTINGS}")
    in_service(guest)
    guest.keep("rotated", deal_next_hand(guest))
    played = guest.report("meters")["games_played"]
    x, y = 1 - draw.cy / SIZE[0], draw.cx / SIZE[1]
    guest.sh(f"python3 /srv/checkout/tests/boot/finger.py {x} {y}")
    until(lambda: is_betting(guest), "the draw")
    deal_next_hand(guest)
    assert guest.report("meters")["games_played"] == played + 1
    restore_settings(guest)


def test_a_hopper_stops_when_the_cabinet_hangs_even_with_broken_settings(guest):
    play_until(guest, is_betting)
    guest.pulse(CASH_OUT)
    until(lambda: guest.pin(MOTOR) == "H", "the motor to run")
    guest.sh(f"echo nonsense >{SETTINGS}; kill -STOP {guest.service('MainPID')}")
    assert guest.pin(MOTOR) == "H"
    until(lambda: guest.pin(MOTOR) == "L", "the motor to stop")
    assert "H" not in guest.sh(f"cat {WIRE}")


def fit_reel(guest, number, position):
    step, index = REEL_PINS[number]
    guest.sh(f"echo {step} {index} {TURN} {position} >{HEADER}/reel")


def of_reels(guest, name):
    values = guest.sh(f"cat {HEADER}/{name}").split(",")
    return [int(values[step]) for step, _ in REEL_PINS]


def reels_rest(guest):
    until(lambda: guest.pin(ARM_LOCK) + guest.pin(FULL_CURRENT) == "HL", "the reels to rest")
    return of_reels(guest, "position")


def test_a_wave_of_steps_runs_while_pythons_lock_is_held(guest):
    guest.sh(f"systemctl stop {SERVICE}")
    before = of_reels(guest, "rises")
    python = f"/opt/{SERVICE}/current/bin/python"
    held = guest.sh(f"cd /tmp && {python} /srv/checkout/tests/boot/steps.py").split(",")
    made = [int(held[step]) - was for (step, _), was in zip(REEL_PINS, before, strict=True)]
    assert made == [40, 20, 0]


def test_the_steps_of_each_spin_bring_the_reels_to_the_journals_stops(guest):
    """The steps are slow and the window wide, since emulation cannot keep time. It has no SPI."""
    for number, position in enumerate((1, 20, 41)):
        fit_reel(guest, number, position)
    edits = (
        "s/^free_play = false/free_play = true/; s/^attract_after_s = 60/attract_after_s = 0/; "
        "s/^running_ms = 18/running_ms = 60/; s/^starting_ms.*/window_steps = 24/; /^stopping_ms/d"
    )
    settings = f"sed '{edits}' /srv/checkout/config/reels.toml >{SETTINGS}; chmod a+r {SETTINGS}"
    restart_after(guest, f"mount -t tmpfs none {DATA} && {settings}")
    standing = reels_rest(guest)
    assert standing == [0, 0, 0]
    for spin in range(1, 4):
        before = of_reels(guest, "rises")
        guest.press("spc")
        until(lambda: guest.pin(FULL_CURRENT) == "H", "the spin", pause_s=0.1)
        was, standing = standing, reels_rest(guest)
        steps = [now - then for now, then in zip(of_reels(guest, "rises"), before, strict=True)]
        games = guest.report("history")
        stops = [int(stop) for stop in games[-1]["cards"]]
        print(f"Stops {stops} in {steps} steps")
        assert len(games) == spin
        assert standing == [2 * (1 - stop) % TURN for stop in stops]
        assert [(a + n) % TURN for a, n in zip(was, steps, strict=True)] == standing
        assert TURN < steps[0] < steps[1] < steps[2] < 6 * TURN
    guest.keep("reels")
    events = [each["event"] for each in guest.report("events")]
    assert ("lights-fault" in events, "reel-stall" in events) == (True, False)


def test_a_reel_turned_by_hand_is_a_tilt_and_goes_back(guest):
    standing = of_reels(guest, "position")
    for position in (TURN - 8, 0, (standing[1] + 20) % TURN):
        fit_reel(guest, 1, position)
    until(lambda: shows_alarm(guest), "the tilt")
    until(
        lambda: (of_reels(guest, "position"), guest.pin(FULL_CURRENT)) == (standing, "L"),
        "the reels to return",
    )
    assert "reel-nudged" in [each["event"] for each in guest.report("events")]


def test_the_reels_motors_go_off_when_the_cabinet_hangs(guest):
    assert guest.pin(REELS_ENABLE) == "L"
    guest.sh(f"echo nonsense >{SETTINGS}; kill -STOP {guest.service('MainPID')}")
    until(lambda: guest.pin(REELS_ENABLE) == "H", "the motors to go off")
    restart_after(guest, f"umount {DATA}")


def test_the_sandbox_lets_the_menu_set_the_clock_and_shut_down(guest):
    def as_the_service(call):
        program = f"from cabinet.operator.system import *; Systemd().{call}"
        line = f'ExecStartPre=/opt/{SERVICE}/current/bin/python -c "{program}"'
        drop_in = f"/etc/systemd/system/{SERVICE}.service.d/menu.conf"
        guest.sh(f"printf '%s\\n' '[Service]' {shlex.quote(line)} >>{drop_in}")

    as_the_service("set_zone('Europe/Lisbon')")
    as_the_service("set_clock(datetime(2040, 7, 1, 12))")
    restart_after(guest, "systemctl daemon-reload")
    assert guest.sh("date '+%F %Z'") == "2040-07-01 WEST"
    as_the_service("power_off()")
    guest.sh(f"systemctl daemon-reload; systemctl restart --no-block {SERVICE}")
    until(lambda: not guest.is_on, "it to shut down")
