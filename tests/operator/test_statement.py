import json
from datetime import datetime
from fractions import Fraction
from random import Random

import pytest

from cabinet import __version__
from cabinet.config import serials
from cabinet.config.model import MachineSettings
from cabinet.config.panel import HOLDS
from cabinet.journal.restore import restore
from cabinet.operator.statement.figures import venue_share
from tests.journal.stores import PAY, SPIN, close_period, old_folder
from tests.operator.leaving import confirm_and_leave

LOSE = SPIN.replace("bonus yes", "bonus no")


@pytest.fixture
def statement(command):
    def statement(cabinet, *words):
        folder = cabinet.sim.folder.path
        status, printed, said = command("statement", "--data", folder, "--format", "json", *words)
        return json.loads(printed) if status == 0 else said

    return statement


def visit(cabinet, counted):
    cabinet.open_menu("Collect and close")
    cabinet.run(f"enter {counted}; press confirm; press confirm")


def test_a_statement_has_the_count_and_the_share_of_its_own_day(build, statement, command):
    cabinet = build(changes={"cash.venue_share": 37.5, "machine.name": "<b>Tom & Jo"})
    assert "No period has been closed" in statement(cabinet)
    cabinet.sim.system.set_clock(datetime(2027, 3, 1, 12))
    cabinet.run(f"coin 100 100 25; {LOSE}; {LOSE}; {LOSE}; {PAY}; coin 5")
    visit(cabinet, "2.05")
    assert (cabinet.rows["Venue's share, 37.5%"], cabinet.rows["Shortage"]) == (
        ["$0.47"],
        ["$0.25"],
    )
    cabinet.restart_with({"cash.venue_share": 50, "machine.name": "<b>Tom & Jo"})
    cabinet.run(PAY)
    close_period(cabinet)
    first, second = statement(cabinet, "--period", 1), statement(cabinet)
    names = "money_in", "hand_paid", "takings", "counted", "shortage"
    names += "venue_share", "operator_share"
    assert [first[name] for name in names] == [230, 105, 125, 205, 25, 47, 78]
    assert [second[name] for name in names] == [0, 5, -5, None, None, 0, -5]
    assert (first["end"][:16], second["start"]) == ("2027-03-01T12:00", first["end"])
    assert (second["period"], second["serial"], second["release"]) == (2, "SIM", __version__)
    assert "The last that is closed is 2" in statement(cabinet, "--period", 3)
    page = cabinet.sim.folder.path / "page.html"
    command("statement", "--data", page.parent, "--period", 1, "--output", page)
    assert "&lt;b&gt;Tom &amp; Jo" in page.read_text()
    assert ("<b>" in page.read_text(), "<td>$0.47</td>" in page.read_text()) == (False, True)
    cabinet.open_menu("Accounting", "Statement")
    assert cabinet.rows["Cash counted"] == ["Not counted"]
    cabinet.press("earlier")
    assert (cabinet.rows["Cash counted"], cabinet.audits_clean) == (["$2.05"], True)


def test_the_last_check_has_every_count_and_points_out_a_slip(build):
    cabinet = build("hopper")
    cabinet.open_menu("Accounting", "Hopper", "Refill")
    cabinet.enter("100")
    cabinet.open_menu("Collect and close")
    cabinet.run("press ok; choose Hopper; enter 96; press confirm")
    assert (list(cabinet.rows), cabinet.page["message"]) == (["Cash box", "Hopper"], "")
    assert cabinet.rows["Hopper"] == ["$25.00", "$24.00", "-$1.00"]
    for slip in "choose Hopper; enter 10", "choose Hopper; enter 100; choose Cash; enter 262.50":
        cabinet.run(f"press back; {slip}; press confirm")
        assert "very large difference" in cabinet.page["message"]


def test_a_round_ends_with_a_backup_that_every_report_reads(build, command, tmp_path):
    cabinet, stick = build(changes={"machine.serial": "Bar 7"}), tmp_path / "stick"
    stick.mkdir()
    cabinet.sim.stick.plug(stick)
    cabinet.insert(100)
    visit(cabinet, "1.00")
    cabinet.press("back-up")
    assert (cabinet.page["title"], "resume" in cabinet.actions) == ("Statement for period 1", True)
    assert cabinet.page["message"].endswith("Safe to remove.")
    cabinet.leave()
    (backup,) = stick.rglob("*.backup")
    same = "statement", "days", "meters", "history", "bonuses", "periods", "mistakes"
    for name in same:
        assert command(name, "--data", backup) == command(name, "--data", cabinet.sim.folder)
    for name in "timeline", "events", "audit", "metrics":
        status, printed, _ = command(name, "--data", backup)
        assert (status, "Bar 7" in printed) == (0, True)
    timeline = command("timeline", "--data", backup)[1]
    assert ("collection" in timeline, "difference" in timeline) == (True, False)
    assert f"Name one, as in --data {backup}," in command("meters", "--data", stick)[2]


def test_a_share_is_dialled_in_a_few_presses(cabinet):
    cabinet.open_menu("Machine", "Cash", "Venue's share")
    cabinet.enter("100.01")
    assert cabinet.page["message"] == "It must be from 0 to 100."
    cabinet.press("back", "select", *["plus"] * 4, "ok")
    assert (cabinet.rows["Venue's share"], cabinet.save()) == (["40%"], "Saved.")


def test_each_currency_is_shared_apart(build, statement):
    cabinet = build(changes={"cash.venue_share": 50})
    cabinet.run(f"coin 100; {LOSE}; {PAY}")
    cabinet.restart_with({"cash.venue_share": 50, "machine.currency": "€"})
    cabinet.insert(25)
    visit(cabinet, "0.25")
    found = statement(cabinet)
    parts = found, *found["earlier_currencies"]
    assert [(p["currency"], p["takings"], p["venue_share"], p["counted"]) for p in parts] == [
        *(("€", 25, 13, 25), ("$", 40, 20, None))
    ]


@pytest.mark.slow
def test_a_period_that_a_restore_cut_short_says_so(cabinet, statement, command, tmp_path):
    folder = cabinet.sim.folder
    cabinet.insert(25)
    command("backup", tmp_path / "early.backup", "--data", folder.path)
    cabinet.insert(100)
    close_period(cabinet)
    cabinet.leave()
    restore(folder, tmp_path / "early.backup", datetime(2027, 1, 2), 0, None)
    found = statement(cabinet)
    assert (found["complete"], found["money_in"], found["venue_share"]) == (False, 25, None)
    assert "incomplete" in command("statement", "--data", folder.path, "--format", "html")[1]


def test_a_period_of_the_first_release_has_no_share(command, tmp_path):
    status, printed, _ = command("statement", "--data", old_folder("slot", tmp_path))
    assert (status, "Not on record" in printed, "(no serial)" in printed) == (0, True, True)


def test_a_share_is_the_nearest_cent_and_never_more_than_was_taken():
    random = Random(1)
    for _ in range(2000):
        takings, hundredths = random.randrange(-1000, 10**7), random.randrange(10_001)
        share = venue_share(takings, hundredths / 100)
        exact = Fraction(max(0, takings) * hundredths, 10_000)
        assert -Fraction(1, 2) < share - exact <= Fraction(1, 2)
        assert 0 <= share <= max(0, takings)


@pytest.mark.parametrize(
    ("turns", "counted", "presses"), [("", 12_375, 7), ("hold2 hold3 hold2 hold2", 12_255, 11)]
)
def test_a_collection_takes_under_half_of_37_presses(build, statement, turns, counted, presses):
    cabinet = build("dg600f", {"limits.credit_cents": 20_000})
    cabinet.insert(*[500] * 24, 100, 100, 100, 25, 25, 25)
    buttons = f"service hold1 hold4 {turns} hold4 hold3 hold1 hold5".split()
    for button in buttons:
        cabinet.push(button)
        cabinet.wait(1300)
    assert (len(buttons), cabinet.screen) == (presses, "slot")
    assert (statement(cabinet)["counted"], len(cabinet.details("backup"))) == (counted, 1)


@pytest.mark.parametrize("buttons", [*zip(HOLDS), ("hold3", "hold4"), ("hold4", "hold1")])
def test_tapping_records_no_count(cabinet, buttons):
    cabinet.insert(25)
    cabinet.open_menu("Collect and close")
    for button in buttons * 4:
        if cabinet.screen == "menu":
            cabinet.push(button)
            cabinet.wait(1300)
    assert "collection" not in cabinet.events


@pytest.mark.slow
def test_a_visit_that_is_interrupted_goes_on_and_one_that_is_left_is_finished(cabinet):
    cabinet.insert(100)
    cabinet.open_menu("Collect and close")
    cabinet.run("enter 0.95; press confirm; wait 1801")
    cabinet.open_menu("Collect and close")
    cabinet.press("confirm")
    assert cabinet.rows == {"Cash box": ["$1.00", "$0.95", "-$0.05"]}
    confirm_and_leave(cabinet)
    assert cabinet.events[-4:] == ["difference", "collection", "period-closed", "backup"]


@pytest.mark.parametrize("serial", ["", "7", "Crown & Anchor #2", "Kneipe Süd", "東京-1", "12/27"])
def test_a_serial_may_be_whatever_an_owner_would_type(serial):
    assert serials.mistake(serial) == ""


@pytest.mark.parametrize("serial", ["..", "a\nb", "a\0", "nul", "#COM1"])
def test_any_other_is_refused(serial):
    assert [key for key, _ in MachineSettings(serial=serial).problems()] == ["serial"]


def test_the_menu_shows_the_serial_and_the_release(build):
    cabinet = build(changes={"machine.serial": "Bar 7"})
    cabinet.open_menu("Accounting")
    assert cabinet.rows["Serial and release"] == [f"Bar 7  ·  {__version__}"]
