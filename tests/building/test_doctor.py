"""`cabinet doctor` on a healthy machine, and then with one thing wrong at a time."""

import json
import os
from io import StringIO

import pytest
from gpiozero.pins.mock import MockFactory

from cabinet import theme
from cabinet.building import doctor, frame_times, pins, storage
from cabinet.cli import main
from cabinet.hardware import pi
from cabinet.ui.engine.sdl import Mode
from tests.sound_rig import PI_4, SoundRig
from tests.visitor import configured

TIMED = frame_times.times_ms


@pytest.fixture
def examine(machine, tmp_path, monkeypatch, capsys):
    (tmp_path / "config.txt").write_text("\n".join(pins.boot_lines(configured())))
    monkeypatch.setattr(doctor, "DEV", tmp_path)
    monkeypatch.setattr(doctor, "BOOT_CONFIG", tmp_path / "config.txt")
    monkeypatch.setattr(doctor, "SERVICE_FOLDER", tmp_path / "running")
    monkeypatch.setattr(doctor, "SOUND_S", 0)
    monkeypatch.setattr(frame_times, "times_ms", lambda *_: [("slot", [16.7] * 100)])
    monkeypatch.setattr(storage, "sync_times_ms", lambda *_: [2.0])
    monkeypatch.setenv("PATH", str(tmp_path))

    def examine(throttled="0x0"):
        """The exit status, and all that was not ok."""
        (tmp_path / "vcgencmd").write_text(f"#!/bin/sh\necho throttled={throttled}")
        (tmp_path / "vcgencmd").chmod(0o755)
        status = main(["doctor", *machine.options, "--format", "json"])
        examine.rows = json.loads(capsys.readouterr().out)
        wrong = [row for row in examine.rows if row["status"] != "ok"]
        assert all(row["remedy"] for row in wrong)
        return status, {f"{row['check']} {row['status']}" for row in wrong}

    return examine


def test_a_healthy_machine_passes(examine):
    assert examine() == (0, set())


def test_the_card_is_named_and_a_silent_one_is_warned_of(examine, machine, tmp_path, monkeypatch):
    def details():
        return [row["detail"] for row in examine.rows if row["check"] == "sound"]

    monkeypatch.setattr(theme, "sounds", dict)
    (rig := SoundRig(tmp_path, monkeypatch)).fit(*PI_4)
    assert examine() == (0, {"sound warning"})
    assert details()[0] == "The coin sound has just played on: Headphone jack."
    machine.configure({"machine.sound_card": "headphones"})
    assert examine() == (0, set())
    rig.refusing = {alsa_id for alsa_id, *_ in PI_4}
    assert (examine(), details()) == ((0, {"sound warning"}), ["No sound card will open."])


@pytest.mark.parametrize(
    ("mode", "status", "named"),
    [
        (Mode(1920, 1080, 60), "ok", "1920x1080 at 60 Hz, in place of 3840x2160 at 30 Hz"),
        (Mode(3840, 2160, 30), "warning", "3840x2160 at 30 Hz"),
    ],
)
def test_the_mode_is_named(mode, status, named):
    found = doctor._mode(mode, at_boot=Mode(3840, 2160, 30))
    assert found[:2] == (status, f"The monitor is driven at {named}.")


def test_a_closed_coin_switch_and_a_risky_table_are_warned_of(examine, machine, monkeypatch):
    gate = {"pin": 27}
    switches = [{"signal": {"pin": pin}, "lock_out": gate, "cents": 25} for pin in (18, 19)]
    table = {"signal": {"pin": 17}, "coins": {"2": 5}}
    machine.configure({"pulse_acceptor": table, "coin_switch": switches})
    closed = machine.pin(19)
    monkeypatch.setattr(type(closed), "_get_state", lambda self: self is not closed)
    assert examine() == (0, {"settings warning", "gpio warning"})
    assert "Coin switch 2 (GPIO 19) is active now." in [row["detail"] for row in examine.rows]


def test_every_game_is_timed_on_the_display(examine, monkeypatch):
    monkeypatch.setattr(frame_times, "times_ms", TIMED)
    monkeypatch.setattr(frame_times, "GAME_S", 0.05)
    examine()
    timed = [row["detail"].partition(":")[0] for row in examine.rows if "late" in row["detail"]]
    assert timed == list(configured().all_games())


@pytest.mark.parametrize(
    ("flags", "found"),
    [
        ("0x50005", (1, {"power failed"})),
        ("0x50000", (1, {"power failed"})),
        ("0xe0000", (0, {"power warning"})),
        ("", (0, {"power skipped"})),
    ],
)
def test_the_firmwares_flags(examine, flags, found):
    assert examine(flags) == found


def test_slow_frames_and_a_stalling_card_are_warnings(examine, monkeypatch):
    monkeypatch.setattr(frame_times, "times_ms", lambda *_: [("slot", [16.7] * 90 + [33.3] * 10)])
    monkeypatch.setattr(storage, "sync_times_ms", lambda *_: [2, 2, 900])
    assert examine() == (0, {"display warning", "sync warning"})


def test_an_overlay_fails_unless_play_is_free(examine, machine):
    machine.mount("overlay")
    assert examine() == (1, {"storage failed"})
    machine.configure({"machine.free_play": True})
    assert examine() == (0, {"storage warning"})


def test_bad_settings_and_a_locked_journal_stop_no_other_check(examine, machine):
    machine.configure({"machine.volum": 3})
    machine.data.mkdir()
    (machine.data / "damaged").write_text("a test")
    skipped = {f"{check} skipped" for check in ("gpio", "boot", "serial")}
    assert examine() == (1, {"settings failed", "journal failed", *skipped})


def test_a_moved_output_needs_the_installer_again(examine, machine):
    machine.configure({"lamps.tower.pin": 14})
    assert examine() == (1, {"boot failed", "gpio warning"})


def test_an_acceptor_that_idles_active_is_named(examine, machine, monkeypatch):
    pin = machine.pin(17)
    monkeypatch.setattr(type(pin), "_get_state", lambda self: self is not pin)
    assert examine() == (0, {"gpio warning"})
    assert "Pulse acceptor signal (GPIO 17) is active" in str(examine.rows)


def test_a_serial_port_that_is_missing_then_unstable_then_right(examine, machine, tmp_path):
    stable = tmp_path / "serial/by-id/usb-FTDI"
    machine.configure({"serial_acceptor.port": str(stable)}, "dg600f")
    assert examine() == (1, {"serial failed"})
    ends = os.openpty()
    stable.parent.mkdir(parents=True)
    stable.symlink_to(os.ttyname(ends[1]))
    assert examine() == (0, set())
    machine.configure({"serial_acceptor.port": os.ttyname(ends[1])}, "dg600f")
    assert examine() == (0, {"serial warning"})
    for end in ends:
        os.close(end)


def test_a_device_that_is_closed_to_this_user(examine, tmp_path, monkeypatch):
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path / "gpiochip0")
    assert examine() == (1, {"permissions failed"})


def test_a_running_cabinet_is_left_alone(examine, machine, tmp_path):
    (tmp_path / "running").mkdir()
    assert examine() == (0, {f"{check} skipped" for check in ("gpio", "sound", "display")})


def test_reels_a_bell_and_a_strip_are_checked(examine, machine, tmp_path, monkeypatch):
    monkeypatch.setattr(pi, "import_module", lambda name: None)
    monkeypatch.setattr(pi, "LgpioWavePins", lambda *_: StringIO())
    monkeypatch.setattr(MockFactory, "chip", 0, raising=False)
    machine.configure(profile="reels")
    assert examine() == (1, {"boot failed", "lights failed"})
    (tmp_path / "config.txt").write_text("\n".join(pins.boot_lines(configured("reels"))))
    (tmp_path / "spidev0.0").touch()
    assert examine() == (0, set())
    bell = {"name": "bell", "output": {"pin": 26}, "win_at_least": 1, "seconds": 11}
    machine.configure({"signal_output": [bell], "stepper_reels.running_ms": 9}, "reels")
    assert examine() == (0, {"settings warning", "reels warning"})
