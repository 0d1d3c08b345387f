import pytest

from cabinet import places
from cabinet.bundle import PROFILES
from cabinet.config import loader
from tests.journal.stores import PAY, close_period, play_days
from tests.visitor import profile_text

QUIETER = "press service; choose Machine; choose Volume; press minus; press save; press confirm"


@pytest.fixture
def play(command, tmp_path):
    def play(data, script, *options):
        (tmp_path / "script").write_text(script.replace(";", "\n"))
        assert command(data, "play", tmp_path / "script", *options)[0] == 0

    return play


def volume(config, data):
    return loader.load(places.settings(config, data).in_force).machine.volume


@pytest.mark.parametrize("kind", ["default", "shipped", "own"])
def test_the_settings_go_where_the_cabinet_reads_them(play, command, tmp_path, kind):
    data, backup = tmp_path / "data", tmp_path / "one.backup"
    (tmp_path / "own.toml").write_text(profile_text("hopper"))
    config = {"default": None, "shipped": PROFILES / "hopper.toml", "own": tmp_path / "own.toml"}[
        kind
    ]
    options = ("--config", config) if config else ()
    play(data, QUIETER, *options)
    command(data, "backup", backup)
    play(data, QUIETER, *options)
    assert volume(config, data) == 68
    assert command(data, "restore", backup)[0] == 0
    assert volume(config, data) == 69


def test_a_new_card_gets_the_copy_of_the_profile_that_the_old_one_ran(play, command, tmp_path):
    config, backup = PROFILES / "hopper.toml", tmp_path / "one.backup"
    play(tmp_path / "old", QUIETER, "--config", config)
    command(tmp_path / "old", "backup", backup)
    command(tmp_path / "new", "restore", backup, "--credit", 0)
    assert (volume(config, tmp_path / "new"), volume(None, tmp_path / "new")) == (69, 69)


def test_a_file_that_another_folder_ran_on_is_named_and_left_alone(play, command, tmp_path):
    own, backup = tmp_path / "own.toml", tmp_path / "one.backup"
    own.write_text(profile_text())
    play(tmp_path / "old", "", "--config", own)
    command(tmp_path / "old", "backup", backup)
    play(tmp_path / "old", QUIETER, "--config", own)
    printed = command(tmp_path / "new", "restore", backup, "--credit", 0)[1]
    assert (f"{own}, which was left alone" in printed, volume(own, None)) == (True, 69)


def test_the_installed_service_gets_them_whatever_file_is_named(
    play, command, tmp_path, monkeypatch
):
    config, backup = PROFILES / "hopper.toml", tmp_path / "one.backup"
    monkeypatch.setattr(places, "INSTALLED", tmp_path / "installed")
    play(tmp_path / "old", QUIETER, "--config", config)
    command(tmp_path / "old", "backup", backup)
    command(places.INSTALLED, "restore", backup, "--credit", 0, "--config", config)
    assert volume(None, places.INSTALLED) == 69


def test_it_says_what_became_of_the_pin(cabinet, command, tmp_path):
    folder, backup = cabinet.sim.folder, tmp_path / "one.backup"
    command(folder, "backup", backup)
    cabinet.leave()
    folder.pin.write_bytes(b"a hash")
    assert "keeps the PIN" in command(folder, "restore", backup)[1]
    assert folder.pin.read_bytes() == b"a hash"
    assert "no PIN now" in command(tmp_path / "new", "restore", backup, "--credit", 0)[1]


@pytest.mark.parametrize("closed", [0, 1, 3])
def test_a_period_that_has_closed_since_is_not_counted_again(
    cabinet, command, report, tmp_path, closed
):
    folder, backup = cabinet.sim.folder, tmp_path / "one.backup"
    cabinet.insert(100)
    command(folder, "backup", backup)
    for _ in range(closed):
        close_period(cabinet)
    cabinet.leave()
    command(folder, "restore", backup, "--credit", 0)
    period = report(folder, "meters")["period"]
    assert (period["number"], period["takings"]) == (1 + closed, 0 if closed else 100)
    assert [each["takings"] for each in report(folder, "periods")] == ([100] if closed else [])
    assert command(folder, "audit")[0] == 0


def test_reports_say_that_the_days_since_the_backup_are_missing(cabinet, command, tmp_path):
    folder, backup = cabinet.sim.folder, tmp_path / "one.backup"
    play_days(cabinet, (1, 2), spins=0)
    command(folder, "backup", backup)
    play_days(cabinet, (3,), spins=0)
    cabinet.leave()
    command(folder, "restore", backup, "--credit", 0)
    third = ("--from", "2026-12-03", "--to", "2026-12-03")
    assert "A backup was restored" in command(folder, "days", *third)[2]
    assert "A backup was restored" in command(folder, "meters")[2]
    assert command(folder, "days", "--to", "2026-12-01")[2] == ""


def test_the_cash_box_holds_what_it_did_before_the_restore(cabinet, command, tmp_path):
    folder, backup = cabinet.sim.folder, tmp_path / "one.backup"
    cabinet.insert(100)
    command(folder, "backup", backup)
    cabinet.insert(25)
    cabinet.leave()
    assert "next collection" not in command(folder, "restore", backup, "--credit", 0)[1]
    cabinet.power_cut()
    cabinet.open_menu("Accounting", "Collect cash")
    assert (cabinet.rows["Cash box"][0], cabinet.audits_clean) == ("$1.25", True)
    assert "to hold $1.00" in command(tmp_path / "new", "restore", backup, "--credit", 0)[1]


def test_play_in_another_currency_since_the_backup_is_a_gap(cabinet, command, tmp_path):
    folder, backup = cabinet.sim.folder, tmp_path / "one.backup"
    command(folder, "backup", backup)
    cabinet.restart_with({"machine.currency": "€"})
    cabinet.run(f"coin 100; {PAY}")
    cabinet.restart_with({})
    cabinet.leave()
    command(folder, "restore", backup, "--credit", 0)
    assert "A backup was restored" in command(folder, "meters")[2]
