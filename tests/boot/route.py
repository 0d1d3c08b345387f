"""A cabinet on a route, in order. `make test-boot` runs this after story.py, on a new card.

Each thing is done with the key, the buttons and a stick. The shell only sets up and looks.
"""

import json
import os
import time
from pathlib import Path

import pytest

from cabinet import __version__
from cabinet.update.status import OFFERED
from tests.boot import bundles
from tests.boot.guest import DATA, SERVICE, Guest, until
from tests.boot.operator import SELECT, STICK_AT, THIRD, Operator, Stick
from tests.boot.screens import LOCK_OUT, in_service, still
from tests.visitor import Visitor, configured

COIN = 17
PROGRAM = f"/opt/{SERVICE}"
INSTALLER = "/srv/checkout/systemd/install.sh"
UPDATER = "/sys/fs/cgroup/system.slice/tracs-update.service/cgroup.procs"
NO_BATTERY = "2000-01-01T00:00:00"
UPDATE_S = 1800


@pytest.fixture(scope="module")
def guest():
    guest = Guest(Path(os.environ["BOOT_WORK"]), "route")
    try:
        guest.switch_on()
        in_service(guest)
        yield guest
    finally:
        guest.pull_plug()


@pytest.fixture(scope="module")
def operator(guest, tmp_path_factory):
    simulated = Visitor(configured("hopper"), tmp_path_factory.mktemp("simulated"))
    yield Operator(guest, simulated)
    simulated.leave()


@pytest.fixture(scope="module")
def exfat(guest):
    return Stick(guest.own / "exfat.img", "exfat")


def books(guest):
    """All that must outlast a restore or an update."""
    meters = guest.report("meters")
    del meters["release"]
    return meters, [(each["time"], each["cards"]) for each in guest.report("history")]


def power_cut(guest, **how):
    guest.pull_plug()
    guest.switch_on(**how)
    until(lambda: guest.service("ActiveState") == "active", "READY", patience_s=600)


def pay_in(guest):
    wanted = guest.report("meters")["money_in"] + 100
    guest.pulse(COIN)
    until(lambda: guest.report("meters")["money_in"] == wanted, "the coin")


def select(operator, event, dump):
    """The detail of the event that it logs."""
    count = len(operator.guest.report("events"))
    operator.press(SELECT)
    until(lambda: len(operator.guest.report("events")) > count, event)
    operator.guest.keep(dump, still(operator.guest))
    name, detail = operator.last_event()
    assert (name, operator.stick_is_mounted) == (event, False), detail
    return detail


def test_a_stick_is_mounted_only_by_the_system_and_only_when_asked(guest, operator):
    pay_in(guest)
    operator.plug(Stick(guest.own / "fat.img"))
    time.sleep(5)
    assert not operator.stick_is_mounted
    as_cabinet = "runuser -u tracs -- systemctl --no-ask-password"
    guest.sh(f"{as_cabinet} restart tracs-stick")
    options = guest.sh(f"findmnt -no OPTIONS {STICK_AT}").split(",")
    guest.sh(f"{as_cabinet} stop tracs-stick")
    assert {"noexec", "nosuid", "nodev"} <= set(options)
    for other in ("stop tracs-update", "restart polkit", f"stop {SERVICE}", "daemon-reload"):
        assert "authentication required" in guest.attempt(f"{as_cabinet} {other}")[1]


def test_reports_and_a_backup_go_onto_a_fat32_stick(guest, operator, tmp_path, command):
    operator.plug(stick := Stick(guest.own / "fat.img"))
    operator.open("USB stick", "Export reports")
    reports = select(operator, "reports-exported", "exported")
    operator.move(1)
    backup = select(operator, "backup", "backed-up")
    operator.unplug()
    stick.copy_off(tmp_path)
    assert ",coin," in (tmp_path / reports / "timeline.csv").read_text()
    assert guest.report("meters")["serial"] in backup
    status, printed, _ = command("route", tmp_path, "--format", "csv")
    assert (status, guest.report("meters")["serial"] in printed) == (0, True)


def test_a_missing_locked_foreign_full_or_pulled_stick_is_named(guest, operator):
    before, stick = books(guest), Stick(guest.own / "small.img", size_mb=40)
    assert "no USB stick" in select(operator, "stick-failed", "no-stick")
    operator.plug(stick, read_only=True)
    assert "read-only" in select(operator, "stick-failed", "read-only-stick")
    operator.plug(Stick(guest.own / "linux.img", "ext4", 40))
    assert "not FAT32 or exFAT" in select(operator, "stick-failed", "foreign-stick")

    operator.plug(stick, bytes_per_s=2000)
    operator.press(SELECT, settle=False)
    until(lambda: operator.stick_is_mounted, "the job")
    pay_in(guest)  # Which does not wait for it.
    assert operator.stick_is_mounted
    operator.unplug()
    until(lambda: "pulled out" in operator.last_event()[1], "the message")
    guest.keep("pulled-stick", still(guest))

    (filler := guest.own / "filler").write_bytes(bytes(38 << 20))
    operator.plug(Stick(guest.own / "full.img", size_mb=40).put(filler))
    assert "full" in select(operator, "stick-failed", "full-stick")
    assert books(guest)[0]["money_in"] == before[0]["money_in"] + 100
    assert guest.service("NRestarts") == "0"


def test_a_new_card_is_restored_from_an_exfat_stick(guest, operator, exfat):
    operator.plug(exfat)
    select(operator, "backup", "backed-up-exfat")
    before = guest.report("meters")
    guest.pull_plug()  # "Safe to remove" must mean that it is all there.
    guest.new_card()
    guest.switch_on()
    in_service(guest)
    blank = guest.report("meters")
    assert (blank["money_in"], blank["serial"] == before["serial"]) == (0, False)

    operator.plug(exfat)
    operator.open("USB stick", "Restore")
    operator.press(SELECT)
    operator.press(SELECT)
    guest.keep("restore")
    operator.press(THIRD)
    until(lambda: "restored" in guest.attempt("cabinet events")[1], "the restore")
    until(lambda: guest.pin(LOCK_OUT) == "H", "the cabinet to start again")
    guest.keep("restored", still(guest, 6))
    operator.leave(1)
    in_service(guest)
    after = guest.report("meters")
    assert (after["money_in"], after["serial"]) == (before["money_in"], before["serial"])
    pay_in(guest)


def offer(operator, bundle):
    """As far as the page that asks, or the refusal."""
    operator.plug(Stick(operator.guest.own / "update.img").put(bundle))
    operator.open("USB stick", "Update")
    operator.press(SELECT)
    operator.press(SELECT)
    until(lambda: not operator.stick_is_mounted, "the copy")
    still(operator.guest, 6)


def status(guest):
    return json.loads(guest.sh(f"cat {PROGRAM}/update.json 2>/dev/null || echo {{}}"))


def begin_update(operator, bundle):
    guest = operator.guest
    earlier = status(guest).get("attempt")
    offer(operator, bundle)
    guest.keep("update")
    operator.press(SELECT, settle=False)
    until(lambda: status(guest).get("attempt") != earlier, "the updater")


def reach(guest, *stages):
    until(lambda: status(guest)["stage"] in stages, stages, pause_s=2, patience_s=UPDATE_S)


def reach_the_end(guest):
    reach(guest, "done", "failed")
    until(lambda: guest.attempt("systemctl is-active tracs-update")[0], "the updater to end")


def outcome(operator, dump):
    """What the cabinet logs of it, once it is back in service."""
    guest = operator.guest
    reach_the_end(guest)
    until(lambda: guest.pin(LOCK_OUT) == "H", "the gate to open")
    until(lambda: operator.last_event()[0].startswith("update"), "the outcome")
    guest.keep(dump, still(guest, 6))
    logged = operator.last_event()
    operator.leave(1)
    guest.sh(f"test ! -L {PROGRAM}/previous && cabinet audit")
    return logged


def current(guest):
    return guest.sh(f"readlink {PROGRAM}/current")


def test_a_tampered_bundle_is_refused_by_the_menu_and_by_root(guest, operator):
    before, bundle = current(guest), bundles.quick(guest.work, "touch /tmp/ran")
    bundle.write_bytes(bundle.read_bytes().replace(b"/tmp/ran", b"/tmp/RAN"))
    offer(operator, bundle)
    guest.keep("tampered")
    assert "altered" in operator.last_event()[1]
    assert status(guest) == {}
    operator.leave(3)

    # As a cabinet that someone had taken over would ask.
    guest.sh("systemctl start tracs-stick")
    guest.sh(f"runuser -u tracs -- install -D {STICK_AT}/*.update {DATA}/{OFFERED}")
    guest.sh("systemctl stop tracs-stick")
    guest.sh("runuser -u tracs -- systemctl start tracs-update")
    reach_the_end(guest)
    assert ("altered" in status(guest)["detail"], current(guest)) == (True, before)


def test_the_data_of_release_0_1_0_is_whole_after_an_update(guest, operator):
    old = "/srv/checkout/tests/journal/format1.tar.xz"
    guest.sh(f"systemctl stop {SERVICE} && cd /srv && python3 -m tarfile --extract {old} old")
    guest.sh(f"cd {DATA}; rm -r journal* witness key archive; cp -r /srv/old/stopped/. .")
    guest.sh(f"mv {DATA}/backend-sim {DATA}/backend-pi; systemctl start {SERVICE}")
    reported = json.loads(guest.sh("cat /srv/old/stopped.json"))["reports"]
    until(lambda: guest.pin(LOCK_OUT) == "H", "the gate to open")

    python = guest.sh("python3 -V").split()[1].rpartition(".")[0]
    began_s = time.monotonic()
    begin_update(operator, bundles.real(guest.work, python))
    reach(guest, "installing")
    until(lambda: guest.pin(LOCK_OUT) == "L", "the gate to shut")
    time.sleep(10)
    guest.keep("updating")
    assert outcome(operator, "updated") == ("updated", f"{__version__} to {bundles.NEXT}")
    print(f"Updated in {time.monotonic() - began_s:.0f} s")
    assert guest.sh("cabinet --version").endswith(bundles.NEXT)
    meters = guest.report("meters")
    for name in ("credit", "money_in", "wagered", "won", "games_played"):
        assert meters[name] == reported["meters"][name]
    assert len(guest.report("history")) == len(reported["history"]) > 0
    guest.sh(f"test -s {DATA}/backups/before-update.backup")
    pay_in(guest)


def test_a_release_that_ruins_the_data_and_crashes_is_rolled_back(guest, operator):
    before = current(guest), books(guest)
    begin_update(operator, bundles.quick(guest.work, bundles.CRASHES))
    name, detail = outcome(operator, "rolled-back")
    assert (name, "did not start" in detail) == ("update-failed", True)
    assert (current(guest), books(guest)) == before
    assert "ruined" in guest.sh(f"cat {DATA}/archive/failed-update-*/journal.sqlite3")


@pytest.mark.parametrize(
    ("at_start", "moment"),
    [
        (bundles.SOUND, f"read <{PROGRAM}/update.json; [[ $REPLY == *backing-up* ]]"),
        (bundles.HANGS, f"read <{DATA}/settings.toml; [[ $REPLY == ruined ]]"),
        (bundles.CRASHES, f"compgen -G {DATA}/archive/failed-update-\\*/journal.sqlite3"),
        (
            bundles.SOUND,
            f'read p <{UPDATER}; mapfile -d "" w </proc/$p/cmdline; [[ ${{w[*]}} == *finish ]]',
        ),
    ],
    ids=("backing up", "on trial", "going back", "just passed"),
)
def test_a_power_cut_in_an_update_leaves_one_release_with_all_the_data(
    guest, operator, at_start, moment
):
    guest.sh(f"rm -rf {DATA}/archive/failed-update-*")
    old, before = current(guest), books(guest)
    begin_update(operator, bundles.quick(guest.work, at_start))
    # The updater is frozen at that moment, so that it is still there when the plug is pulled.
    # The watch starts no process: at its priority, that would starve an emulated computer.
    waiting = f"until {moment}; do read -t 0.1; done <> <(:) >/dev/null 2>&1"
    watch = f"{waiting}; kill -STOP $(<{UPDATER}) || true"
    until(
        lambda: guest.attempt(f"chrt --fifo 50 timeout 60 bash -c '{watch}'")[0] == 0,
        moment,
        patience_s=UPDATE_S,
    )
    assert "T" in guest.sh(f"test -L {PROGRAM}/previous && ps -o state= $(<{UPDATER})")
    power_cut(guest)
    name, _ = outcome(operator, "after-a-cut")
    passed = "finish" in moment
    assert (name, current(guest) != old) == ("updated" if passed else "update-failed", passed)
    assert books(guest) == before
    pay_in(guest)


def test_under_a_read_only_root_the_records_the_clock_and_an_update_last(guest, operator):
    guest.sh(f"{INSTALLER} --read-only on")
    power_cut(guest, clock=NO_BATTERY)
    assert guest.sh("findmnt -no FSTYPE /") == "overlay"
    until(lambda: guest.pin(LOCK_OUT) == "H", "the gate to open")
    assert "--read-only off" in guest.attempt(INSTALLER)[1]
    begin_update(operator, bundles.quick(guest.work, bundles.SOUND))
    assert outcome(operator, "updated-read-only")[0] == "updated"
    assert guest.sh("timedatectl show --value -p NTP") == "yes"
    for call in ("set_zone('Asia/Tokyo')", "set_clock(datetime(2026, 2, 3, 4))"):
        program = f"from cabinet.operator.system import *; Systemd().{call}"
        guest.sh(f'runuser -u tracs -- {PROGRAM}/current/bin/python -c "{program}"')
    pay_in(guest)
    guest.sh("touch /etc/forgotten && sync")
    before = current(guest), books(guest)
    power_cut(guest, clock=NO_BATTERY)
    assert (current(guest), books(guest)) == before
    assert guest.sh("date '+%F %H %Z'") == "2026-02-03 04 JST"
    guest.sh("test ! -e /etc/forgotten")
    assert guest.sh("systemctl --failed --plain --no-legend") == ""


def test_the_read_only_root_goes_off_and_a_4k_television_is_driven_at_1080p(guest):
    before = books(guest)
    guest.sh(f"{INSTALLER} --read-only off")
    power_cut(guest, size=(3840, 2160), clock=NO_BATTERY)
    assert (guest.sh("findmnt -no FSTYPE /"), books(guest)) == ("ext4", before)
    assert guest.sh("date -u +%F") == "2026-02-02"
    assert "3840x2160" in guest.sh("cat /sys/class/drm/card0-*/modes")
    until(lambda: guest.screen().get_size() == (1920, 1080), "the mode")
    guest.keep("4k")


def test_a_usb_sound_card_that_comes_late_is_used(guest):
    guest.monitor("device_add", driver="usb-audio", audiodev="silence")
    status = "cat /proc/asound/card1/pcm0p/sub0/status"
    until(lambda: "RUNNING" in guest.attempt(status)[1], "the sound to move")
