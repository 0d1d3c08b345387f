"""Data folders and backups that release 0.1.0 really wrote."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import pytest
from msgspec import defstruct

from cabinet.errors import Refusal
from cabinet.games.slot.game import Slot, SlotTable
from cabinet.journal.folder import Folder
from cabinet.journal.opening import reading
from tests.journal import stores
from tests.journal.stores import old_folder, old_notes

ONE_CURRENCY = [name for name in stores.old_names() if name != "currency"]


def as_before(found, before):
    """Just the keys that the older release had."""
    if isinstance(before, list) and len(found) == len(before):
        return [as_before(*pair) for pair in zip(found, before, strict=True)]
    if isinstance(before, dict):
        return {key: as_before(found[key], value) for key, value in before.items()}
    return found


def expected_totals(folder):
    with reading(folder) as reader:
        books = reader.state().books
    return [each.expected_totals for each in (books, *books.earlier.values())]


def same_reports(report, data, name, skip=()):
    before = {key: value for key, value in old_notes(name)["reports"].items() if key not in skip}
    assert as_before({each: report(data, each) for each in before}, before) == before


@pytest.mark.parametrize("name", ONE_CURRENCY)
def test_a_visit_goes_on_as_it_would_have(build, report, capsys, tmp_path, name):
    data, notes = old_folder(name, tmp_path), old_notes(name)
    cabinet = build(notes["profile"], data=data)
    same_reports(report, data, name, skip=("events",))
    events = notes["reports"]["events"]
    assert as_before(report(data, "events")[: len(events)], events) == events
    cabinet.run(notes["script"])
    shown = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    kept = ("credit", "win", "bonus", "cards", "tilt", "owed", "meters")
    wanted = [{key: each[key] for key in kept} for each in notes["shown"]]
    assert (as_before(shown, wanted), cabinet.audits_clean) == (wanted, True)


def test_the_old_journal_is_kept_whole(build, report, tmp_path):
    data = old_folder("slot", tmp_path)
    build(data=data)
    (kept,) = data.glob("archive/*-format-1")
    assert stores.query(kept / "journal.sqlite3", "PRAGMA user_version") == [(1,)]
    same_reports(report, kept, "slot")


def test_the_header_is_what_the_older_release_takes_for_a_newer_one(build, tmp_path):
    """It refuses, and does not lock, a journal whose two numbers agree and are not its own."""
    journal = build(data=old_folder("stopped", tmp_path)).sim.folder.journal
    header = "SELECT * FROM pragma_user_version, pragma_application_id"
    assert stores.query(journal, header) == [(2, 0x5452_0002)]


@pytest.mark.parametrize("name", ["stopped", "waiting-win"])
def test_someone_who_can_only_read_can_report_before_the_upgrade(report, tmp_path, name):
    same_reports(report, old_folder(name, tmp_path), name)
    with TemporaryDirectory() as scratch:
        data = old_folder(name, Path(scratch))
        before = stores.files(data)
        with stores.only_reading(data):
            same_reports(report, data, name)
        assert stores.files(data) == before


def test_a_change_of_currency_is_honoured(build, command, report, tmp_path):
    data = old_folder("currency", tmp_path)
    command(tmp_path / "new", "restore", old_folder("currency.backup", tmp_path), "--credit", 205)
    build(data=data).leave()
    for folder in (data, tmp_path / "new"):
        periods = [(p["period"], p["currency"], p["money_in"]) for p in report(folder, "periods")]
        assert periods == [(1, "$", 100), (2, "$", 25), (2, "€", 200)]
        assert [game["currency"] for game in report(folder, "history")] == ["$", "$", "€"]
        meters = report(folder, "meters")
        (dollars,) = meters["earlier_currencies"]
        assert (meters["credit"], meters["money_in"], dollars["money_in"]) == (205, 205, 125)
        assert (meters["period"]["money_in"], command(folder, "audit")[0]) == (5, 0)


def test_an_old_backup_restores(build, command, report, tmp_path):
    backup, data = old_folder("waiting-win.backup", tmp_path), tmp_path / "new"
    assert "$250.00 won and uncollected" in command(data, "restore", backup)[2]
    assert command(data, "restore", backup, "--credit", 75)[0] == 0
    same_reports(report, data, "waiting-win", skip=("events",))
    assert build(data=data).credit == 75


def test_an_old_recovery_is_a_gap(build, command, tmp_path):
    data = old_folder("recovered", tmp_path)
    build(data=data)
    said = command(data, "days")[2]
    assert ("left them in the archive" in said, "$1.00 in, $0.00 out" in said) == (True, True)


@pytest.mark.parametrize("name", ["stopped", "recovered", "currency"])
@pytest.mark.parametrize("column", ["at_ms", "crc"])
def test_a_damaged_one_recovers_all_but_the_altered_record(
    build, command, report, tmp_path, name, column
):
    folder = Folder(old_folder(name, tmp_path))
    before = {each: report(folder, each) for each in ("meters", "days", "periods", "history")}
    (seq,) = stores.query(folder.journal, "SELECT min(seq) FROM records WHERE subject = 'started'")[
        0
    ]
    stores.alter(folder, f"UPDATE records SET {column} = 1 WHERE seq = {seq}")
    with pytest.raises(Refusal, match="cabinet recover"):
        build(data=folder.path)
    assert f"records {seq}. All the others are kept" in command(folder, "recover")[1]
    assert {each: report(folder, each) for each in before} == before
    assert (build(data=folder.path).credit, command(folder, "audit")[0]) == (
        before["meters"]["credit"],
        0,
    )


@pytest.mark.parametrize(
    "lost",
    [
        "subject = 'currency'",
        "seq > (SELECT min(seq) FROM records WHERE subject = 'currency')",
        "kind = 'hand-pay'",
    ],
    ids=["the change", "all after it", "one before it"],
)
def test_a_damaged_one_keeps_its_currencies_apart(command, report, tmp_path, lost):
    folder = Folder(old_folder("currency", tmp_path))
    meters, history = report(folder, "meters"), report(folder, "history")
    expected = expected_totals(folder)
    stores.alter(folder, f"UPDATE records SET at_ms = 0 WHERE {lost}")
    assert (command(folder, "recover")[0], command(folder, "audit")[0]) == (0, 0)
    assert report(folder, "meters") == meters
    assert report(folder, "history") == (history if "seq" not in lost else history[:2])
    assert expected_totals(folder) == expected


def test_one_that_has_lost_its_log_keeps_its_waiting_win(build, command, tmp_path):
    folder = Folder(old_folder("waiting-win", tmp_path))
    stores.lose_the_log(folder)
    folder.witness.write_bytes(stores.from_an_earlier_boot(folder.witness.read_bytes()))
    assert "$250.00" in command(folder, "recover")[2]
    command(folder, "recover", "--credit", 75)
    cabinet = build(data=folder.path)
    cabinet.press("collect")
    assert (cabinet.credit, cabinet.meters["money_in"], cabinet.audits_clean) == (25075, 100, True)


def test_a_table_that_does_not_decode_is_not_damage(build, command, tmp_path):
    folder = Folder(old_folder("stopped", tmp_path))
    with closing(sqlite3.connect(folder.journal)) as db, db:
        (body,) = db.execute(
            "SELECT replace(body, '\"lucky\":true', '\"lucky\":7') FROM state"
        ).fetchone()
        db.execute("UPDATE state SET body = ?, crc = ?", (body, crc32(body.encode())))
    before = stores.files(folder.path)
    with pytest.raises(Refusal, match="table of slot is undamaged"):
        build(data=folder.path)
    assert (command(folder, "meters")[0], command(folder, "recover")[0]) == (0, 1)
    assert stores.files(folder.path) == before
    assert command(folder, "recover", "--drop-game")[0] == 0
    assert build(data=folder.path).credit == 125


def test_a_game_upgrades_its_own_table_once(build, tmp_path, monkeypatch):
    cabinet = build(data=old_folder("slot", tmp_path))
    with monkeypatch.context() as later:
        upgrade = lambda table: table | {"upgrades": table.get("upgrades", 0) + 1}  # noqa: E731
        fields = [("upgrades", int, 0)]
        later.setattr(Slot, "table_type", defstruct("Later", fields, bases=(SlotTable,)))
        later.setattr(Slot, "table_upgrades", (upgrade,))
        cabinet.run("power-cut; power-cut")
        table = cabinet.sim.cabinet.status.visible.tables["slot"]
        assert (table.upgrades, cabinet.cards) == (1, ["RS", "?S", "?S", "?T"])
    with pytest.raises(Refusal, match="newer than this release"):
        cabinet.power_cut()
    assert not cabinet.sim.folder.damage.exists()
