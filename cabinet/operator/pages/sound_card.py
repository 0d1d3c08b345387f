"""The page that chooses a sound card. A choice is heard at once, and kept when it is saved."""

from dataclasses import replace
from functools import partial

from cabinet.operator.menu import Item, Menu, MenuPage
from cabinet.operator.pages import setup
from cabinet.operator.settings import lookup
from cabinet.sound_cards import Card, Kind, SoundStatus
from cabinet.translation import tr

PATH = ("machine", "sound_card")


def row(menu: Menu) -> Item:
    wanted, status = _wanted(menu), menu.context.tests.sound.status
    titles = {card.name: tr(card.title) for card in status.choice.cards} | {"": tr("Automatic")}
    value, note = titles.get(wanted, wanted), _summary(status)
    return replace(setup.item(menu, PATH), value=value, note=note, on_select=None, opens=_page)


def in_use(menu: Menu) -> Item:
    """A row that only names it."""
    status = menu.context.tests.sound.status
    return Item(
        setup.field_at(PATH).title,
        tr(status.in_use.title) if status.in_use else tr("None"),
        note=_summary(status),
        mood="bad" if status.doubt else "",
    )


def _page(menu: Menu) -> MenuPage:
    test, wanted = menu.context.tests.sound, _wanted(menu)
    status = test.status

    def unsaved_card() -> str | None:
        return str(menu.unsaved[PATH]) if menu.is_open and PATH in menu.unsaved else None

    def choose(name: str) -> None:
        setup.change(menu, PATH, name)
        test.unsaved_card, test.sound_is_due = unsaved_card, True

    def option(name: str, title: str, state: str) -> Item:
        chosen = tr("Chosen") if name == wanted else ""
        return Item(title, chosen, (state,), on_select=partial(choose, name))

    # In an order that stays put, whichever is chosen or has a monitor.
    cards = sorted(status.choice.cards, key=lambda card: card.title)
    items = [option("", tr("Automatic"), "")]
    items += (option(card.name, tr(card.title), _state(card, status)) for card in cards)
    if wanted and wanted not in (card.name for card in cards):  # Part of a name, or unplugged.
        items.append(option(wanted, wanted, "" if status.choice.found else tr("Missing")))
    note = _summary(status)
    if not status.doubt:
        note += " " + tr("Select one to hear it.")
    return MenuPage(setup.field_at(PATH).title, items, note, review=setup.review, live=True)


def _wanted(menu: Menu) -> str:
    return str(lookup(setup.edited(menu), PATH))


def _state(card: Card, status: SoundStatus) -> str:
    if card.kind == Kind.SILENT_HDMI:
        return tr("No speakers")
    return tr("In use") if card == status.in_use else ""


def _summary(status: SoundStatus) -> str:
    using = [tr("In use: {card}.", card=tr(status.in_use.title))] if status.in_use else []
    return " ".join((*using, *map(tr, status.doubt or ())))
