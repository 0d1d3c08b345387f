import json
from datetime import datetime
from random import Random

import pytest

from cabinet.journal import recovery
from cabinet.journal.folder import Folder
from cabinet.journal.opening import reading
from cabinet.journal.posting import post_line
from cabinet.machine.books import Books
from tests.journal.stores import SPIN, alter, old_folder, play_days

LOSE = SPIN.replace("bonus yes", "bonus no")


@pytest.fixture
def report(command):
    """The rows, and the notes."""

    def report(folder, *words, name="timeline"):
        path = folder.sim.folder.path if hasattr(folder, "sim") else folder
        status, printed, said = command(name, "--data", path, "--format", "json", *words)
        assert status == 0, said
        return json.loads(printed), said

    return report


def money(rows):
    return [(r["kind"], r["amount"], r["credit"]) for r in rows if r["kind"] != "event"]


def at(cabinet, day, hour, minute=0):
    cabinet.sim.system.set_clock(datetime(2027, 1, day, hour, minute))


def test_a_coins_pulses_a_game_and_a_payout_are_a_row_each(build, report):
    cabinet = build("hopper")
    cabinet.run(f"coin 100; wait 1; coin 25; {LOSE}; stack RS BS RS BT; bonus no; pull; coin 100")
    cabinet.run("press card1; press card2; press card3; wait 1; coin 5; press cash-out")
    assert money(report(cabinet)[0]) == [
        *(("coin", 100, 100), ("coin", 25, 125), ("game", -40, 85), ("in-play", -40, 45)),
        *(("coin", 100, 145), ("game", -40, 145), ("coin", 5, 150), ("payout", 150, 0)),
    ]


def test_quick_coins_of_an_acceptor_with_no_pulses_stay_apart(build, report):
    cabinet = build("cctalk")
    cabinet.insert(25, 25, 25)
    assert money(report(cabinet)[0]) == [("coin", 25, 25), ("coin", 25, 50), ("coin", 25, 75)]


@pytest.mark.slow
def test_old_pulses_are_read_by_the_settings_of_their_day(cabinet, report):
    for day in (1, 2):
        at(cabinet, day, 12)
        cabinet.insert(25)
    cabinet.restart_with({}, "cctalk")
    assert money(report(cabinet, "--from", "2027-01-02", "--to", "2027-01-02")[0])[0] == (
        "coin",
        25,
        50,
    )


def test_a_dollar_that_was_not_credited_is_explained(cabinet, report):
    at(cabinet, 9, 23, 50)
    cabinet.run("coin 25; signal coin 400; fault coin-jam; wait 5")
    at(cabinet, 10, 1)
    rows, said = report(cabinet, "--from", "2027-01-10 00:20", "--to", "2027-01-10 00:30")
    assert rows == []
    assert "left the credit at $0.25. Play was stopped by: coin-jam." in said
    cabinet.run("press service; fault clear")
    assert report(cabinet, "--from", "2027-01-10")[0][0]["tilts"] == ["coin-jam"]
    faults = [row["name"] for row in report(cabinet)[0] if row["kind"] == "fault"]
    assert faults[:2] == ["pulse-ignored", "coin-jam"]
    at(cabinet, 10, 20)
    cabinet.insert(5)
    at(cabinet, 10, 22)
    cabinet.power_cut()
    rows, said = report(cabinet, "--from", "2027-01-10 20:55", "--to", "2027-01-10 21:05")
    assert (rows, said.count("lost power or crashed at 2027-01-10 20:00:0")) == ([], 1)
    assert "stopped by" not in said


@pytest.mark.parametrize("meanwhile", ["wait 1500", "power-cut"])
def test_a_jam_says_that_the_gate_was_shut_and_its_clearing_is_no_coin(cabinet, report, meanwhile):
    cabinet.run(f"fault coin-jam; wait 5; {meanwhile}; wait 5; fault clear; wait 2")
    assert "pulse-ignored" not in cabinet.events
    (jam,) = (row for row in report(cabinet)[0] if row["name"] == "coin-jam")
    assert jam["detail"].endswith("the coin gate was shut from then until it cleared")
    cabinet.open_menu("Timeline", "Coin jam cleared")
    assert "this row is not a coin" in cabinet.page["note"]
    cabinet.run("choose Coin jam cleared; press down" + "; press down" * (meanwhile == "power-cut"))
    assert cabinet.page["note"].endswith("until it cleared. Device: coin.")


def test_a_time_is_what_the_clock_showed_however_it_was_set(cabinet, report):
    cabinet.insert(100, 100)
    visits = ("Asia/Tokyo", 9, 21), ("Asia/Tokyo", 9, 22), ("UTC", 9, 21), ("UTC", 11, 21)
    for zone, day, hour in (*visits, ("America/Chicago", 9, 21)):
        cabinet.sim.system.set_zone(zone)
        at(cabinet, day, hour)
        cabinet.run(SPIN)
    span = "--from", "2027-01-09 21:00", "--to", "2027-01-09T21:00"
    for name in ("timeline", "history", "bonuses"):
        found = [row["time"][-6:] for row in report(cabinet, *span, name=name)[0]]
        assert found == ["+09:00", "+00:00", "-06:00"]
        found = [row["time"][-6:] for row in report(cabinet, *span, "--last", 2, name=name)[0]]
        assert found == ["+00:00", "-06:00"]
    assert report(cabinet, *span, name="events")[0] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("timeline", "--from", "2027-01-31 25:00"), "a time such as"),
        (("events", "--to", "2027-01-31T21:00:00+01:00"), "with no zone"),
        (("days", "--from", "2027-01-31 21:00"), "whole days"),
    ],
)
def test_a_bad_time_is_refused(command, capsys, words, cause):
    with pytest.raises(SystemExit):
        command(*words)
    assert cause in capsys.readouterr().err


def credits_by_record(folder):
    books, currency, found = Books(), "", {}
    with reading(folder) as reader:
        for line in reader.between(1, reader.snapshot.head.seq):
            books, currency = post_line(books, currency, line), line.currency
            found[line.seq] = books.cash.credit
    return found


def test_every_credit_is_the_books_own_and_every_cent_is_in_a_row(build, report):
    cabinet, random = build("hopper", {"machine.speed": 300}), Random(7)
    steps = ("coin 25", "coin 100", "pull", "pull", "press card1; press card2; press card3")
    for _ in range(30):
        if random.random() < 0.2:
            at(cabinet, random.randrange(1, 5), random.randrange(24))
        if "cash-out" in cabinet.actions and random.random() < 0.15:
            cabinet.press("cash-out")
        cabinet.run(random.choice(steps))
    rows, truth = report(cabinet)[0], credits_by_record(cabinet.sim.folder)
    assert [row["credit"] for row in rows] == [truth[row["seq"]] for row in rows]
    for kind, meter in ("coin", "money_in"), ("payout", "money_out"):
        assert (
            sum(row["amount"] for row in rows if row["kind"] == kind) == cabinet.meters[meter] > 0
        )
    for day in ("2027-01-02", "2027-01-03"):
        wanted = [row for row in rows if row["time"].startswith(day)]
        assert report(cabinet, "--from", day, "--to", day)[0] == wanted


@pytest.mark.slow
def test_damage_is_refused_and_lost_records_hide_the_credit(cabinet, command, report):
    play_days(cabinet, (1, 2, 3), spins=0)
    cabinet.leave()
    folder = cabinet.sim.folder
    coins = [row["seq"] for row in report(cabinet)[0] if row["kind"] == "coin"]
    alter(folder, f"DELETE FROM records WHERE seq = {coins[1] - 3}")
    status, printed, said = command("timeline", "--data", folder.path)
    assert (status, printed, "is missing" in said) == (1, "", True)
    recovery.recover(folder, datetime(2026, 12, 4))
    rows, said = report(cabinet)
    assert money(rows)[:5] == [
        *(("coin", 100, 100), ("coin", 80, 180), ("gap", 0, None)),
        *(("coin", 15, None), ("coin", 100, None)),
    ]
    assert (rows[-1]["credit"], "is missing" in said) == (300, True)


@pytest.mark.parametrize("name", ["payout", "recovered", "currency"])
@pytest.mark.slow
def test_what_the_first_release_wrote_is_read(tmp_path, report, name):
    path = old_folder(name, tmp_path)
    rows, truth = report(path)[0], credits_by_record(Folder(path))
    assert [row["credit"] for row in rows] == [truth[row["seq"]] for row in rows]


def test_the_menu_goes_to_a_time_and_opens_a_game_there(cabinet):
    cabinet.insert(100)
    at(cabinet, 8, 21)
    cabinet.run(f"{LOSE}; wait 60; coin 25")
    at(cabinet, 9, 10)
    cabinet.run(LOSE)
    cabinet.press(*["service"] * 70)
    for page in ("Timeline", "Recall"):
        cabinet.open_menu(page)
        cabinet.run("press go-to-time; enter 2027-01-08 21:00")
        assert cabinet.page["selected"] == "8 Jan 21:00  ·  Slot TRACS"
        cabinet.press("select")
        assert cabinet.rows["Credit after"] == ["$0.60"]
        cabinet.press("back")
        assert cabinet.page["selected"] == "8 Jan 21:00  ·  Slot TRACS"
    cabinet.open_menu("Timeline")
    cabinet.run("press go-to-time; enter 2027-02-30 21:00")
    assert "no such time" in cabinet.page["message"]
    cabinet.run("enter 2027-01-08 21:01")
    assert cabinet.rows[cabinet.page["selected"]] == ["$0.25", "$0.85"]
    cabinet.pick("Later")
    cabinet.pick("Later")
    assert "Earlier" in cabinet.rows
    assert "Later" not in cabinet.rows
