"""The PIN: asking for it, and changing it."""

from collections.abc import Callable
from functools import partial
from math import ceil
from string import digits

from cabinet.errors import Refusal
from cabinet.machine.events import Note
from cabinet.operator.menu import Builder, Item, Menu, Sheet
from cabinet.operator.pages import dialogs
from cabinet.operator.pin import LEAST_DIGITS, MOST_DIGITS

_HOW = "Turn each digit with Up and Down, and move on with Next."


def admit(menu: Menu, home: Builder) -> None:
    lock = menu.desk.lock

    def begin(_: None) -> None:
        menu.begin(_gate(menu, home) if lock.is_set else home)

    if lock.is_set:
        menu.run(lock.look, begin, lambda _: _log_reset(menu))
    else:
        begin(None)


def _log_reset(menu: Menu) -> None:
    if not menu.desk.lock.is_set:
        menu.desk.send(Note("pin-reset", "from the command line"))


def pin(menu: Menu) -> Sheet:
    is_set = menu.desk.lock.is_set
    items = [Item("Change the PIN" if is_set else "Set a PIN", do=partial(_choose, menu))]
    if is_set:
        note = "The service key alone will then open the menu."
        removal = dialogs.confirm("Remove the PIN", note, "Remove", partial(_change, menu, ""))
        items.append(Item("Remove the PIN", opens=removal))
    note = "It guards the menu, not hand pays or tilts. If it is lost, run: cabinet reset-pin"
    return Sheet("PIN", items, note)


def _dial(title: str, note: str, accept: Callable[[str], object]) -> Builder:
    def checked(dialled: str) -> None:
        if not dialled.isdigit() or len(dialled) < LEAST_DIGITS:
            raise Refusal(f"A PIN is {LEAST_DIGITS} to {MOST_DIGITS} digits, with no gaps.")
        accept(dialled)

    return dialogs.dial(title, note, (f" {digits}",) * MOST_DIGITS, "", checked, secret=True)


def _gate(menu: Menu, home: Builder) -> Builder:
    desk, lock = menu.desk, menu.desk.lock

    def count(right: bool) -> None:
        _log_reset(menu)
        if not right:
            lock.failed_ms = desk.now_ms
            desk.send(Note("wrong-pin", f"{lock.failures} in a row"))

    def judged(right: bool) -> None:
        menu.begin(home if right else _gate(menu, home))
        if not right:
            raise Refusal("That is not the PIN.")

    asking = _dial(
        "Enter the PIN", _HOW, lambda pin: menu.run(partial(lock.opens, pin), judged, count)
    )

    def page(menu: Menu) -> Sheet:
        if (wait_s := ceil((lock.free_ms - desk.now_ms) / 1000)) <= 0:
            return asking(menu)
        facts = (
            Item("Wrong tries", str(lock.failures)),
            Item("Try again in", f"{wait_s // 60}:{wait_s % 60:02}", mood="bad"),
        )
        note = "The wait doubles with each wrong try, and switching off does not shorten it."
        return Sheet("Locked", facts, note, browsing=False, watch=lambda: None)

    return page


def _choose(menu: Menu) -> None:
    def repeated(first: str, second: str) -> None:
        if first != second:
            menu.back()
            raise Refusal("The two did not match. The PIN is unchanged.")
        _change(menu, first)

    def chosen(first: str) -> None:
        menu.swap(_dial("New PIN again", _HOW, partial(repeated, first)))

    menu.push(_dial("New PIN", f"{LEAST_DIGITS} to {MOST_DIGITS} digits. {_HOW}", chosen))


def _change(menu: Menu, new: str) -> None:
    desk, done = menu.desk, menu.done("The PIN is set." if new else "The PIN is removed.")
    desk.need_store()
    logged = Note("pin-set" if new else "pin-removed")
    menu.run(partial(desk.lock.change, new), lambda _: done(), lambda _: desk.send(logged))
