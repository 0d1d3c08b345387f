"""What `recover` keeps, and what the reports say of the rest."""

import shutil
from gettext import NullTranslations

import pytest

from cabinet import translation
from cabinet.journal.folder import Damaged, Folder
from cabinet.journal.opening import check_startable
from tests.journal import stores
from tests.journal.stores import (
    LOGS,
    PAGE,
    ROYAL,
    SPIN,
    alter,
    lag_the_witness,
    overwrite,
    play_days,
    query,
    ruin,
)

DECEMBER = ("--from", "2026-12-01", "--to", "2026-12-31")


@pytest.fixture
def played(build):
    cabinet = build("dg600f", {"machine.speed": 300})
    play_days(cabinet, (1, 2, 3))
    cabinet.leave()
    return cabinet


def ruin_in_a_power_cut(cabinet):
    cabinet.sim.power_off()
    lag_the_witness(cabinet.sim.folder)
    ruin(cabinet.sim.folder)


def test_losing_the_last_commits_keeps_the_past_and_the_days_takings(played, command, report):
    folder = played.sim.folder
    older, past = folder.journal.read_bytes(), report(folder, "history")
    played.power_cut()
    played.run(f"coin 25; {SPIN}")
    played.leave()
    days, meters = report(folder, "days"), report(folder, "meters")
    folder.journal.write_bytes(older)
    stores.lose_the_log(folder)
    assert command(folder, "recover")[0] == 0
    assert report(folder, "meters", *DECEMBER)["money_in"] == 325
    assert (report(folder, "days"), report(folder, "meters")) == (days, meters)
    assert (report(folder, "history"), len(report(folder, "periods"))) == (past, 3)
    assert "on 2026-12-03, are missing" in command(folder, "history")[2]
    assert command(folder, "history", "--to", "2026-12-02")[2] == ""


def test_money_that_no_day_can_be_found_for_is_named(played, command, report):
    folder = played.sim.folder
    older = folder.journal.read_bytes()
    played.power_cut()
    play_days(played, (5, 6, 7), spins=0)
    played.leave()
    folder.journal.write_bytes(older)
    command(folder, "recover")
    assert [day["day"][-2:] for day in report(folder, "days")] == ["01", "02", "03", "07"]
    for name in ("meters", *LOGS):
        said = command(folder, name, "--from", "2026-12-05", "--to", "2026-12-05")[2]
        assert "from 2026-12-03 to 2026-12-07, are missing" in said
        assert "$2.00 in, $0.00 out" in said
    assert (report(folder, "meters")["money_in"], command(folder, "meters")[2]) == (600, "")
    played.power_cut()
    played.open_menu("Accounting", "Takings by day")
    assert (played.rows["Sat 5 Dec"], played.rows["Wed 2 Dec"]) == (["$0.00 (partial)"], ["$1.00"])
    played.open_menu("Recall")
    assert "Some records are missing" in played.rows


def test_records_past_an_altered_one_are_kept(played, command, report):
    folder = played.sim.folder
    before = {name: report(folder, name) for name in ("meters", *LOGS)}
    lost = before["history"].pop(4)["seq"]
    alter(folder, f"UPDATE records SET at_ms = 0 WHERE seq = {lost}")
    assert f"records {lost}." in command(folder, "recover")[1]
    events = before.pop("events")
    assert {name: report(folder, name) for name in before} == before
    added = [(e["event"], e["seq"] == lost) for e in report(folder, "events") if e not in events]
    assert added == [("gap", True), ("opening-balances", False), ("recovered", False)]
    assert command(folder, "audit")[0] == 0


@pytest.mark.parametrize("page", ["sqlite_schema", "records", "days", "events"])
def test_a_ruined_page_that_holds_no_record_loses_none(played, command, report, page):
    folder = played.sim.folder
    played.power_cut()
    play_days(played, (4,), spins=8)  # So that the records fill several pages, under another.
    played.leave()
    before = {name: report(folder, name) for name in ("meters", "days", "periods", "history")}
    at = 0 if page == "sqlite_schema" else stores.root_page(folder, page)
    overwrite(folder.journal, at, b"\xff" * PAGE)
    assert "none is missing" in command(folder, "recover")[1]
    assert {name: report(folder, name) for name in before} == before


def test_commits_past_a_damaged_frame_of_the_log_are_kept(cabinet, command, report, tmp_path):
    play_days(cabinet, (1,))
    folder = shutil.copytree(cabinet.sim.folder.path, tmp_path / "killed")
    history, log = report(cabinet.sim.folder, "history"), folder / "journal.sqlite3-wal"
    log.write_bytes(stores.flipped(log.read_bytes(), 32 + 24 + 1000, 0))
    assert "newest commits are missing" in command(folder, "history")[2]
    assert "none is missing" in command(folder, "recover")[1]
    assert report(folder, "history") == history


def test_a_second_recovery_keeps_the_first_ones_gap(played, command, report):
    folder = played.sim.folder
    days = report(folder, "days")
    coins = [seq for (seq,) in query(folder.journal, "SELECT seq FROM records WHERE kind = 'coin'")]
    for seq in (coins[0], coins[1], coins[0]):  # The last is by then the first one's gap.
        alter(folder, f"DELETE FROM records WHERE seq = {seq}")
        assert (command(folder, "recover")[0], command(folder, "audit")[0]) == (0, 0)
        assert report(folder, "days") == days
    assert [e["seq"] for e in report(folder, "events") if e["event"] == "gap"] == coins[:2]


def test_meters_that_lack_lost_records_say_so(played, command, report):
    folder = played.sim.folder
    first_coin = "(SELECT min(seq) FROM records WHERE kind = 'coin')"
    alter(folder, f"UPDATE state SET crc = 0; DELETE FROM records WHERE seq = {first_coin}")
    folder.witness.unlink()
    assert "The last credit known was 300 cents" in command(folder, "recover")[2]
    assert command(folder, "recover", "--credit", 300)[0] == 0
    assert (report(folder, "meters")["money_in"], command(folder, "audit")[0]) == (200, 0)
    assert "unlike the meters" in command(folder, "meters")[2]
    played.power_cut()
    played.open_menu("Accounting", "Meters")
    assert "Some records are missing" in played.rows


@pytest.fixture
def winning(cabinet):
    """The power has failed with 75 cents of credit and $250 waiting, and the journal is ruined."""
    cabinet.run(ROYAL)
    ruin_in_a_power_cut(cabinet)
    return cabinet


def test_a_waiting_win_is_named_and_kept(winning, command):
    status, _, said = command(winning.sim.folder, "recover")
    assert (status, "75 cents" in said, "$250.00" in said) == (1, True, True)
    assert "$250.00 is kept" in command(winning.sim.folder, "recover", "--credit", 75)[1]
    winning.run("power-cut; press collect")
    assert (winning.credit, winning.audits_clean) == (25075, True)


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"«{message}»"


def test_what_is_said_is_translated_and_what_is_stored_is_not(winning, command, monkeypatch):
    folder, doubt = winning.sim.folder, "the only copy of the balances may be"
    with monkeypatch.context() as translated:
        translated.setattr(translation, "_catalogue", Bracketed())
        assert f"«{doubt}" in command(folder, "recover")[2]
        assert "«" not in folder.damage.read_text()
        assert "«A win of $250.00 is kept" in command(folder, "recover", "--credit", 75)[1]
    ((detail,),) = query(folder.journal, "SELECT detail FROM records WHERE subject = 'recovered'")
    assert f"; balances from the witness file; {doubt}" in detail
    assert "«" not in detail


def test_a_win_that_has_been_paid_since_can_be_dropped(winning, command):
    assert command(winning.sim.folder, "recover", "--credit", 0, "--drop-game")[0] == 0
    winning.run("power-cut; press collect")
    assert (winning.credit, winning.win, winning.audits_clean) == (0, 0, True)
    winning.open_menu("Recall", "Jacks or Better")
    assert winning.page["note"] == "Cut off by a recovery."


def test_a_hand_that_may_have_been_seen_is_not_played_again(cabinet, command):
    cabinet.run("coin 100; pull")
    ruin_in_a_power_cut(cabinet)
    assert "$0.40 staked" in command(cabinet.sim.folder, "recover")[2]
    command(cabinet.sim.folder, "recover", "--credit", 100)
    cabinet.power_cut()
    assert (cabinet.credit, cabinet.cards) == (100, [])


@pytest.mark.parametrize("lagging", [False, True])
def test_a_payout_is_named_and_still_owed(build, command, lagging):
    cabinet = build("hopper")
    cabinet.run("coin 100; fault hopper-jam; press cash-out")
    cabinet.sim.power_off()
    if lagging:
        lag_the_witness(cabinet.sim.folder)
    ruin(cabinet.sim.folder)
    printed = command(cabinet.sim.folder, "recover", "--credit", 100)[1]
    assert f"$1.00 is still to be paid by {'hand' if lagging else 'the hopper'}" in printed
    cabinet.run("fault clear; power-cut")
    assert cabinet.owed == 100
    cabinet.run(f"press service; press {'paid' if lagging else 'resume'}")
    assert (cabinet.credit, cabinet.sim.rig.hopper.given_coins) == (0, 0 if lagging else 4)


@pytest.mark.parametrize(("credit", "kept"), [(0, False), (9, False), (10, True)])
def test_a_game_that_the_stated_credit_cannot_finish_gives_its_stake_back(
    cabinet, command, credit, kept
):
    cabinet.run("coin 100; game black; stack RS RC RT BS BC BT; pull; press bet-1")
    cabinet.leave()
    ruin(cabinet.sim.folder)
    assert command(cabinet.sim.folder, "recover", "--credit", credit)[0] == 0
    cabinet.power_cut()
    assert (cabinet.credit, bool(cabinet.cards)) == (credit if kept else credit + 10, kept)
    cabinet.press("card1", "bet-1", "card2", "bet-1", "card3")
    assert ("games" in cabinet.actions, cabinet.audits_clean) == (True, True)


def replace_with(path, content):
    path.with_name("other").write_bytes(content)
    path.with_name("other").replace(path)


LOSSES = {
    "journal deleted": lambda folder, old: folder.journal.unlink(),
    "log deleted": lambda folder, old: stores.lose_the_log(folder),
    "folder deleted": lambda folder, old: shutil.rmtree(folder.path),
    "folder moved": lambda folder, old: folder.path.rename(folder.path.with_name("moved")),
    "journal replaced": lambda folder, old: replace_with(folder.journal, old),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_journal_that_goes_during_play_locks_with_nothing_lost(cabinet, command, report, loss):
    folder = cabinet.sim.folder
    old = folder.journal.read_bytes()
    play_days(cabinet, (1, 2), spins=1)
    cabinet.run("stack RS RS RS BT; bonus no; pull; press card1")
    history = report(folder, "history")
    cabinet.sim.rig.insert(25)
    LOSSES[loss](folder, old)
    cabinet.wait(2000)
    assert cabinet.tilt == "journal-damaged"
    assert "Another cabinet" in command(folder, "recover")[2]
    cabinet.leave()
    assert "none is missing" in command(folder, "recover")[1]
    assert report(folder, "history") == history
    cabinet.run("power-cut; press card2; press card3")
    assert (cabinet.credit, cabinet.audits_clean) == (200 - 40 + 25 + 1080, True)


def test_a_journal_that_is_written_over_during_play_locks_and_keeps_the_money(cabinet, command):
    folder = cabinet.sim.folder
    cabinet.insert(100)
    cabinet.power_cut()
    folder.journal.write_bytes(b"ruined" * 10_000)
    cabinet.wait(2000)
    assert cabinet.tilt == "journal-damaged"
    cabinet.leave()
    assert "Credit: $1.00" in command(folder, "recover")[1]


def test_a_journal_that_is_only_touched_plays_on(cabinet):
    cabinet.sim.folder.journal.touch()
    cabinet.run("wait 2; coin 25")
    assert (cabinet.tilt, cabinet.credit) == (None, 25)


@pytest.fixture
def cut_off(cabinet, tmp_path):
    """A folder as a power cut leaves it, with its newest commits in the log alone."""
    play_days(cabinet, (1,))
    folder = Folder(shutil.copytree(cabinet.sim.folder.path, tmp_path / "cut-off"))
    lag_the_witness(folder)
    return folder


def test_a_break_in_the_log_is_noticed_without_the_witness(cut_off, command):
    cut_off.wal.write_bytes(stores.flipped(cut_off.wal.read_bytes(), 32 + 24 + 1000, 0))
    cut_off.witness.unlink()
    assert "newest commits are missing" in command(cut_off, "meters")[2]


def test_a_torn_last_commit_is_no_damage(cut_off, report):
    log = cut_off.wal.read_bytes()
    cut_off.wal.write_bytes(stores.flipped(log, len(log) - 1000, 0))
    cut_off.witness.unlink()
    assert report(cut_off, "meters")["money_in"] == 100


def test_a_report_on_an_emptied_journal_does_not_cost_its_log(cut_off, command):
    log = cut_off.wal.read_bytes()
    cut_off.journal.write_bytes(b"")
    assert "the journal is empty" in command(cut_off, "meters")[2]
    assert cut_off.wal.read_bytes() == log


@pytest.mark.parametrize(("lost", "last"), [(20, 5), (1, 7)])
def test_a_gap_covers_the_days_of_a_clock_that_was_set_back_in_it(played, command, lost, last):
    folder = played.sim.folder
    older = folder.journal.read_bytes()
    played.power_cut()
    play_days(played, (lost, last), spins=0)
    played.leave()
    folder.journal.write_bytes(older)
    command(folder, "recover")
    day = f"2026-12-{lost:02}"
    assert "are missing" in command(folder, "days", "--from", day, "--to", day)[2]


def test_short_meters_still_say_so_once_the_gaps_own_record_is_lost(played, command):
    folder = played.sim.folder
    first_coin = "(SELECT min(seq) FROM records WHERE kind = 'coin')"
    alter(folder, f"UPDATE state SET crc = 0; DELETE FROM records WHERE seq = {first_coin}")
    folder.witness.unlink()
    command(folder, "recover", "--credit", 300)
    ruin(folder)
    assert command(folder, "recover", "--credit", 300)[0] == 0
    assert "already short" in command(folder, "meters")[2]


def test_another_tables_row_in_place_of_the_state_is_damage(played, command):
    folder = played.sim.folder
    alter(folder, "UPDATE state SET (body, crc) = (SELECT body, crc FROM days)")
    assert "credit and meters are missing" in command(folder, "meters")[2]
    assert command(folder, "recover", "--credit", 300)[0] == 0


def test_a_lower_credit_takes_service_credit_before_the_players_own(cabinet, command):
    cabinet.insert(100)
    cabinet.open_menu("Machine", "Service credits", "Give service credit")
    cabinet.run("enter 5.00; press cancel; press resume; expect credit 600")
    ruin_in_a_power_cut(cabinet)
    assert "$5.00 was service credit" in command(cabinet.sim.folder, "recover")[2]
    command(cabinet.sim.folder, "recover", "--credit", 100)
    cabinet.run("power-cut; press cash-out")
    assert (cabinet.owed, cabinet.audits_clean) == (100, True)


@pytest.mark.parametrize("column", ["subject", "detail"])
def test_empty_text_that_has_become_an_empty_blob_is_damage(played, command, column):
    folder = played.sim.folder
    stores.make_an_empty_blob(folder, column)
    assert "is damaged" in command(folder, "audit")[2]
    with pytest.raises(Damaged, match="is altered"):
        check_startable(folder)
    assert (command(folder, "recover")[0], command(folder, "audit")[0]) == (0, 0)


def test_in_format_1_such_a_blob_is_read_as_the_text_that_it_was(report, tmp_path):
    folder = Folder(stores.old_folder("currency", tmp_path))
    before = [report(folder, name) for name in ("meters", *LOGS)]
    stores.make_an_empty_blob(folder, "subject")
    assert [report(folder, name) for name in ("meters", *LOGS)] == before
