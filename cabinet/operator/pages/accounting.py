"""Meters, returns and takings. Each comes from a running total, so none reads the records."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from math import sqrt

from cabinet.front.view import Bar, Chart, Mood
from cabinet.journal import days
from cabinet.journal.folder import Folder
from cabinet.journal.reader import reading
from cabinet.machine.books import COUNTERS, METERS, TILL_METERS, Totals
from cabinet.machine.events import PeriodClosed
from cabinet.operator import reports
from cabinet.operator.desk import Desk
from cabinet.operator.menu import Builder, Item, Menu, Sheet, key
from cabinet.operator.pages import cash, dialogs, logs, pays

CHART_DAYS = 14
_TITLES = {
    "money_out": "Paid by the hopper",
    "hand_paid": "Paid by hand",
    "overpaid": "Overpaid by the hopper",
    "granted": "Service credit given",
    "revoked": "Service credit taken back",
    "test_in": "Test coins in",
    "test_out": "Test coins out",
    "refilled": "Hopper refills",
}


def accounting(menu: Menu) -> Sheet:
    desk, books = menu.desk, menu.desk.state.books
    hopper = Item("Hopper", desk.money(books.till.hopper), note="Its float.", opens=cash.hopper)
    takings = desk.money(reports.takings(books.this_period.meters))
    items = (
        Item("Meters", f"{takings} taken this period", opens=_meters),
        Item("Games this period", opens=partial(_games, "Games this period", lifetime=False)),
        Item("Games in all", opens=partial(_games, "Games in all", lifetime=True)),
        Item("Return against theory", opens=_returns),
        Item("Takings by day", opens=partial(_takings, 0)),
        Item("Bonus log", opens=logs.bonuses()),
        *[hopper] * bool(desk.terms.house.hopper_coin_cents),
        Item("Collect cash", desk.money(books.till.box), opens=cash.collection),
        Item("Close the period", f"Period {books.period}", opens=_closing),
        Item("Closed periods", opens=logs.periods(_closed)),
    )
    return Sheet("Accounting", items, "Free play is in none of these figures.")


def _rows(desk: Desk, *columns: Totals) -> Iterator[Item]:
    first, *rest = (desk.money(reports.takings(each.meters)) for each in columns)
    note = "Money in, less all that was paid by the hopper and by hand."
    yield Item("Takings", first, tuple(rest), note, "good")
    for meter in (*METERS, *TILL_METERS):
        dress = "{:,}".format if meter in COUNTERS else desk.money
        first, *rest = (dress(each.meters.get(meter, 0)) for each in columns)
        yield Item(_TITLES.get(meter, meter.replace("_", " ").capitalize()), first, tuple(rest))


def _meters(menu: Menu) -> Sheet:
    books = menu.desk.state.books
    items = tuple(_rows(menu.desk, books.this_period, books.lifetime))
    note = f"The credit meter shows {menu.desk.money(books.cash.credit)}."
    return Sheet("Meters", items, note, ("Meter", f"Period {books.period}", "Lifetime"))


def _closed(title: str, totals: Totals) -> Builder:
    return lambda menu: Sheet(title, tuple(_rows(menu.desk, totals)))


def _games(title: str, menu: Menu, lifetime: bool) -> Sheet:
    desk, books = menu.desk, menu.desk.state.books
    items = []
    for account, meters in (books.lifetime if lifetime else books.this_period).accounts.items():
        wagered, paid = meters["wagered"], meters.get("won", 0) + meters.get("bonus_paid", 0)
        amounts = tuple(map(desk.money, (wagered, paid, wagered - paid)))
        items.append(Item(pays.account_title(account), f"{meters['games_played']:,}", amounts))
    note = "Won includes bonuses." if items else "No game has been paid for yet."
    return Sheet(title, items, note, ("Game", "Played", "Wagered", "Won", "Kept"))


def _returns(menu: Menu) -> Sheet:
    books, items = menu.desk.state.books, []
    for account, meters in books.cash.accounts.items():
        title = pays.account_title(account)
        if (theory := books.theory.get(account)) is None:
            paid = meters.get("won", 0) / meters["wagered"]
            note = "It has no exact theory, or no finished game yet."
            items.append(
                Item(title, f"{meters['games_played']:,}", (f"{paid:.2%}", "-", "-"), note)
            )
            continue
        actual, expected = theory.paid / theory.wagered, theory.expected / 1000 / theory.wagered
        spread = logs.DEVIATIONS * sqrt(theory.variance) / theory.wagered
        likely = f"{max(0, expected - spread):.0%} to {expected + spread:.0%}"
        figures = (f"{actual:.2%}", f"{expected:.2%}", likely)
        high = actual > expected + spread
        note = "Above the range. One large win can do that; if it stays so, run: cabinet audit"
        items.append(Item(title, f"{theory.games:,}", figures, note * high, "bad" if high else ""))
    note = (
        "Theory is best play, under the pays that each game began with. Players who err return "
        "less. The range holds 99 times in 100 over many games."
    )
    heads = ("Game", "Played", "Actual", "Theory", "Range")
    return Sheet("Return against theory", items, note, heads)


def _takings(pages_back: int, menu: Menu) -> Sheet:
    desk = menu.desk
    last = desk.system.now().date() - timedelta(CHART_DAYS * pages_back)
    dates = [last - timedelta(back) for back in range(CHART_DAYS)]
    found = desk.ask(_daily, desk.folder, days.Span(dates[-1], last)) or {}
    items, bars, total = [], [], 0
    for day in dates:
        meters = found.get(day, {})
        taken, kept = meters.get("money_in", 0), reports.takings(meters)
        note = (
            f"{day:%A %-d %B %Y}: {desk.money(taken)} in, {desk.money(taken - kept)} out, "
            f"{meters.get('games_played', 0):,} games."
        )
        mood: Mood = "bad" if kept < 0 else ""
        items.append(Item(f"{day:%a %-d %b}", desk.money(kept), note=note, mood=mood))
        bars.append(Bar(f"{day.day}", taken, taken - kept))
        total += kept
    later = partial(menu.swap, partial(_takings, pages_back - 1)) if pages_back else None
    keys = {
        2: key("earlier", "Earlier", partial(menu.swap, partial(_takings, pages_back + 1))),
        3: key("later", "Later", later),
    }
    caption = f"{desk.money(total)} in {CHART_DAYS} days"
    chart = Chart(caption, tuple(reversed(bars)), CHART_DAYS - 1 - menu.selected)
    return Sheet("Takings by day", items, figure=chart, keys=keys)


def _daily(folder: Folder, span: days.Span) -> dict[date, dict[str, int]]:
    with reading(folder) as reader:
        return days.each(reader.db, span)


def _closing(menu: Menu) -> Sheet:
    books = menu.desk.state.books
    return dialogs.confirm(
        f"Close period {books.period}",
        "Its figures are kept under Closed periods. The lifetime meters do not change.",
        "Close it",
        partial(menu.record, PeriodClosed(), menu.done(f"Period {books.period} is closed.")),
        tuple(_rows(menu.desk, books.this_period))[:8],
    )(menu)
