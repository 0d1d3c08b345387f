"""An amount stays in the currency that it was recorded in."""

import csv
import io

import pytest

from tests.journal.stores import PAY, SPIN, close_period, play_days
from tests.visitor import LABELS

EUROS = {"machine.currency": "€"}


@pytest.fixture
def changed(cabinet):
    """Period 1 took $1.00. Period 2 took $0.25 and paid out $1.25, and then took €2.00."""
    play_days(cabinet, (1,), spins=1)
    cabinet.run(f"coin 25; {PAY}")
    cabinet.restart_with(EUROS)
    cabinet.run(f"coin 100 100; {SPIN}; {SPIN}")
    return cabinet


def test_every_report_keeps_each_currency_apart(changed, report):
    close_period(changed)

    def amounts(name, key):
        return [(row["currency"], row[key]) for row in report(changed.sim.folder, name)]

    assert amounts("days", "money_in") == [("$", 125), ("€", 200)]
    assert amounts("periods", "takings") == [("$", 100), ("$", -100), ("€", 200)]
    assert amounts("history", "stake") == [("$", 40), ("€", 40), ("€", 40)]
    assert amounts("bonuses", "amount") == amounts("history", "stake")
    assert ("$", 125) in amounts("events", "amount")
    assert ("€", "$ to €") in amounts("events", "detail")
    for span in ((), ("--from", "2026-12-01")):
        meters = report(changed.sim.folder, "meters", *span)
        parts = (meters, *meters["earlier_currencies"])
        assert [(each["currency"], each["wagered"]) for each in parts] == [("€", 80), ("$", 40)]
    assert changed.audits_clean


def test_tables_and_csv_have_each_amounts_own_sign(changed, command):
    folder = changed.sim.folder
    assert [line.split()[-1] for line in command(folder, "bonuses")[1].splitlines()[2:-1]] == [
        *("$0.40", "€0.40", "€0.40")
    ]
    present, earlier = command(folder, "meters")[1].split("Earlier, in $:")
    assert ("$" in present, "€2.00" in present, "€" in earlier) == (False, True, False)
    rows = csv.DictReader(io.StringIO(command(folder, "meters", "--format", "csv")[1]))
    assert [tuple(row.values())[:4] for row in rows if row["meter"] == "money_in"] == [
        ("lifetime", "money_in", "200", "€"),
        ("period", "money_in", "200", "€"),
        ("lifetime in $", "money_in", "125", "$"),
        ("period in $", "money_in", "25", "$"),
    ]


def test_no_series_of_the_metrics_holds_two(changed, command):
    lines = command(changed.sim.folder, "metrics", "-")[1].splitlines()
    assert [line for line in lines if line.startswith("cabinet_money_in")] == [
        f'cabinet_money_in_cents_total{{{LABELS},currency="€"}} 200',
        f'cabinet_money_in_cents_total{{{LABELS},currency="$"}} 125',
    ]


def test_the_menu_keeps_each_currency_apart(changed):
    changed.open_menu("Accounting", "Meters")
    assert changed.rows["Money in"] == ["€2.00", "€2.00"]
    changed.open_menu("Accounting", "Earlier, in $", "Meters")
    assert changed.rows["Money in"] == ["$0.25", "$1.25"]
    changed.open_menu("Accounting", "Takings by day")
    assert changed.rows["Tue 1 Dec"] == ["$0.00, €2.00"]
    changed.open_menu("Recall")
    assert [row[1] for row in changed.page["rows"]] == ["€0.40", "€0.40", "$0.40"]
    changed.press("up", "select")
    assert (changed.rows["Stake"], changed.view.page.figure.amounts.price(5)) == (
        ["$0.40"],
        "$0.05",
    )
    close_period(changed)
    changed.open_menu("Accounting", "Closed periods", "Period 2")
    assert changed.rows["Takings"] == ["-$1.00", "€2.00"]


def test_the_last_win_is_not_shown_under_the_new_sign(cabinet):
    cabinet.run(f"coin 100; stack RS RS RS BT; pull; press card1; press card2; press card3; {PAY}")
    cabinet.restart_with(EUROS)
    assert (cabinet.view.amounts.price(5), cabinet.win) == ("€0.05", 0)


def test_going_back_takes_up_the_old_meters_and_the_counters_never_fall(changed):
    changed.run(PAY)
    changed.restart_with({})
    changed.insert(10)
    outputs = changed.sim.cabinet.outputs
    assert (changed.meters["money_in"], outputs.money_in, outputs.money_out) == (135, 335, 325)
    assert (changed.lifetime["period"]["money_in"], changed.audits_clean) == (35, True)


def test_free_play_keeps_its_balance(build):
    cabinet = build(changes={"machine.free_play": True})
    cabinet.run(SPIN.replace("yes", "no"))
    balance = cabinet.credit
    cabinet.restart_with({"machine.free_play": True, **EUROS})
    assert (cabinet.credit, cabinet.lifetime["free_play"]["wagered"]) == (balance, 0)
    assert cabinet.audits_clean


def test_a_collection_empties_the_box_of_the_earlier_currency_too(changed):
    changed.open_menu("Accounting", "Collect cash", "Cash box")
    changed.run(f"enter 2.00; press confirm; press resume; {PAY}")
    changed.restart_with({})
    changed.open_menu("Accounting", "Collect cash")
    assert (changed.rows["Cash box"][0], changed.audits_clean) == ("$0.00", True)
