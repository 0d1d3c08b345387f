import csv
import io
import json
import shutil
import socket
import subprocess
from datetime import datetime
from random import Random
from urllib.request import ProxyHandler, build_opener

import pytest

from cabinet.cli import main
from cabinet.config import loader
from tests.visitor import LABELS

SPIN = "stack RS BS RS BT; bonus no; pull; press card1; press card2; press card3"


@pytest.fixture
def command(capsys):
    def command(cabinet, *words, data=None):
        status = main([*map(str, words), "--data", str(data or cabinet.sim.folder.path)])
        return status, *capsys.readouterr()

    return command


def test_reports_take_a_range_of_days(cabinet, command):
    for day, coin in ((1, 100), (2, 25), (3, 10)):
        cabinet.sim.system.set_clock(datetime(2027, 5, day, 23))
        cabinet.run(f"coin {coin}; {SPIN}")

    def report(name, *span):
        return json.loads(command(cabinet, name, "--format", "json", *span)[1])

    second = ("--from", "2027-05-02", "--to", " 2027/5/2")
    assert (report("meters", *second)["money_in"], len(report("history", *second))) == (25, 1)
    assert report("meters", "--from", "2027-05-02")["games"]["slot"]["wagered"] == 80
    assert [day["takings"] for day in report("days")] == [100, 25, 10]
    assert "Swap" in command(cabinet, "days", "--from", "2027-05-02", "--to", "2027-05-01")[2]


def test_periods_and_typed_text_export_as_csv(cabinet, command):
    cabinet.insert(100)
    cabinet.open_menu("Accounting", "Close the period")
    cabinet.press("confirm")
    cabinet.restart_with({"machine.name": '=1,"€"'})
    (period,) = csv.DictReader(io.StringIO(command(cabinet, "periods", "--format", "csv")[1]))
    assert (period["period"], period["takings"]) == ("1", "100")
    exported = command(cabinet, "events", "--format", "csv", "--bom")[1].encode()
    rows = csv.DictReader(io.StringIO(exported.decode("utf-8-sig")))
    (change,) = (row for row in rows if row["event"] == "setting")
    assert (exported[:3], change["seq"].isdigit()) == (b"\xef\xbb\xbf", True)
    assert change["detail"].startswith('machine.name: "TRACS" to "=1,\\"€\\""')


@pytest.mark.parametrize("moment", ["", "game video-poker; press deal", "press cash-out"])
def test_a_restore_revives_no_credit_hand_or_payout(cabinet, command, tmp_path, moment):
    cabinet.run(f"coin 100; {moment}")
    backup, folder = tmp_path / "one.backup", cabinet.sim.folder
    assert command(cabinet, "backup", backup)[0] == 0
    cabinet.run("press deal" if "deal" in moment else "")
    cabinet.run("press cash-out; press service; press paid")
    assert "Another cabinet" in command(cabinet, "restore", backup, "--credit", 0)[2]
    cabinet.leave()
    replaced = folder.journal.read_bytes()
    assert "--credit" in command(cabinet, "restore", backup)[2]
    assert command(cabinet, "restore", backup, "--credit", 0)[0] == 0
    assert [path.read_bytes() for path in folder.path.glob("archive/*/*.sqlite3")] == [replaced]
    cabinet.run("power-cut; game video-poker")
    assert (cabinet.credit, cabinet.owed, cabinet.cards, cabinet.meters["money_in"]) == (
        0,
        0,
        [],
        100,
    )
    assert ("restored" in cabinet.events, cabinet.audits_clean) == (True, True)


def test_a_restore_reads_the_devices_afresh(build, command, tmp_path):
    cabinet = build("cctalk")
    cabinet.insert(100)
    command(cabinet, "backup", tmp_path / "one.backup")
    cabinet.run("coin 25; press cash-out")
    cabinet.leave()
    command(cabinet, "restore", tmp_path / "one.backup", "--credit", 0, "--keep-settings")
    cabinet.sim.start()
    cabinet.wait(5000)
    assert (cabinet.credit, cabinet.meters["overpaid"], cabinet.sim.rig.hopper.given_coins) == (
        0,
        0,
        5,
    )


def test_a_backup_brings_the_settings_and_the_history_to_a_new_card(
    cabinet, build, command, tmp_path
):
    cabinet.run(f"coin 100; {SPIN}")
    cabinet.open_menu("Machine", "Volume")
    cabinet.press("minus")
    cabinet.save()
    backup = command(cabinet, "backup", tmp_path)[1].strip()
    assert command(cabinet, "restore", backup, "--credit", 35, data=tmp_path / "new")[0] == 0
    new = build(data=tmp_path / "new")
    new.open_menu("Recall", "Slot TRACS")
    assert (new.credit, new.sim.config.machine.volume) == (35, 69)
    assert new.page["figure"]["cards"] == ["RS", "BS", "RS", "BT"]


def test_a_damaged_backup_is_refused_or_harmless_and_never_half_restored(
    cabinet, command, tmp_path
):
    cabinet.run(f"coin 100; {SPIN}")
    backup, journal = tmp_path / "one.backup", cabinet.sim.folder.journal
    command(cabinet, "backup", backup)
    assert "exists already" in command(cabinet, "backup", backup)[2]
    cabinet.leave()
    sound, refused = backup.read_bytes(), 0
    spots = Random(1).sample([at for at, byte in enumerate(sound) if byte], 40)
    flipped = [sound[:at] + bytes([sound[at] ^ 0x81]) + sound[at + 1 :] for at in spots]
    for damaged in (b"", b"words", sound[:9000], *flipped):
        backup.write_bytes(damaged)
        before = journal.read_bytes()
        if command(cabinet, "restore", backup, "--credit", 0)[0]:
            refused += 1
            assert journal.read_bytes() == before
        assert command(cabinet, "audit")[0] == 0
    assert refused > 30


@pytest.fixture
def exporting(build, tmp_path):
    cabinet = build("hopper", {"metrics.folder": str(tmp_path / "collector"), "metrics.every_s": 5})
    cabinet.run(f"coin 100; {SPIN}; wait 5; fault coin-jam")
    return cabinet


SAMPLES = (
    f"cabinet_money_in_cents_total{{{LABELS}}} 100",
    f'cabinet_game_wagered_cents_total{{{LABELS},game="slot"}} 40',
    f'cabinet_tilt{{{LABELS},tilt="coin-jam"}} 1',
    f'cabinet_device_up{{{LABELS},device="coin"}} 0',
    f'cabinet_device_up{{{LABELS},device="hopper"}} 1',
)


def test_the_cabinet_and_the_command_write_the_metrics(exporting, command, tmp_path):
    command(exporting, "metrics", tmp_path / "other")
    for folder in ("collector", "other"):
        (path,) = (tmp_path / folder).iterdir()
        assert set(SAMPLES) <= set(path.read_text().splitlines())
    assert SAMPLES[0] in command(exporting, "metrics", "-")[1]


def test_metrics_that_cannot_be_written_are_logged_once_and_stop_nothing(build, tmp_path):
    (tmp_path / "file").touch()
    cabinet = build(changes={"metrics.folder": str(tmp_path / "file"), "metrics.every_s": 5})
    cabinet.run("wait 20; coin 25")
    assert (cabinet.credit, cabinet.events.count("metrics-failed")) == (25, 1)


@pytest.mark.slow
def test_the_node_exporter_serves_them_without_error(exporting, tmp_path):
    if not (exporter := shutil.which("prometheus-node-exporter")):
        pytest.skip("needs the exporter: apt install prometheus-node-exporter")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = "{}:{}".format(*spare.getsockname())
    line = (
        *(exporter, f"--web.listen-address={address}", "--collector.disable-defaults"),
        *("--collector.textfile", f"--collector.textfile.directory={tmp_path / 'collector'}"),
    )
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("Listening on" in said for said in server.stderr)
            with build_opener(ProxyHandler({})).open(f"http://{address}/metrics") as reply:
                served = reply.read().decode().splitlines()
        finally:
            server.terminate()
        assert "level=error" not in server.stderr.read()
    assert {*SAMPLES, "node_textfile_scrape_error 0"} <= set(served)


def test_a_backup_holds_the_settings_that_ran_whichever_file_is_named(build, command, tmp_path):
    cabinet = build("hopper", {"machine.volume": 12})
    status, name, said = command(cabinet, "backup", f"{tmp_path}/usb/")
    assert (status, "other settings" in said) == (0, True)
    assert command(cabinet, "restore", name.strip(), "--credit", 0, data=tmp_path / "new")[0] == 0
    assert loader.load(tmp_path / "new" / "settings.toml") == cabinet.sim.config


def test_a_restore_names_a_waiting_win_and_service_credit(cabinet, command, tmp_path):
    command(cabinet, "backup", tmp_path / "one.backup")
    cabinet.open_menu("Machine", "Service credits", "Give")
    cabinet.run("enter 1.00; press resume; game video-poker; stack As Ks Qs Js Ts")
    cabinet.press("bet-max", "hold1", "hold2", "hold3", "hold4", "hold5", "deal")
    cabinet.leave()
    said = command(cabinet, "restore", tmp_path / "one.backup")[2]
    assert "$0.75 of service credit" in said
    assert "$250.00 won and uncollected" in said


def test_a_restore_checks_its_settings_file_first_and_stays_out_of_service(
    cabinet, command, tmp_path
):
    backup = tmp_path / "one.backup"
    command(cabinet, "backup", backup)
    cabinet.open_menu("Machine", "Out of service")
    cabinet.leave()
    said = command(cabinet, "restore", backup, "--config", tmp_path / "no" / "x.toml")[2]
    assert ("cannot be written" in said, cabinet.sim.folder.damage.exists()) == (True, False)
    assert command(cabinet, "restore", backup)[0] == 0
    cabinet.power_cut()
    assert cabinet.tilt == "out-of-service"
