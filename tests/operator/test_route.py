import json
from datetime import datetime
from types import SimpleNamespace

import pytest

from cabinet.journal.backup import back_up
from cabinet.journal.folder import Folder
from cabinet.journal.restore import restore
from tests.journal.stores import old_folder, overwrite, root_page


@pytest.fixture
def stick(tmp_path):
    return tmp_path / "stick"


@pytest.fixture
def keep(stick):
    def keep(cabinet, name):
        back_up(cabinet.sim.folder, path := stick / "TRACS" / f"{name}.backup", "")
        return path

    return keep


@pytest.fixture
def route(command, stick):
    def route(*words):
        status, printed, said = command("route", stick, "--format", "json", *words)
        found = json.loads(printed)
        rows = [(each["serial"], each["money_in"]) for each in found["cabinets"]]
        totals = [(t["currency"], t["money_in"], t["complete"]) for t in found["totals"]]
        return status, rows, totals, said

    return route


def test_each_cabinet_counts_once_and_each_currency_apart(build, keep, route, command, stick):
    for serial, currency in ("A", "$"), ("B", "$"), ("C", "€"):
        cabinet = build(changes={"machine.serial": serial, "machine.currency": currency})
        for day, cents in (1, 100), (2, 25):
            cabinet.sim.system.set_clock(datetime(2027, 2, day, 12))
            cabinet.insert(cents)
            keep(cabinet, f"{serial}/{3 - day}")
    (stick / "TRACS/A/._1.backup").write_text("A Mac's note on that file")
    every = [("A", 125), ("B", 125), ("C", 125)]
    assert route() == (0, every, [("$", 250, True), ("€", 125, True)], "")
    _, _, totals, said = route("--from", "2027-02-02", "--to", "2027-02-07")
    assert totals == [("$", 50, True), ("€", 25, True)]
    assert "B: Its records end on 2027-02-02." in said
    assert command("route", stick)[1].splitlines()[-3].split()[:2] == ["Total", "$2.50"]
    rows = command("route", stick, "--format", "csv")[1].splitlines()
    assert [row.split(",")[0] for row in rows[1:]] == ["cabinet"] * 3 + ["total"] * 2


@pytest.mark.slow
def test_the_records_tell_cabinets_apart_whatever_their_serials(build, keep, route):
    one, other = build(), build()
    one.insert(100)
    other.insert(25)
    keep(one, "one")
    keep(other, "other")
    _, rows, _, said = route()
    assert (rows, "2 cabinets have the serial SIM" in said) == ([("SIM", 100), ("SIM", 25)], True)
    other.restart_with({"machine.serial": "B"})
    other.insert(5)
    keep(other, "renamed")
    assert route() == (0, [("B", 30), ("SIM", 100)], [("$", 130, True)], "")


@pytest.mark.slow
def test_a_restored_cabinet_counts_once_and_is_incomplete(cabinet, keep, route):
    cabinet.insert(25)
    early = keep(cabinet, "early")
    cabinet.insert(100)
    keep(cabinet, "late")
    cabinet.leave()
    restore(cabinet.sim.folder, early, datetime(2040, 1, 1), 0, None)
    keep(cabinet, "restored")
    _, rows, totals, said = route()
    assert (rows, totals, "late.backup" in said) == ([("SIM", 25)], [("$", 25, False)], True)


@pytest.mark.slow
def test_a_backup_of_the_first_release_counts_until_its_cabinet_has_a_newer(
    build, keep, route, stick, tmp_path
):
    old_folder("slot/backups", stick)
    old_folder("currency.backup", stick)
    status, before, _, _ = route()
    assert (status, {serial for serial, _ in before}, len(before)) == (0, {""}, 3)
    cabinet = build(data=Folder(old_folder("slot", tmp_path)).path)
    keep(cabinet, "upgraded")
    assert route()[1] == [*before[:2], ("SIM", cabinet.meters["money_in"])]


@pytest.mark.parametrize("harmed", ["old", "new"])
def test_a_damaged_backup_is_named_and_fails_the_total(cabinet, keep, route, harmed):
    paths = {}
    for name in ("old", "new"):
        cabinet.insert(25)
        paths[name] = keep(cabinet, name)
    at = root_page(SimpleNamespace(journal=paths[harmed]), "records")
    overwrite(paths[harmed], at, b"\xff" * 200)
    status, _, totals, said = route()
    assert (status, totals) == (1, [("$", 50 if harmed == "old" else 25, False)])
    assert f"leave out what could not be read: {paths[harmed]}" in said


def test_nothing_to_add_up_is_refused(command, stick):
    assert "no file or folder" in command("route", stick)[2]
    stick.mkdir()
    assert "no .backup file" in command("route", stick)[2]


def test_statements_add_up_with_a_collection_made_next_morning(build, keep, command, stick):
    for serial, share, counts in ("A", 40, ("1.00", "0.75")), ("B", 25, ("1.00",)), ("C", 10, ()):
        cabinet = build(changes={"machine.serial": serial, "cash.venue_share": share})
        for week, counted in enumerate(counts):
            cabinet.sim.system.set_clock(datetime(2027, 2, 7 + 7 * week, 21))
            cabinet.insert(100)
            cabinet.sim.system.set_clock(datetime(2027, 2, 8 + 7 * week, 9))
            cabinet.open_menu("Collect and close")
            cabinet.run(f"enter {counted}; press confirm; press confirm; press resume")
        keep(cabinet, serial)

    def added(*words):
        found = json.loads(command("route", stick, "--statements", "--format", "json", *words)[1])
        names = "takings", "counted", "shortage", "venue_share", "operator_share"
        assert "C: It has no closed period to add." in found["notes"]
        periods = [(each["serial"], each["period"]) for each in found["statements"]]
        return periods, [found["totals"][0][name] for name in names]

    assert added() == ([("A", 2), ("B", 1)], [200, 175, 25, 65, 135])
    assert added("--to", "2027-02-08") == ([("A", 1), ("B", 1)], [200, 200, 0, 65, 135])
    total = command("route", stick, "--statements")[1].splitlines()[-2].split()
    assert total == ["Total", "$2.00", "$1.75", "$0.25", "$0.65", "$1.35"]
    rows = command("route", stick, "--statements", "--format", "csv")[1].splitlines()
    assert [row.split(",")[0] for row in rows[1:]] == ["statement", "statement", "total"]
