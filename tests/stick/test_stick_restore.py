import json
import re
import sqlite3
import tarfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from zlib import crc32

import pytest

from cabinet.journal import owner_files
from cabinet.journal.backup import back_up
from tests.stick.using import SPIN, do, files_on, lines, reel_slot, theme
from tests.visitor import profile_text

COLLECTED = "Collected and closed since the backup?"
OWN = {
    "machine.theme": "themes/pub",
    "machine.catalogue": "pub.po",
    "games.reels.machines": ["slots/lucky.toml"],
}


def backed_up(cabinet, stick):
    do(cabinet, "Back up")
    cabinet.press("resume")
    return max(stick.rglob("*.backup"), key=lambda path: (len(path.name), path.name))


def furnish(cabinet):
    home = cabinet.sim.folder.path
    theme(home / "themes/pub")
    reel_slot(home / "slots/lucky.toml", "art/wall.png")
    (home / "pub.po").write_text('msgid "Deal"\nmsgstr "Go"\n')
    cabinet.sim.files.saved_as.write_text(profile_text("cabinet", OWN))
    cabinet.power_cut()


def test_a_new_card_comes_up_whole(plugged, stick):
    old, new = plugged(), plugged()
    old.sim.folder.keep_serial("ANCHOR1")
    furnish(old)
    old.run(f"coin 100; {SPIN}")
    backed_up(old, stick)
    do(new, "Restore", "ANCHOR1")
    assert (new.rows["Serial"], new.rows["Money in"]) == (["ANCHOR1", "SIM"], ["$1.00", "$0.00"])
    assert "It is another cabinet's backup. This one takes its serial, ANCHOR1." in lines(new)
    new.run("choose Credit afterwards; enter 0.35; usb out; press confirm")
    assert (new.page["title"], new.credit, new.meters["games_played"]) == ("Restored", 35, 1)
    assert "There is no PIN now" in lines(new)
    assert (new.sim.folder.serial, new.sim.config.machine.theme) == ("ANCHOR1", "themes/pub")
    for name in ("themes/pub/logo.png", "themes/pub/theme.toml", "slots/art/wall.png", "pub.po"):
        assert (new.sim.folder.path / name).read_bytes() == (
            old.sim.folder.path / name
        ).read_bytes()
    new.run("press resume; game lucky; expect screen lucky")
    assert new.audits_clean
    assert not new.sim.folder.chosen_backup.exists()


@pytest.mark.parametrize(
    ("answer", "closed"), [("", [1, 300, 120, 200, True]), (COLLECTED, [2, 100, 40, 0, False])]
)
def test_a_share_is_not_due_twice_without_a_warning(plugged, stick, command, answer, closed):
    old, new = plugged(changes={"cash.venue_share": 40, "machine.name": "Anchor"}), plugged()
    old.insert(100, 100)
    backed_up(old, stick)
    do(new, "Restore", "SIM")
    assert list(new.rows.items())[-1] == (COLLECTED, ["Off"])
    assert ("paid twice" in lines(new), "wiring" in lines(new)) == (True, False)
    if answer:
        new.pick(answer)
    new.run("press confirm; press resume; coin 100")
    new.open_menu("Collect and close")
    new.run("enter 1.00; press confirm; press confirm")
    _, printed, said = command("statement", "--data", new.sim.folder, "--format", "json")
    names = "period", "takings", "venue_share", "shortage", "may_be_paid"
    assert [json.loads(printed)[name] for name in names] == closed
    warned = "may have been paid" in said, "The share may have been paid already" in new.rows
    assert (warned, new.audits_clean) == ((not answer, not answer), True)


def test_the_command_closes_a_collected_period_once(plugged, stick, command, tmp_path):
    cabinet = plugged(changes={"machine.locale": "en_DE"})
    cabinet.insert(100)
    words = "restore", backed_up(cabinet, stick), "--credit", 0, "--collected", "--data"
    cabinet.leave()
    for folder, left in (tmp_path / "new", (2, 0)), (cabinet.sim.folder, (1, 100)):
        for _ in range(2):
            assert "0,00" in command(*words, folder)[1]  # The credit, as the locale writes it.
        meters = json.loads(command("meters", "--data", folder, "--format", "json")[1])
        assert (meters["period"]["number"], meters["in_box"]) == left


def test_a_clock_that_is_behind_the_backup_is_pointed_out_until_it_is_set(plugged, stick):
    old, new = plugged(), plugged()
    old.sim.system.set_clock(then := datetime(2090, 2, 1, 12))
    old.insert(25)
    backed_up(old, stick)
    do(new, "Restore", "SIM")
    new.press("confirm")
    assert "The clock is behind the backup's records, which reach 2090-02-01 12:00" in lines(new)
    new.open_menu()
    assert new.rows["Machine"] == ["Check the clock"]
    on_the_first_page = new.page["message"]
    new.pick("Collect and close")
    assert "which reach 1 Feb 2090 12:00" in new.page["message"] == on_the_first_page
    new.sim.system.set_clock(then + timedelta(hours=1))
    new.open_menu("Collect and close")
    assert new.page["message"] == ""


def test_the_credit_stays_with_a_coin_in_flight_and_service_credit(plugged, stick):
    cabinet = plugged()
    backed_up(cabinet, stick)
    cabinet.run(f"coin 100; {SPIN}")
    cabinet.open_menu("Machine", "Service credits", "Give service credit")
    cabinet.enter("0.50")
    before = cabinet.credit
    do(cabinet, "Restore", "SIM")
    assert "older than the present books" in lines(cabinet)
    assert COLLECTED not in cabinet.rows
    assert cabinet.sim.rig.insert(25)
    cabinet.press("confirm")
    cash = cabinet.sim.cabinet.status.visible.books.cash
    assert (cash.credit, cash.uncashable, cabinet.meters["games_played"]) == (before + 25, 50, 0)
    assert cabinet.audits_clean


def test_the_outcome_gives_no_way_round_the_pin(plugged, stick):
    cabinet = plugged()
    backed_up(cabinet, stick)
    cabinet.open_menu("Machine", "PIN", "Set a PIN")
    cabinet.run("enter 1234; enter 1234; press back; press back")
    cabinet.run("choose USB stick; choose Restore; choose SIM; press confirm")
    assert (cabinet.page["title"], cabinet.actions) == ("Restored", ["resume"])
    cabinet.press("service")
    assert cabinet.page["title"] == "Enter the PIN"


def test_not_during_a_game(plugged, stick):
    cabinet = plugged()
    backed_up(cabinet, stick)
    cabinet.run("coin 100; pull")
    do(cabinet, "Restore", "SIM")
    cabinet.press("confirm")
    assert cabinet.page["message"] == "Not during a game or a payout. Finish that first."


def test_it_is_the_way_out_of_a_damaged_journal(plugged, stick):
    cabinet = plugged()
    backed_up(cabinet, stick)
    cabinet.run("coin 100")
    cabinet.sim.folder.journal.unlink()
    cabinet.run("wait 3; expect tilt journal-damaged")
    do(cabinet, "Restore", "SIM")
    cabinet.press("confirm")
    assert (cabinet.page["title"], cabinet.tilt, cabinet.credit) == ("Restored", None, 100)


@pytest.mark.parametrize(
    "settings",
    ["[machine", profile_text("cabinet", {"games.reels.machines": ["gone.toml"]})],
    ids=["broken", "missing"],
)
def test_settings_that_would_not_start_are_refused_but_the_books_can_come(plugged, stick, settings):
    cabinet = plugged(changes={"machine.volume": 12})
    back_up(cabinet.sim.folder, stick / "ONE.BACKUP", settings)
    do(cabinet, "Restore", "one")
    cabinet.press("confirm")
    assert "Turn on Keep the present settings" in cabinet.page["message"]
    cabinet.run("choose Keep the present settings; press confirm")
    assert (cabinet.page["title"], cabinet.sim.config.machine.volume) == ("Restored", 12)


@pytest.mark.slow
def test_a_theme_is_put_back_as_it_was_and_what_it_replaces_is_archived(plugged, stick):
    cabinet = plugged()
    furnish(cabinet)
    backed_up(cabinet, stick)
    folder = cabinet.sim.folder.path / "themes/pub"
    (folder / "logo.png").rename(folder / "logo.jpg")
    do(cabinet, "Restore", "SIM")
    cabinet.press("confirm")
    assert files_on(folder) == ["logo.png", "theme.toml"]
    assert len(list(cabinet.sim.folder.archive.glob("*/files/themes/pub/logo.jpg"))) == 1


@pytest.mark.parametrize("name", ["../out.png", "{tmp}/out.png", "settings.toml", "pub.po"])
def test_a_backup_with_an_altered_file_changes_nothing(plugged, stick, tmp_path, name):
    cabinet = plugged()
    furnish(cabinet)
    name = name.format(tmp=tmp_path)
    crc = 0 if name == "pub.po" else crc32(b"x", crc32(name.encode()))
    with closing(sqlite3.connect(backed_up(cabinet, stick))) as db, db:
        db.execute("UPDATE files SET name=?, body=?, crc=? WHERE name='pub.po'", (name, b"x", crc))
    assert re.match(r"SIM-\S+ is not a sound backup", do(cabinet, "Restore", "SIM"))
    assert (cabinet.tilt, list(tmp_path.rglob("out.png"))) == (None, [])


@pytest.mark.slow
def test_the_list_is_newest_first_and_says_whose_each_is(plugged, stick):
    cabinet = plugged()
    first = backed_up(cabinet, stick)
    cabinet.sim.folder.keep_serial("BAR2")
    cabinet.wait(120_000)
    do(cabinet, "Back up")
    first.rename(stick / "moved.backup")
    (stick / "._moved.backup").write_bytes(b"A Mac's")
    (stick / "link.backup").symlink_to(stick / "moved.backup")
    do(cabinet, "Restore")
    assert [row[1] for row in cabinet.page["rows"]] == ["BAR2", "SIM"]


@pytest.mark.slow
def test_a_backup_of_the_first_release_restores(plugged, stick, tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "journal/format1.tar.xz") as archive:
        member = next(each for each in archive if each.name.endswith(".backup"))
        (stick / "old.backup").write_bytes(archive.extractfile(member).read())
    cabinet = plugged()
    do(cabinet, "Restore", "old")
    games = cabinet.rows["Games played"][0]
    cabinet.press("confirm")
    assert (cabinet.page["title"], str(cabinet.meters["games_played"])) == ("Restored", games)
    assert cabinet.audits_clean


@pytest.mark.slow
def test_the_commands_carry_the_owners_files_too(plugged, command, tmp_path):
    cabinet, backup, new = plugged(), tmp_path / "one.backup", tmp_path / "new"
    furnish(cabinet)
    assert command("backup", backup, "--data", cabinet.sim.folder)[0] == 0
    assert command("restore", backup, "--data", new, "--credit", 0)[0] == 0
    assert files_on(new / "slots") == ["art/wall.png", "lucky.toml"]


def test_no_name_of_the_cabinets_own_is_allowed_in_a_backup(cabinet):
    own = [each for each in vars(cabinet.sim.folder).values() if each != cabinet.sim.folder.path]
    names = [each.name for each in (*own, *cabinet.sim.folder.path.iterdir())]
    assert [name for name in names if owner_files.is_allowed(f"{name}/logo.png")] == []
