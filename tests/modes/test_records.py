"""Tickets and prizes in the reports, and through a recovery and a restore."""

import re
import sqlite3
from contextlib import closing
from zlib import crc32

import pytest

from cabinet.journal.audit import audit
from tests.modes.playing import ROYAL, lose_the_state, spin
from tests.visitor import LABELS

NAME = '=1+1, "A\\B"'
PRIZES = [
    {"name": NAME, "stock": 2, "win_at_least": 6},
    {"name": "plays", "stock": 9, "win_at_least": 1},
]
DAY_MS = 86_400_000


@pytest.fixture
def arcade(build):
    """It has dispensed 27 tickets, and owes 12."""
    visitor = build("tickets")
    visitor.insert(25, 25, 25, 25)
    spin(visitor, 27)
    visitor.fault("hopper-empty")
    spin(visitor, 12)
    return visitor


@pytest.fixture
def party(build):
    """Two guests yesterday, and one today whose prize is waiting."""
    visitor = build("party", {"event.prize": PRIZES, "event.next_guest_s": 0})
    for coins, decision in ((216, "claimed"), (0, "resume")):
        spin(visitor, coins)
        visitor.press("service", decision)
    overnight(visitor)
    spin(visitor, 12)
    return visitor


def stopped(visitor):
    visitor.leave()
    return visitor.sim.folder.path


def overnight(visitor):
    visitor.sim.power_off()
    visitor.sim.run_for(DAY_MS)
    started(visitor)


def started(visitor):
    visitor.sim.power_on()
    visitor.wait(0)


def test_reports_keep_tickets_apart_from_money(arcade, command):
    data = stopped(arcade)
    meters = command("meters --format json", data)
    tickets = {"tickets_won": 39, "tickets_out": 27, "tickets_owed": 12, "in_dispenser": -27}
    money = {"credit": 20, "takings": 100, "money_out": 0, "won": 195, "redeemed": 195}
    assert (tickets | money).items() <= meters.items()
    (day,) = command("days --format csv", data)
    assert (day["tickets_won"], day["tickets_out"], day["money_out"]) == ("39", "27", "0")
    assert [game["tickets"] for game in command("history --format csv", data)] == ["27", "12"]
    assert "ticket-out" not in command("events", data)
    table = [line.split() for line in command("meters", data).splitlines()]
    assert ["tickets", "won", "39", "39"] in table
    assert ["redeemed", "$1.95", "$1.95"] in table
    metrics = command("metrics", data).splitlines()
    for name, value in (("tickets_out_total", 27), ("tickets_owed", 12), ("owed_cents", 0)):
        assert f"cabinet_{name}{{{LABELS}}} {value}" in metrics


def test_reports_count_plays_and_prizes_by_day(party, command):
    data = stopped(party)
    days = command("days --format json", data)
    assert [(day["plays"], day["prizes"]) for day in days] == [(2, {NAME: 1}), (1, {"plays": 1})]
    columns = ("plays", "prizes_claimed", f"prize: {NAME}", "prize: plays", "wagered")
    rows = [[day[column] for column in columns] for day in command("days --format csv", data)]
    assert rows == [["2", "1", "1", "0", "0"], ["1", "0", "0", "1", "0"]]
    assert "$" not in command("days", data)
    meters = command("meters --format json", data)
    assert (meters["stock"], meters["prize"]) == ({NAME: 1, "plays": 8}, "plays")


def test_a_prizes_name_stays_text(party, command):
    data = stopped(party)
    assert command("history --format csv", data)[0]["prize"] == f"'{NAME}"
    assert f"'{NAME}" in [event["detail"] for event in command("events --format csv", data)]
    assert f"prize: {NAME}" in [row["scope"] for row in command("meters --format csv", data)]
    line = rf'cabinet_prize_stock{{{LABELS},prize="=1+1, \"A\\B\""}} 1'
    assert line in command("metrics", data).splitlines()


def test_other_cabinets_reports_have_no_columns_for_either(cabinet, command):
    cabinet.insert(25)
    data = stopped(cabinet)
    for report in ("meters", "days --format csv", "history --format csv", "metrics", "audit"):
        assert not re.search("ticket|prize", str(command(report, data)))


def rewrite(folder, table, change):
    """Change each row's body, and give it a good checksum."""
    with closing(sqlite3.connect(folder.journal)) as db, db:
        for key, body in db.execute(f"SELECT rowid, body FROM {table}").fetchall():
            changed = change(body)
            assert changed != body
            values = changed, crc32(changed.encode()), key
            db.execute(f"UPDATE {table} SET body = ?, crc = ? WHERE rowid = ?", values)
    folder.witness.unlink()


def disagreements(folder):
    return [check.meter for check in audit(folder) if check.stored != check.rebuilt]


def test_the_audit_finds_tickets_that_the_records_do_not_bear_out(arcade):
    stopped(arcade)
    rewrite(arcade.sim.folder, "state", lambda body: body.replace('"held":-27', '"held":0'))
    assert disagreements(arcade.sim.folder) == ["in_dispenser"]


def test_the_audit_finds_a_prize_that_the_records_do_not_bear_out(party):
    stopped(party)
    rewrite(
        party.sim.folder, "state", lambda body: body.replace('"waiting":"plays"', '"waiting":""')
    )
    assert disagreements(party.sim.folder) == ["prize.plays.waiting"]


def test_days_that_were_stored_before_prizes_were_counted_still_audit(cabinet):
    cabinet.insert(25)
    overnight(cabinet)
    stopped(cabinet)
    rewrite(cabinet.sim.folder, "days", lambda body: body.replace(',"prizes":{}', ""))
    assert disagreements(cabinet.sim.folder) == []


def test_the_records_alone_give_back_the_tickets_owed_and_the_mode(arcade, command):
    data = stopped(arcade)
    lose_the_state(arcade.sim.folder)
    said = command("recover", data)
    assert "from the journal's records" in said
    assert "Tickets owed, which wait for the attendant: 12." in said
    arcade.sim.mend()
    started(arcade)
    arcade.press("service", "dispense")
    assert (arcade.tilt, arcade.credit, arcade.sim.rig.hopper.given_coins) == (None, 20, 39)
    assert arcade.audits_clean


def test_a_waiting_win_whose_game_is_lost_becomes_tickets(build, command):
    arcade = build("tickets")
    arcade.run(f"coin 25; {ROYAL}")
    data = stopped(arcade)
    arcade.sim.folder.key.unlink()
    assert "is added to the tickets owed" in command("recover", data)
    started(arcade)
    assert (arcade.credit, arcade.screen, arcade.tickets["to_come"]) == (0, "hand-pay", 5000)
    assert arcade.audits_clean


def test_the_records_alone_give_back_the_stock_and_the_waiting_prize(party, command):
    data = stopped(party)
    lose_the_state(party.sim.folder)
    assert "A prize still waits to be claimed: plays." in command("recover", data)
    started(party)
    assert (party.screen, party.stock) == ("prize", {NAME: 1, "plays": 8})
    party.restart_with({"event.prize": PRIZES}, "party")
    party.press("service", "claimed")
    assert party.view.banner.seconds == 10
    assert party.audits_clean


def backed_up(visitor, command, tmp_path):
    command(f"backup {tmp_path / 'copy.backup'}", visitor.sim.folder.path)
    return f"restore {tmp_path / 'copy.backup'} --credit 0 --keep-settings"


def test_a_restore_does_not_pay_the_backups_tickets_again(arcade, command, tmp_path):
    restore = backed_up(arcade, command, tmp_path)
    arcade.run("fault clear; press service; press resume")
    assert "are taken as paid: 12." in command(restore, stopped(arcade))
    started(arcade)
    assert (arcade.sim.rig.hopper.given_coins, arcade.lifetime["in_dispenser"]) == (39, -39)
    assert (arcade.tickets["to_come"], arcade.meters["tickets_corrected"]) == (0, -12)
    assert arcade.audits_clean


def test_a_restore_keeps_the_stock_and_the_prize_as_they_really_are(party, command, tmp_path):
    restore = backed_up(party, command, tmp_path)
    party.press("service", "claimed")
    spin(party, 216)
    command(restore, stopped(party))
    started(party)
    assert (party.prize, party.stock, party.meters["plays"]) == (NAME, {NAME: 0, "plays": 8}, 3)
    assert party.audits_clean
    assert "Check it in the menu" in command(restore, tmp_path / "new-card")
    assert command("meters --format json", tmp_path / "new-card")["prize"] is None
