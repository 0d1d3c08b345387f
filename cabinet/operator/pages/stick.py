"""The USB stick's page."""

from cabinet.operator.menu import Item, Menu
from cabinet.translation import tr


def home_row(menu: Menu) -> Item:
    return Item(tr("USB stick"))
