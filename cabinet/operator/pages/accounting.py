"""Meters, returns and takings. Each comes from a running total, so none reads the records."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import sqrt

from cabinet.errors import Refusal
from cabinet.journal.folder import Folder
from cabinet.journal.reader import reading
from cabinet.journal.recorder import DAMAGED
from cabinet.machine.books import COUNTERS, METERS, TILL_METERS, Books, Totals
from cabinet.machine.tilts import TILTS
from cabinet.model import money
from cabinet.operator import gap_notes, reports
from cabinet.operator.context import Desk
from cabinet.operator.menu import Builder, Item, Menu, Sheet
from cabinet.operator.pages import cash, dialogs, logs, pays, takings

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
    desk = menu.desk
    currency, books = _books(desk)
    hopper = Item("Hopper", desk.money(books.till.hopper), note="Its float.", opens=cash.hopper)
    items = (
        *_figures(currency, books, None),
        Item("Takings by day", opens=takings.by_day),
        Item("Bonus log", opens=logs.bonuses()),
        *([hopper] if desk.terms.policy.hopper_coin_cents else []),
        Item("Collect cash", desk.money(books.till.box), opens=cash.collection),
        Item("Close the period", f"Period {books.period}", opens=_closing),
        Item("Closed periods", opens=logs.periods(_closed)),
        *(Item(f"Earlier, in {each}", opens=partial(_earlier, each)) for each in books.earlier),
    )
    note = "Free play is in none of these figures."
    if cents := desk.status.unwritten_cents:
        note += f" Nor is {desk.money(cents)} that is waiting for the disk."
    return Sheet("Accounting", items, note)


def _books(desk: Desk, earlier: str | None = None) -> tuple[str, Books]:
    """The currency in force and its books, or those of an earlier one."""
    if (storage_fault := desk.status.storage_fault) and storage_fault.name == DAMAGED:
        raise Refusal(TILTS[DAMAGED].remedy)
    if earlier in desk.state.books.earlier:
        return earlier, desk.state.books.earlier[earlier]
    return desk.state.currency or desk.terms.policy.currency, desk.state.books


def _figures(currency: str, books: Books, earlier: str | None) -> tuple[Item, ...]:
    taken = logs.takings({currency: books.this_period})
    games = partial(_games, earlier=earlier)
    return (
        Item("Meters", f"{taken} taken this period", opens=partial(_meters, earlier=earlier)),
        Item("Games this period", opens=partial(games, "Games this period", lifetime=False)),
        Item("Games in all", opens=partial(games, "Games in all", lifetime=True)),
        Item("Return against theory", opens=partial(_returns, earlier=earlier)),
    )


def _earlier(currency: str, menu: Menu) -> Sheet:
    _, books = _books(menu.desk, currency)
    items = (
        *_figures(currency, books, currency),
        Item("Left in the cash box", money(books.till.box, currency)),
        Item("Left in the hopper", money(books.till.hopper, currency)),
    )
    return Sheet(f"Earlier, in {currency}", items, "These are in no other currency's figures.")


def _gap_rows(desk: Desk) -> list[Item]:
    try:
        return logs.gap_rows(desk.ask(_unmetered, desk.folder) or ())
    except Refusal as refusal:  # The meters are in memory, so they can still be shown.
        return [Item("The records cannot be read", note=str(refusal)[:300], mood="bad")]


def _unmetered(folder: Folder) -> list[str]:
    with reading(folder) as reader:
        return gap_notes.for_meters(reader)


def _rows(*columns: tuple[str, Totals]) -> Iterator[Item]:
    """Each column is a currency, and meters in it."""
    first, *rest = (money(reports.takings(each.meters), sign) for sign, each in columns)
    note = "Money in, less all that was paid by the hopper and by hand."
    yield Item("Takings", first, tuple(rest), note, "good")
    for meter in (*METERS, *TILL_METERS):
        values = ((each.meters.get(meter, 0), sign) for sign, each in columns)
        first, *rest = (f"{n:,}" if meter in COUNTERS else money(n, sign) for n, sign in values)
        yield Item(_TITLES.get(meter, meter.replace("_", " ").capitalize()), first, tuple(rest))


def _meters(menu: Menu, earlier: str | None) -> Sheet:
    currency, books = _books(menu.desk, earlier)
    rows = _rows((currency, books.this_period), (currency, books.lifetime))
    note = "" if earlier else f"The credit meter shows {money(books.cash.credit, currency)}."
    heads = ("Meter", f"Period {books.period}", "Lifetime")
    return Sheet("Meters", (*_gap_rows(menu.desk), *rows), note, heads)


def _closed(title: str, parts: Mapping[str, Totals]) -> Builder:
    return lambda _: Sheet(title, tuple(_rows(*parts.items())))


def _games(title: str, menu: Menu, lifetime: bool, earlier: str | None) -> Sheet:
    currency, books = _books(menu.desk, earlier)
    items = []
    for account, meters in (books.lifetime if lifetime else books.this_period).accounts.items():
        wagered, paid = meters.get("wagered", 0), meters.get("won", 0) + meters.get("bonus_paid", 0)
        amounts = tuple(money(each, currency) for each in (wagered, paid, wagered - paid))
        items.append(
            Item(pays.account_title(account), f"{meters.get('games_played', 0):,}", amounts)
        )
    note = "Won includes bonuses." if items else "No game has been paid for yet."
    heads = ("Game", "Played", "Wagered", "Won", "Kept")
    return Sheet(title, (*_gap_rows(menu.desk), *items), note, heads)


def _returns(menu: Menu, earlier: str | None) -> Sheet:
    _, books = _books(menu.desk, earlier)
    items = _gap_rows(menu.desk)
    for account, meters in books.cash.accounts.items():
        title = pays.account_title(account)
        if (expected_totals := books.expected_totals.get(account)) is None:
            wagered = meters.get("wagered", 0)
            paid = f"{meters.get('won', 0) / wagered:.2%}" if wagered else "-"
            note = "It has no exact theory, or no finished game yet."
            items.append(Item(title, f"{meters.get('games_played', 0):,}", (paid, "-", "-"), note))
            continue
        actual, expected = (
            expected_totals.paid / expected_totals.wagered,
            expected_totals.expected / 1000 / expected_totals.wagered,
        )
        spread = logs.DEVIATIONS * sqrt(expected_totals.variance) / expected_totals.wagered
        likely = f"{max(0, expected - spread):.0%} to {expected + spread:.0%}"
        figures = (f"{actual:.2%}", f"{expected:.2%}", likely)
        if actual > expected + spread:
            note = "Above the range. One large win can do that; if it stays so, run: cabinet audit"
            items.append(Item(title, f"{expected_totals.games:,}", figures, note, "bad"))
        else:
            items.append(Item(title, f"{expected_totals.games:,}", figures))
    note = (
        "Theory is best play, under the pays that each game began with. Players who err return "
        "less. The range holds 99 times in 100 over many games."
    )
    heads = ("Game", "Played", "Actual", "Theory", "Range")
    return Sheet("Return against theory", items, note, heads)


def _closing(menu: Menu) -> Sheet:
    currency, books = _books(menu.desk)
    period = books.this_period
    return dialogs.confirm(
        f"Close period {books.period}",
        "Its figures are kept under Closed periods. The lifetime meters do not change.",
        "Close it",
        partial(cash.close_period, menu),
        tuple(_rows(*period.earlier.items(), (currency, period)))[:8],
    )(menu)
