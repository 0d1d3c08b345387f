"""A report is right, or it says that it cannot be."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from datetime import datetime

import pytest

from cabinet.errors import Refusal
from cabinet.journal import store
from cabinet.journal.folder import Folder
from tests.journal import stores
from tests.journal.stores import LOGS, PAGE, SPIN, alter, play_days

WIN = "stack RS RS BT RC; bonus no; pull; press card1; press card2; press card4"
SECOND = ("--from", "2026-12-02", "--to", "2026-12-02")
MIDDLE = "(SELECT seq FROM records WHERE kind = '{}' ORDER BY seq LIMIT 1 OFFSET 1)"


@pytest.fixture
def played(build):
    cabinet = build("dg600f", {"machine.speed": 300})
    play_days(cabinet, (1, 2, 3), spins=1)
    cabinet.leave()
    return cabinet


def refused(outcome):
    status, _, said = outcome
    return status == 1 and "cabinet recover" in said


def test_an_altered_win_is_not_printed(cabinet, command):
    cabinet.run(f"coin 100; {WIN}")
    alter(cabinet.sim.folder, "UPDATE records SET detail = replace(detail, '540', '940')")
    status, printed, _ = command(cabinet.sim.folder, "history")
    assert (status, "9.40" in printed) == (1, False)
    cabinet.open_menu("Recall")
    assert (cabinet.rows, "damaged" in cabinet.page["message"]) == ({}, True)


@pytest.mark.parametrize("options", [(), ("--format", "csv"), SECOND, (*SECOND, "--format", "csv")])
@pytest.mark.parametrize(
    ("name", "kind"), [("history", "game"), ("bonuses", "bonus"), ("periods", "period")]
)
def test_a_record_cannot_drop_out_of_its_log(played, command, name, kind, options):
    folder = played.sim.folder
    sound = folder.journal.read_bytes()
    for change in ("kind = 'coin'", "at_ms = 0", "detail = 'x'"):
        folder.journal.write_bytes(sound)
        alter(folder, f"UPDATE records SET {change} WHERE seq = {MIDDLE.format(kind)}")
        assert refused(command(folder, name, *options))


def test_an_index_that_has_lost_an_entry_is_noticed(played, command):
    folder = played.sim.folder
    count = stores.root_page(folder, "bonuses") + 4
    stores.overwrite(folder.journal, count, bytes([folder.journal.read_bytes()[count] - 1]))
    assert refused(command(folder, "bonuses"))


def test_altered_daily_totals_are_not_printed(played, command):
    folder = played.sim.folder
    at, content = stores.root_page(folder, "days"), folder.journal.read_bytes()
    stores.overwrite(folder.journal, at, content[at : at + PAGE].replace(b"money_in", b"money_im"))
    assert refused(command(folder, "days"))
    assert refused(command(folder, "meters", *SECOND))


def test_a_clock_that_went_back_leaves_each_record_on_its_own_day(played, report):
    played.power_cut()
    played.sim.system.set_clock(datetime(2026, 12, 2, 18))
    played.run(f"coin 25; {SPIN}")
    folder = played.sim.folder
    assert [day["money_in"] for day in report(folder, "days")] == [100, 125, 100]
    assert [game["time"][8:13] for game in report(folder, "history", *SECOND)] == ["02T12", "02T18"]
    assert report(folder, "history", *SECOND, "--last", 1)[0]["time"][8:13] == "02T18"


@pytest.mark.parametrize("fault", ["locked", "behind its witness"])
def test_stale_credit_is_not_printed(played, command, tmp_path, fault):
    folder = played.sim.folder
    older = folder.journal.read_bytes()
    played.run("power-cut; coin 25")
    played.leave()
    if fault == "locked":
        folder.damage.write_text("it would not take 5 cents in and 0 cents out")
    else:
        folder.journal.write_bytes(older)
    for words in (("meters",), *((name,) for name in LOGS), ("backup", tmp_path / "one.backup")):
        outcome = command(folder, *words)
        assert (refused(outcome), outcome[1]) == (True, "")
    status, metrics, _ = command(folder, "metrics", "-")
    assert (status, "cents" in metrics, 'tilt="journal-damaged"} 1' in metrics) == (1, False, True)


def test_the_menu_shows_no_meters_while_the_journal_is_locked(cabinet):
    cabinet.insert(100)
    cabinet.sim.cabinet.recorder.mark_damaged("record 5 is missing")
    cabinet.open_menu("Accounting")
    assert (cabinet.rows, "cabinet recover" in cabinet.page["message"]) == ({}, True)


def test_a_backup_refuses_damage_that_a_boot_would_not_reach(played, command, tmp_path):
    folder = played.sim.folder
    alter(folder, "DELETE FROM days")
    assert refused(command(folder, "backup", tmp_path / "usb" / "one.backup"))
    assert not list(tmp_path.glob("usb/*"))


@pytest.mark.parametrize("mistake", [TypeError("a mistake"), sqlite3.OperationalError("no column")])
def test_a_mistake_in_the_program_is_not_taken_for_damage(cabinet, monkeypatch, mistake):
    def fail():
        raise mistake

    with monkeypatch.context() as patch:
        patch.setattr(cabinet.sim.disk, "writing", fail)
        with pytest.raises(type(mistake), match=str(mistake)):
            cabinet.insert(25)
    cabinet.power_cut()
    assert (cabinet.tilt, cabinet.sim.folder.damage.exists()) == (None, False)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    size = f"size={3 * store.RESERVE_BYTES}"
    if subprocess.run(["mount", "-t", "tmpfs", "-o", size, "none", disk]).returncode:
        pytest.skip("needs leave to mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(PAGE))
    assert os.statvfs(disk).f_bavail == 0


@pytest.mark.parametrize("left", ["new", "stopped", "killed", "killed, with no index of its log"])
def test_a_completely_full_disk_boots_into_its_tilt(small_disk, build, report, tmp_path, left):
    data, credit = small_disk / "data", 0
    if left != "new":
        earlier, credit = build(), 100
        earlier.run(f"coin 100; {SPIN}")
        if left == "stopped":
            earlier.leave()
        spared = ("reserve", "*-shm") if "no index" in left else ("reserve",)
        shutil.copytree(earlier.sim.folder.path, data, ignore=shutil.ignore_patterns(*spared))
    fill(small_disk)
    cabinet = build(data=data)
    cabinet.insert(25)
    assert (cabinet.tilt, cabinet.credit) == ("disk-full", credit)
    if left != "new":
        cabinet.open_menu("Recall")
        assert len(cabinet.rows) == 1
        cabinet.leave()
        assert (report(data, "meters")["credit"], len(report(data, "history"))) == (100, 1)
        assert all(row["agrees"] for row in report(data, "audit"))
        cabinet.power_cut()
    (small_disk / "filler").unlink()
    cabinet.run("wait 3; coin 25")
    assert (cabinet.tilt, cabinet.credit, cabinet.audits_clean) == (None, credit + 25, True)


@pytest.fixture
def foreign(tmp_path):
    path = tmp_path / "theirs" / "journal.sqlite3"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("CREATE TABLE records (title); CREATE TABLE backup (a, b)")
        db.executescript("INSERT INTO backup VALUES (1, 2); PRAGMA user_version = 7")
    return path


def test_another_programs_database_is_left_alone(played, command, foreign, tmp_path):
    command(played.sim.folder, "backup", tmp_path / "ours")
    (tmp_path / "script").touch()
    before = stores.files(foreign.parent)
    for words in (
        *(("meters",), ("audit",), ("check",), ("play", tmp_path / "script")),
        *(("recover", "--credit", 0), ("restore", tmp_path / "ours", "--credit", 0)),
    ):
        status, _, said = command(foreign.parent, *words)
        assert (status, "some other program's database" in said) == (1, True)
    assert stores.files(foreign.parent) == before


def test_another_programs_database_is_no_backup(played, command, foreign):
    status, _, said = command(played.sim.folder, "restore", foreign, "--credit", 0)
    assert (status, "some other program's database" in said) == (1, True)


@pytest.mark.parametrize("inside", ["", "data"])
def test_a_loop_of_links_is_refused(command, tmp_path, inside):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    for name in ("meters", "recover"):
        status, _, said = command(tmp_path / "loop" / inside, name)
        assert (status, "loop of symbolic links" in said) == (1, True)
    with pytest.raises(Refusal, match="loop of symbolic links"):
        Folder(tmp_path / "loop" / inside)


def test_file_names_need_not_be_utf_8(build, command, report, tmp_path):
    data, backup = (tmp_path / os.fsdecode(name) for name in (b"donn\xe9es", b"caf\xe9.backup"))
    cabinet = build(data=data)
    cabinet.insert(100)
    cabinet.leave()
    assert command(data, "backup", backup)[0] == 0
    assert command(data, "restore", backup, "--credit", 100)[0] == 0
    alter(cabinet.sim.folder, "DELETE FROM records WHERE seq = 1")
    assert (command(data, "events")[0], command(data, "recover")[0]) == (1, 0)
    assert r"from caf\xe9.backup" in [row["detail"] for row in report(data, "events")]
