"""The machine: its settings, its clock, service credits, and taking it out of service."""

from datetime import datetime
from functools import partial

from cabinet.errors import Refusal
from cabinet.machine import service
from cabinet.machine.events import Fault, Granted, Note, Revoked
from cabinet.machine.state import OUT_OF_SERVICE
from cabinet.notation import dates
from cabinet.operator.menu import Item, Menu, MenuPage
from cabinet.operator.pages import access, dialogs, games, setup, sound_card, titles
from cabinet.operator.settings import LIVE
from cabinet.translation import phrase, tr

_MINUTE = "%Y-%m-%d %H:%M"
_YEARS = range(2020, 2100)


def machine(menu: Menu) -> MenuPage:
    context, title = menu.context, tr("Shut down")
    elsewhere = (*games.MACHINE_SETTINGS, sound_card.PATH[-1])
    own = (name for name in setup.saved(menu)["machine"] if name not in elsewhere)
    tables = (name for name in LIVE if name not in ("machine", "games", "trainer", "event"))
    closed = any(tilt.name == OUT_OF_SERVICE for tilt in context.state.tilts)
    kept = tr("Credit and any game in progress are kept.")
    items = (
        *(setup.item(menu, ("machine", name)) for name in own),
        sound_card.row(menu),
        *(setup.item(menu, (name,)) for name in tables),
        Item(
            tr("Devices"),
            note=tr("The screen, and the timing and values of what is wired."),
            opens=_devices,
        ),
        Item(
            tr("Date and time"),
            dates.year_to_minute(context.system.now(), context.locale),
            opens=_clock,
        ),
        Item(tr("PIN"), tr("Set") if context.pin.is_set else tr("None"), opens=access.pin),
        Item(
            tr("Service credits"),
            context.money(context.state.books.cash.uncashable),
            opens=_credits,
        ),
        Item(
            tr("Out of service"),
            titles.on_off(closed),
            note=tr("Stops play and refuses coins, even after a restart. It acts at once."),
            mood="bad" if closed else "",
            on_select=partial(menu.record, Fault(OUT_OF_SERVICE, "", present=not closed)),
        ),
        Item(
            title,
            opens=dialogs.confirm(title, kept, phrase("Shut down"), partial(_shut_down, menu)),
        ),
    )
    return setup.page(menu, tr("Machine"), items)


def _devices(menu: Menu) -> MenuPage:
    return setup.page(menu, tr("Devices"), setup.contents(menu, (), leave_out=LIVE))


async def _shut_down(menu: Menu) -> None:
    if not menu.context.status.storage_fault:  # It must work without the journal too.
        await menu.record(Note("shutdown-asked"))
    if menu.is_open:  # If the record was held up for long, someone may be playing by now.
        menu.say(await menu.in_background(menu.context.system.power_off))


def _credits(menu: Menu) -> MenuPage:
    state, money, cash = menu.context.state, menu.context.money, menu.context.state.books.cash
    room = max(0, menu.context.settings.policy.credit_limit_cents - cash.credit)

    async def give(cents: int) -> None:
        await menu.record(Granted(cents))
        menu.back(tr("{amount} of service credit is given.", amount=money(cents)))

    async def take_back() -> None:
        await menu.record(Revoked())
        menu.say(tr("It is taken back."))

    title = tr("Give service credit")
    note = tr("Service credit can be played but not cashed out. What it wins is money.")
    ask = partial(
        menu.push,
        dialogs.number(title, note, 0, (1, room), give, money=menu.context.money_format()),
    )
    items = (
        Item(title, on_select=ask) if room else Item(title, note=tr("The credit is at its limit.")),
        Item(
            tr("Take back what is unplayed"),
            money(cash.uncashable),
            note=tr("Not while a game is in progress.") if state.round else "",
            on_select=take_back if service.revocable(state) else None,
        ),
        Item(tr("Given in all"), money(cash.meter("granted"))),
        Item(tr("Taken back in all"), money(cash.meter("revoked"))),
    )
    return MenuPage(tr("Service credits"), items, note)


def _clock(menu: Menu) -> MenuPage:
    context, system = menu.context, menu.context.system

    async def set_clock(local: datetime | None, logged: str) -> None:
        context.require_storage()
        await menu.in_background(system.set_clock, local)
        context.send(Note("clock-set", logged))

    async def set_by_hand(dialled: str) -> None:
        await set_clock(_time(dialled), f"{system.now():{_MINUTE}} to {dialled}")
        menu.back(tr("The clock is set."))

    async def use_network() -> None:
        await set_clock(None, "left to the network")
        menu.say(tr("The network sets the clock, whenever there is one."))

    title, now = tr("Set the clock"), f"{system.now():{_MINUTE}}"
    how = tr("Year-month-day hour:minute. This stops the network from setting the clock.")
    dial = dialogs.dial(title, how, dialogs.digit_alphabets(now), now, set_by_hand)
    items = (
        Item(
            title,
            dates.year_to_minute(system.now(), context.locale),
            on_select=partial(menu.push, dial),
        ),
        Item(tr("Time zone"), menu.lookups.get(system.zone) or "", opens=partial(_zones, "")),
        Item(tr("Use network time"), on_select=use_network),
    )
    note = tr("The clock only labels records and divides the days. No money depends on it.")
    return MenuPage(tr("Date and time"), items, note, live=True)


def _time(dialled: str) -> datetime:
    if (local := dialogs.dialled_time(dialled)).year in _YEARS:
        return local
    raise Refusal("The year must be from {first} to {last}.", first=_YEARS[0], last=_YEARS[-1])


def _zones(region: str, menu: Menu) -> MenuPage:
    """The regions, or the zones within one."""
    regions = menu.lookups.get(_known_zones) or {}

    async def choose(zone: str) -> None:
        menu.context.require_storage()
        await menu.in_background(menu.context.system.set_zone, zone)
        menu.context.send(Note("time-zone", zone))
        if region:
            menu.back()
        menu.back(tr("The time zone is {zone}.", zone=zone))

    items = [
        Item(city.replace("_", " "), on_select=partial(choose, f"{region}/{city}"))
        for city in regions.get(region, ())
    ]
    if regions and not region:
        items = [Item(each, opens=partial(_zones, each)) for each in regions]
        items.append(Item("UTC", on_select=partial(choose, "UTC")))
    return MenuPage(region or tr("Time zone"), items, tr("Hold Up or Down to move quickly."))


def _known_zones() -> dict[str, list[str]]:
    from zoneinfo import available_timezones

    regions: dict[str, list[str]] = {}
    for region, _, city in (zone.partition("/") for zone in sorted(available_timezones())):
        if city and region != "Etc":
            regions.setdefault(region, []).append(city)
    if not regions:
        raise Refusal("This computer knows no time zones. Install tzdata.")
    return regions
