"""The hopper's float, emptying the cash box, and closing a period."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cabinet.errors import Refusal
from cabinet.front.view import Mood
from cabinet.machine.events import Collected, KeptCreditPaid, Note, PeriodClosed, Refilled
from cabinet.operator import collection_backups, settings
from cabinet.operator.context import CashCount
from cabinet.operator.device_tests import TestRequest
from cabinet.operator.menu import Handler, Item, Menu, MenuPage, PageMaker, button
from cabinet.operator.pages import clock_warning, dialogs, dispenser, statement, titles
from cabinet.translation import phrase, tr

MOST_COINS, MOST_CENTS = 9999, 9_999_999
_SMALL_DIFFERENCE = 100  # Cents or tickets. Up to this is never called very large.
_COUNTING = TestRequest(coins="refuse")
_count = partial(dialogs.number, test=_COUNTING)


def hopper(menu: Menu) -> MenuPage:
    money, books = menu.context.money, menu.context.state.books
    cents, coin_cents = books.till.hopper, menu.context.settings.policy.hopper_coin_cents

    async def refill(coins: int) -> None:
        await menu.record(Refilled(coins))
        menu.back(tr("{count:,} coins are added to the float.", count=coins))

    question = tr("How many {coin} coins have you put in?", coin=money(coin_cents))
    dial = _count(tr("Refill the hopper"), question, 0, (1, MOST_COINS), refill)
    held = tr("{count:,} coins, {amount}", count=cents // coin_cents, amount=money(cents))
    short = tr("More has left than it was known to hold. Count it at the next collection.")
    items = (
        Item(tr("Refill"), on_select=partial(menu.push, dial)),
        Item(tr("Should hold"), held, (), short if cents < 0 else "", "bad" if cents < 0 else ""),
        Item(tr("Refills this period"), money(books.this_period.meters.get("refilled", 0))),
        Item(tr("Refills in all"), money(books.lifetime.meters.get("refilled", 0))),
    )
    return MenuPage(tr("Hopper"), items, tr("Each refill is in the event log."))


def visit_row(menu: Menu) -> Item:
    """The weekly round in the fewest presses: count, collect, close, and show the statement."""
    context = menu.context

    def counted(box_cents: int) -> None:
        menu.swap(partial(collection, box_cents=box_cents, closing=True))

    def begin() -> None:
        context.require_storage()
        if context.interrupted_count:
            menu.push(partial(collection, closing=True))
        else:
            menu.push(clock_warning.on(_box_dial(menu, None, counted, closing=True)))

    note = tr("Count the cash box, close the period, and see the venue's share.")
    period = titles.period(context.state.books.period)
    return Item(tr("Collect and close"), period, note=note, icon="chart", on_select=begin)


def _box_dial(
    menu: Menu, found: int | None, accept: Callable[[int], None], closing: bool
) -> PageMaker:
    context, how = menu.context, tr("All that you have taken from it, bills included.")
    if closing and found is None:
        found = max(0, context.state.books.till.box)
        how += " " + tr("It starts at what the box should hold: change it to what you counted.")
    title, limits, money = tr("Count the box"), (0, MOST_CENTS), context.money_format()
    return _count(title, how, found or 0, limits, accept, money=money, at_units=closing)


def collection(
    menu: Menu, box_cents: int | None = None, coins: int | None = None, closing: bool = False
) -> MenuPage:
    """If it is `closing` the period too, Collect asks once more."""
    context, money, till = menu.context, menu.context.money, menu.context.state.books.till
    earlier, context.interrupted_count = context.interrupted_count, None
    if earlier and earlier.till == till:
        box_cents, coins = earlier.box_cents, earlier.hopper_coins
        menu.swap(partial(collection, box_cents=box_cents, coins=coins, closing=closing))
        menu.say(tr("This count was left unfinished. Check it, then choose Collect."), "changed")

    def keep_count() -> None:
        if (box_cents, coins) != (None, None):
            context.interrupted_count = CashCount(till, box_cents, coins)
            found = "not counted" if box_cents is None else f"counted as {money(box_cents)}"
            context.send(Note("collection-unfinished", f"the menu closed, with the box {found}"))

    def counted(box_cents: int | None, coins: int | None) -> None:
        menu.back()
        menu.swap(partial(collection, box_cents=box_cents, coins=coins, closing=closing))

    def row(place: str, expected: int, found: int | None, dial: PageMaker) -> Item:
        if found is None:
            return Item(place, money(expected), (tr("Count it"), ""), opens=dial)
        mood: Mood = "good" if found == expected else "bad"
        columns = money(found), money(found - expected)
        return Item(place, money(expected), columns, mood=mood, opens=dial)

    dial = _box_dial(menu, box_cents, partial(counted, coins=coins), closing)
    items = [row(tr("Cash box"), till.box, box_cents, dial)]
    first = tr("Count the box.")
    if coin_cents := context.settings.policy.hopper_coin_cents:
        title, how = tr("Count the hopper"), tr("How many coins are in it? Put them all back.")
        dial = _count(title, how, coins or 0, (0, MOST_COINS), partial(counted, box_cents))
        items.append(row(tr("Hopper"), till.hopper, coins and coins * coin_cents, dial))
        first = tr("Count the box, and the hopper if you wish.")
    elif context.settings.policy.ticket_cents:
        held = context.state.books.tickets.held
        items.append(dispenser.count_row(held, coins, partial(counted, box_cents)))
    if context.settings.policy.has_dispenser:
        first = tr("Count the box, and the tickets if you wish.")
    collect: Handler | None = None
    if box_cents is not None and closing:
        collect = partial(menu.push, partial(_last_check, Collected(box_cents, coins), items))
    elif box_cents is not None:
        collect = partial(_collect, menu, Collected(box_cents, coins))
    return MenuPage(
        tr("Collect cash"),
        items,
        first + " " + tr("Collect then logs any difference and makes a backup."),
        _heads(),
        buttons={2: button("confirm", phrase("Collect"), collect, money=True)},
        test=_COUNTING,
        warning=clock_warning.words(menu) if closing else "",
        on_interrupt=keep_count,
    )


def _heads() -> tuple[str, ...]:
    return tr("Place"), tr("Should hold"), tr("Counted"), tr("Difference")


def _last_check(count: Collected, places: Sequence[Item], menu: Menu) -> MenuPage:
    """Its yes is on neither OK's button nor Collect's, so tapping those cannot record a count."""
    counted = places[:1] if count.hopper_coins is None else places
    far_out = tr("That is a very large difference. If a digit is wrong, go back and change it.")
    return MenuPage(
        tr("Close period {number}", number=menu.context.state.books.period),
        [replace(place, opens=None) for place in counted],
        tr("Is that what you counted? It goes on the statement, and cannot be changed."),
        _heads(),
        warning=far_out if _is_far_out(count, menu) else "",
        buttons={
            0: button("confirm", phrase("Close it"), partial(_close, menu, count), money=True)
        },
        selectable=False,
        test=_COUNTING,
    )


def _is_far_out(count: Collected, menu: Menu) -> bool:
    """Whether any place is out by over a quarter, as a slip on the dial would leave it."""
    books, policy = menu.context.state.books, menu.context.settings.policy
    counts = [(count.box_cents, books.till.box)]
    if count.hopper_coins is not None and policy.ticket_cents:
        counts.append((count.hopper_coins, books.tickets.held))
    elif count.hopper_coins is not None:
        counts.append((count.hopper_coins * policy.hopper_coin_cents, books.till.hopper))
    return any(abs(found - due) > max(due // 4, _SMALL_DIFFERENCE) for found, due in counts)


def kept_credit(menu: Menu) -> MenuPage:
    state = menu.context.state
    if state.payout:
        raise Refusal("It is being paid already. Leave the menu, and turn the service key.")
    if not state.cashable:
        raise Refusal("Under redemption it is never paid out. It returns when free play ends.")
    amount = menu.context.money(state.kept_credit)

    async def paid() -> None:
        await menu.record(KeptCreditPaid(state.kept_credit))
        menu.back(tr("{amount} is recorded as paid by hand.", amount=amount))

    note = tr(
        "Pay its owner by hand, then choose Paid. Or leave it, and it returns when free play ends."
    )
    facts = [Item(tr("Kept during free play"), amount)]
    return dialogs.confirm(tr("Pay the kept credit"), note, phrase("Paid"), paid, facts)(menu)


async def close_period(menu: Menu) -> None:
    number = menu.context.state.books.period
    await menu.record(PeriodClosed())
    menu.back()
    await _back_up_closed(menu, number)


async def _close(menu: Menu, count: Collected) -> None:
    number = menu.context.state.books.period
    menu.context.require_storage()
    menu.back()  # At once, so that leaving the menu now does not keep the count as unfinished.
    menu.swap(lambda _: MenuPage(tr("Statement")))
    menu.context.send(count)
    await menu.record(PeriodClosed())
    menu.swap(partial(statement.page, number=number, ends_visit=True))
    await _back_up_closed(menu, number)


async def _back_up_closed(menu: Menu, number: int) -> None:
    failure = phrase("Period {number} is closed, but there is no backup: {cause}")
    await _back_up(menu, partial(tr, failure, number=number), closing=True)
    menu.say(tr("Period {number} is closed.", number=number))


async def _collect(menu: Menu, count: Collected) -> None:
    await menu.record(count)
    menu.back()  # So that a backup which fails cannot lead to a second collection.
    failure = phrase("The collection is logged, but there is no backup: {cause}")
    name = await _back_up(menu, partial(tr, failure))
    menu.say(tr("The collection is logged, and backed up as {name}.", name=name))


async def _back_up(menu: Menu, failure: partial[str], closing: bool = False) -> str:
    """Returns the backup's name. `failure` words the refusal, given its `cause`."""
    context, active = menu.context, menu.context.settings
    config, seq = active.saved, context.state.books.seq

    def write() -> str:
        try:
            written, file = settings.text_of(context.files, config), settings.source(context.files)
            text = settings.text_that_ran(written, file, active.as_json)
            kept = config.cash.backups_kept
            return collection_backups.make(context.folder, seq, text, kept, closing)
        except Refusal as refusal:
            raise Refusal(failure(cause=refusal)) from None

    name = await menu.in_background(write)
    context.send(Note("backup", name))
    return name
