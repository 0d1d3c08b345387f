"""The hopper's float, and emptying the cash box."""

from collections.abc import Callable
from functools import partial

from cabinet.errors import Refusal
from cabinet.front.view import Mood
from cabinet.machine.events import Collected, KeptCreditPaid, Note, PeriodClosed, Refilled
from cabinet.operator import collection_backups, settings
from cabinet.operator.device_tests import Probe
from cabinet.operator.menu import Builder, CashCount, Item, Menu, Sheet, key
from cabinet.operator.pages import dialogs

MOST_COINS, MOST_CENTS = 9999, 9_999_999
_COUNTING = Probe(coins="refuse")


def hopper(menu: Menu) -> Sheet:
    desk, books = menu.desk, menu.desk.state.books
    coin_cents = desk.terms.policy.hopper_coin_cents

    def refill(coins: int) -> None:
        menu.record(Refilled(coins), menu.done(f"{coins:,} coins are added to the float."))

    note = f"How many {desk.money(coin_cents)} coins have you put in?"
    limits = (1, MOST_COINS)
    asking = partial(dialogs.figure, "Refill the hopper", note, 0, limits, refill, probe=_COUNTING)
    short = "More has left than it was known to hold. Count it at the next collection."
    items = (
        Item("Refill", do=dialogs.opener(menu, asking)),
        Item(
            "Should hold",
            f"{books.till.hopper // coin_cents:,} coins, {desk.money(books.till.hopper)}",
            note=short * (books.till.hopper < 0),
            mood="bad" if books.till.hopper < 0 else "",
        ),
        Item("Refills this period", desk.money(books.this_period.meters.get("refilled", 0))),
        Item("Refills in all", desk.money(books.lifetime.meters.get("refilled", 0))),
    )
    return Sheet("Hopper", items, "Each refill is in the event log.")


def collection(menu: Menu, box_cents: int | None = None, coins: int | None = None) -> Sheet:
    desk, till = menu.desk, menu.desk.state.books.till
    coin_cents = desk.terms.policy.hopper_coin_cents
    if earlier := menu.cash_count:
        menu.cash_count = None
        if earlier.till == till:
            box_cents, coins = earlier.box_cents, earlier.hopper_coins
            menu.swap(partial(collection, box_cents=box_cents, coins=coins))
            menu.say("This count was left unfinished. Check it, then choose Collect.", "changed")

    def keep_count() -> None:
        if (box_cents, coins) != (None, None):
            menu.cash_count = CashCount(till, box_cents, coins)
            found = "not counted" if box_cents is None else f"counted as {desk.money(box_cents)}"
            desk.send(Note("collection-unfinished", f"the menu closed, with the box {found}"))

    def counted(box_cents: int | None, coins: int | None) -> None:
        menu.back()
        menu.swap(partial(collection, box_cents=box_cents, coins=coins))

    def row(place: str, expected: int, found: int | None, asking: Builder) -> Item:
        if found is None:
            return Item(place, desk.money(expected), ("Count it", ""), opens=asking)
        figures = (desk.money(found), desk.money(found - expected))
        mood: Mood = "good" if found == expected else "bad"
        return Item(place, desk.money(expected), figures, mood=mood, opens=asking)

    box = dialogs.figure(
        "Count the box",
        "All that you have taken from it, bills included.",
        box_cents or 0,
        (0, MOST_CENTS),
        lambda cents: counted(cents, coins),
        cents=True,
        probe=_COUNTING,
    )
    items = [row("Cash box", till.box, box_cents, box)]
    if coin_cents:
        bowl = dialogs.figure(
            "Count the hopper",
            "How many coins are in it? Put them all back.",
            coins or 0,
            (0, MOST_COINS),
            partial(counted, box_cents),
            probe=_COUNTING,
        )
        items.append(row("Hopper", till.hopper, coins and coins * coin_cents, bowl))
    finish = None
    if box_cents is not None:
        finish = partial(menu.record, Collected(box_cents, coins), partial(_collected, menu))
    note = "Count the box" + ", and the hopper if you wish" * bool(coin_cents)
    return Sheet(
        "Collect cash",
        items,
        f"{note}. Collect then logs any difference and makes a backup.",
        ("Place", "Should hold", "Counted", "Difference"),
        keys={2: key("confirm", "Collect", finish, money=True)},
        probe=_COUNTING,
        interrupted=keep_count,
    )


def kept_credit(menu: Menu) -> Sheet:
    desk, cents = menu.desk, menu.desk.state.kept_credit
    if desk.state.payout:
        raise Refusal("It is being paid already. Leave the menu, and turn the service key.")
    paid = menu.done(f"{desk.money(cents)} is recorded as paid by hand.")
    return dialogs.confirm(
        "Pay the kept credit",
        "Pay its owner by hand, then choose Paid. Or leave it, and it returns when free play ends.",
        "Paid",
        partial(menu.record, KeptCreditPaid(cents), paid),
        [Item("Kept during free play", desk.money(cents))],
    )(menu)


def close_period(menu: Menu) -> None:
    closed = f"Period {menu.desk.state.books.period} is closed"

    def back_up() -> None:
        menu.back()
        _back_up(menu, closed, lambda _: f"{closed}.", closing=True)

    menu.record(PeriodClosed(), back_up)


def _collected(menu: Menu) -> None:
    menu.back()  # So that a backup which fails cannot lead to a second collection.
    logged = "The collection is logged"
    _back_up(menu, logged, lambda name: f"{logged}, and backed up as {name}.")


def _back_up(menu: Menu, done: str, success: Callable[[str], str], closing: bool = False) -> None:
    desk, seq = menu.desk, menu.desk.state.books.seq

    def work() -> str:
        config = desk.terms.saved
        try:
            text = settings.text_that_ran(settings.text_of(desk.files, config), desk.terms.snapshot)
            return collection_backups.make(
                desk.folder, seq, text, config.cash.backups_kept, closing
            )
        except Refusal as refusal:
            raise Refusal(f"{done}, but there is no backup: {refusal}") from None

    menu.run(
        work, lambda name: menu.say(success(name)), lambda name: desk.send(Note("backup", name))
    )
