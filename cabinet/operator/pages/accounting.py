"""Meters, returns and takings. Each comes from a running total, so none reads the records."""

from collections.abc import Iterator, Mapping
from functools import partial

from cabinet.errors import Refusal
from cabinet.journal import identity
from cabinet.journal.folder import Folder
from cabinet.journal.opening import reading
from cabinet.journal.recorder import DAMAGED
from cabinet.machine.books import METERS, TILL_METERS, Books, Totals
from cabinet.machine.tilts import TILTS
from cabinet.notation.amounts import tickets
from cabinet.operator import gap_notes, metered_returns, reports
from cabinet.operator.menu import LONGEST_NOTE, Item, Menu, MenuPage
from cabinet.operator.pages import (
    cash,
    clock_warning,
    dialogs,
    dispenser,
    logs,
    statement,
    takings,
    titles,
)
from cabinet.translation import number, phrase, tr


def accounting(menu: Menu) -> MenuPage:
    context, (_, books) = menu.context, _books(menu)
    items = [
        *_reports(menu, None),
        Item(tr("Takings by day"), opens=takings.by_day),
        Item(tr("Bonus log"), opens=logs.bonuses),
    ]
    if context.settings.policy.hopper_coin_cents:
        in_hopper = context.money(books.till.hopper)
        items.append(Item(tr("Hopper"), in_hopper, note=tr("Its float."), opens=cash.hopper))
    if context.settings.policy.ticket_cents:
        held = tickets(books.tickets.held)
        items.append(Item(tr("Dispenser"), held, note=tr("Its tickets."), opens=dispenser.page))
    items += (
        Item(tr("Collect cash"), context.money(books.till.box), opens=cash.collection),
        Item(tr("Close the period"), titles.period(books.period), opens=_closing),
        Item(tr("Closed periods"), opens=partial(logs.periods, _closed)),
        Item(tr("Statement"), note=tr("A closed period, for the venue."), opens=statement.page),
    )
    for currency in books.earlier:
        title = tr("Earlier, in {currency}", currency=currency)
        items.append(Item(title, opens=partial(_earlier, title, currency)))
    whose = menu.lookups.get(
        identity.given, context.folder, context.settings.running.machine.serial
    )
    items.append(
        Item(tr("Serial and release"), f"{whose.named}  ·  {whose.release}" if whose else "")
    )
    note = tr("Free play is in none of these figures.")
    if cents := context.status.unwritten_cents:
        note += " " + tr(
            "Nor is {amount} that is waiting for the disk.", amount=context.money(cents)
        )
    return MenuPage(tr("Accounting"), items, note)


def _books(menu: Menu, earlier: str | None = None) -> tuple[str, Books]:
    """The currency in force and its books, or those of an earlier one."""
    books, fault = menu.context.state.books, menu.context.status.storage_fault
    if fault and fault.name == DAMAGED:
        raise Refusal(TILTS[DAMAGED].remedy)
    if earlier in books.earlier:
        return earlier, books.earlier[earlier]
    return menu.context.currency, books


def _reports(menu: Menu, earlier: str | None) -> Iterator[Item]:
    currency, books = _books(menu, earlier)
    taken = tr(
        "{amount} taken this period", amount=logs.takings(menu, {currency: books.this_period})
    )
    yield Item(tr("Meters"), taken, opens=partial(_meters, earlier))
    for title, lifetime in (tr("Games this period"), False), (tr("Games in all"), True):
        yield Item(title, opens=partial(_games, title, lifetime, earlier))
    warning = " ".join(metered_returns.warnings(books).values())
    yield Item(
        tr("Return against theory"),
        tr("Too high") if warning else "",
        note=warning,
        mood="bad" if warning else "",
        opens=partial(_returns, earlier),
    )


def _earlier(title: str, currency: str, menu: Menu) -> MenuPage:
    _, books = _books(menu, currency)
    items = (
        *_reports(menu, currency),
        Item(tr("Left in the cash box"), menu.context.money(books.till.box, currency)),
        Item(tr("Left in the hopper"), menu.context.money(books.till.hopper, currency)),
    )
    return MenuPage(title, items, tr("These are in no other currency's figures."))


def _gap_rows(menu: Menu) -> list[Item]:
    try:
        return logs.gap_rows(menu.lookups.get(_read_gaps, menu.context.folder) or ())
    except Refusal as refusal:  # The meters are in memory, so they can still be shown.
        note = str(refusal)[:LONGEST_NOTE]
        return [Item(tr("The records cannot be read"), note=note, mood="bad")]


def _read_gaps(folder: Folder) -> list[str]:
    with reading(folder) as reader:
        return gap_notes.for_meters(reader)


def _meter_rows(menu: Menu, *columns: tuple[str, Totals]) -> list[Item]:
    """Each column is a currency, and meters in it."""
    first, *rest = (
        menu.context.money(reports.takings(each.meters), sign) for sign, each in columns
    )
    note = tr("Money in, less all that was paid by the hopper and by hand.")
    rows = [Item(tr("Takings"), first, tuple(rest), note, "good")]
    for meter in (*METERS, *reports.mode_meters(menu.context.state), *TILL_METERS):
        values = ((each.meters.get(meter, 0), sign) for sign, each in columns)
        first, *rest = (
            number(n) if meter in reports.COUNTS else menu.context.money(n, sign)
            for n, sign in values
        )
        rows.append(Item(titles.of(meter, titles.METERS), first, tuple(rest)))
    return rows


def _meters(earlier: str | None, menu: Menu) -> MenuPage:
    currency, books = _books(menu, earlier)
    rows = _meter_rows(menu, (currency, books.this_period), (currency, books.lifetime))
    credit = tr(
        "The credit meter shows {amount}.", amount=menu.context.money(books.cash.credit, currency)
    )
    heads = (tr("Meter"), titles.period(books.period), tr("Lifetime"))
    return MenuPage(tr("Meters"), _gap_rows(menu) + rows, "" if earlier else credit, heads)


def _closed(title: str, parts: Mapping[str, Totals], menu: Menu) -> MenuPage:
    return MenuPage(title, _meter_rows(menu, *parts.items()))


def _games(title: str, lifetime: bool, earlier: str | None, menu: Menu) -> MenuPage:
    currency, books = _books(menu, earlier)
    items = []
    for account, meters in (books.lifetime if lifetime else books.this_period).accounts.items():
        wagered, paid = meters.get("wagered", 0), meters.get("won", 0) + meters.get("bonus_paid", 0)
        amounts = tuple(
            menu.context.money(each, currency) for each in (wagered, paid, wagered - paid)
        )
        items.append(
            Item(titles.account(menu, account), number(meters.get("games_played", 0)), amounts)
        )
    note = tr("Won includes bonuses.") if items else tr("No game has been paid for yet.")
    heads = (tr("Game"), tr("Played"), tr("Wagered"), tr("Won"), tr("Kept"))
    return MenuPage(title, _gap_rows(menu) + items, note, heads)


def _returns(earlier: str | None, menu: Menu) -> MenuPage:
    _, books = _books(menu, earlier)
    items = _gap_rows(menu) + [_return_row(menu, books, account) for account in books.cash.accounts]
    note = tr(
        "Theory is best play, under the pays that each game began with. Players who err return "
        "less. The range holds 99 times in 100 over many games."
    )
    heads = (tr("Game"), tr("Played"), tr("Actual"), tr("Theory"), tr("Range"))
    return MenuPage(tr("Return against theory"), items, note, heads)


def _return_row(menu: Menu, books: Books, account: str) -> Item:
    title, meters = titles.account(menu, account), books.cash.accounts[account]
    if (totals := books.expected_totals.get(account)) is None:
        wagered = meters.get("wagered", 0)
        paid = number(meters.get("won", 0) / wagered, ".2%") if wagered else "-"
        note = tr("No game with known odds has finished yet.")
        return Item(title, number(meters.get("games_played", 0)), (paid, "-", "-"), note)
    actual, expected, spread = metered = metered_returns.compare(totals)
    likely = tr(
        "{least:.0%} to {most:.0%}", least=max(0, expected - spread), most=expected + spread
    )
    columns = (number(actual, ".2%"), number(expected, ".2%"), likely)
    if account in metered_returns.measured_bets():
        warning = metered_returns.warnings(books).get(account)
        note = warning or tr("Its theory is a measurement of the strongest known play.")
        return Item(title, number(totals.games), columns, note, "bad" if warning else "")
    if not metered.too_high:
        return Item(title, number(totals.games), columns)
    note = tr("Above the range. One large win can do that; if it stays so, run: cabinet audit")
    return Item(title, number(totals.games), columns, note, "bad")


def _closing(menu: Menu) -> MenuPage:
    currency, books = _books(menu)
    question = dialogs.confirm(
        tr("Close period {number}", number=books.period),
        tr("Its figures are kept under Closed periods. The lifetime meters do not change."),
        phrase("Close it"),
        partial(cash.close_period, menu),
        _meter_rows(menu, *books.this_period.earlier.items(), (currency, books.this_period))[:8],
    )
    return clock_warning.on(question)(menu)
