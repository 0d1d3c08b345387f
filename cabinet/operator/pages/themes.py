"""The page that chooses among the shipped themes and the owner's."""

from collections.abc import Callable
from functools import partial

from cabinet.errors import legible
from cabinet.operator.menu import Item, Menu, MenuPage
from cabinet.theme import folders
from cabinet.translation import tr


def choice(title: str, note: str, now: str, put: Callable[[str], None], menu: Menu) -> MenuPage:
    def choose(name: str) -> None:
        put(name)
        menu.back()

    names = menu.lookups.get(folders.choices, menu.context.saved_as)
    if names is None:
        return MenuPage(title)
    items = [
        Item(name, tr("Chosen") if name == now else "", note=note, on_select=partial(choose, name))
        for name in dict.fromkeys((*names, now))
        if name == legible(name)  # A name that is not UTF-8 could not be saved.
    ]
    return MenuPage(title, items)
