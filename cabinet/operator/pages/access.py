"""The PIN: asking for it, and changing it."""

from functools import partial
from math import ceil
from string import digits

from cabinet.errors import Refusal
from cabinet.machine.events import Note
from cabinet.operator.menu import Item, Menu, MenuPage, PageMaker
from cabinet.operator.pages import dialogs
from cabinet.operator.pin import LEAST_DIGITS, MOST_DIGITS
from cabinet.translation import phrase, tr

_HOW = phrase("Turn each digit with Up and Down, and move on with Next.")
_LENGTH = {"least": LEAST_DIGITS, "most": MOST_DIGITS}


async def admit(menu: Menu, home: PageMaker) -> None:
    lock = menu.context.pin
    if lock.is_set:
        await menu.in_background(lock.reload)
        _log_any_reset(menu)
    menu.start_at(_asking(menu, home) if lock.is_set else home)


def _log_any_reset(menu: Menu) -> None:
    if not menu.context.pin.is_set:
        menu.context.send(Note("pin-reset", "from the command line"))


def _asking(menu: Menu, home: PageMaker) -> PageMaker:
    context, lock = menu.context, menu.context.pin

    async def try_pin(dialled: str) -> None:
        right = await menu.in_background(lock.opens, _checked(dialled))
        _log_any_reset(menu)
        menu.start_at(home if right else _asking(menu, home))
        if not right:
            lock.failed_ms = context.now_ms
            context.send(Note("wrong-pin", f"{lock.failures} in a row"))
            raise Refusal("That is not the PIN.")

    dial = _dial(tr("Enter the PIN"), tr(_HOW), try_pin)

    def page(menu: Menu) -> MenuPage:
        if (wait_s := ceil((lock.next_try_ms - context.now_ms) / 1000)) <= 0:
            return dial(menu)
        facts = (
            Item(tr("Wrong tries"), str(lock.failures)),
            Item(tr("Try again in"), f"{wait_s // 60}:{wait_s % 60:02}", mood="bad"),
        )
        note = tr("The wait doubles with each wrong try, and switching off does not shorten it.")
        return MenuPage(tr("Locked"), facts, note, selectable=False, live=True)

    return page


def pin(menu: Menu) -> MenuPage:
    is_set = menu.context.pin.is_set

    async def store(new: str) -> None:
        menu.context.require_storage()
        await menu.in_background(menu.context.pin.change, new)
        menu.context.send(Note("pin-set" if new else "pin-removed"))
        menu.back(tr("The PIN is set.") if new else tr("The PIN is removed."))

    def ask_again(first: str) -> None:
        menu.swap(_dial(tr("New PIN again"), tr(_HOW), partial(compare, _checked(first))))

    async def compare(first: str, second: str) -> None:
        if first != _checked(second):
            menu.back()
            raise Refusal("The two did not match. The PIN is unchanged.")
        await store(first)

    length = tr("{least} to {most} digits.", **_LENGTH)
    ask = partial(menu.push, _dial(tr("New PIN"), f"{length} {tr(_HOW)}", ask_again))
    items = [Item(tr("Change the PIN") if is_set else tr("Set a PIN"), on_select=ask)]
    if is_set:
        title, note = tr("Remove the PIN"), tr("The service key alone will then open the menu.")
        removal = dialogs.confirm(title, note, phrase("Remove"), partial(store, ""))
        items.append(Item(title, opens=removal))
    note = tr("It guards the menu, not hand pays or tilts. If it is lost, run: cabinet reset-pin")
    return MenuPage(tr("PIN"), items, note)


def _dial(title: str, note: str, accept: dialogs.Accept[str]) -> PageMaker:
    return dialogs.dial(title, note, (f" {digits}",) * MOST_DIGITS, "", accept, secret=True)


def _checked(dialled: str) -> str:
    if not dialled.isdigit() or len(dialled) < LEAST_DIGITS:
        raise Refusal("A PIN is {least} to {most} digits, with no gaps.", **_LENGTH)
    return dialled
