"""The hopper's float, and emptying the cash box."""

from functools import partial

from cabinet.errors import Refusal
from cabinet.front.view import Mood
from cabinet.journal import backup
from cabinet.machine.events import Collected, KeptCreditPaid, Note, Refilled
from cabinet.operator import settings
from cabinet.operator.bench import Probe
from cabinet.operator.desk import Desk
from cabinet.operator.menu import Builder, CashCount, Item, Menu, Sheet, key
from cabinet.operator.pages import dialogs

MOST_COINS, MOST_CENTS = 9999, 9_999_999
BACKUPS = "backups"
_COUNTING = Probe(coins="refuse")


def hopper(menu: Menu) -> Sheet:
    desk, books = menu.desk, menu.desk.state.books
    coin_cents = desk.terms.house.hopper_coin_cents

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
    coin_cents = desk.terms.house.hopper_coin_cents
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
            desk.send(Note("collection-unfinished", f"the menu timed out, with the box {found}"))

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
        timed_out=keep_count,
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


def _collected(menu: Menu) -> None:
    desk = menu.desk
    menu.back()  # So that a backup which fails cannot lead to a second collection.
    menu.run(
        partial(_back_up, desk, desk.state.books.seq),
        lambda name: menu.say(f"The collection is logged, and backed up as {name}."),
        lambda name: desk.send(Note("backup", name)),
    )


def _back_up(desk: Desk, seq: int) -> str:
    """Named by the record that it reaches, since a clock can be wrong about which is newest."""
    folder, config = desk.folder.path / BACKUPS, desk.terms.saved
    path = folder / f"collection-{seq:010}.backup"
    try:
        path.unlink(missing_ok=True)
        text = settings.text_that_ran(settings.text_of(desk.files, config), desk.terms.snapshot)
        backup.back_up(desk.folder, path, text)
    except Refusal as refusal:
        raise Refusal(f"The collection is logged, but there is no backup: {refusal}") from None
    others = sorted(set(folder.glob("collection-*.backup")) - {path}, reverse=True)
    for old in others[config.cash.backups_kept - 1 :]:
        old.unlink()
    return path.name
