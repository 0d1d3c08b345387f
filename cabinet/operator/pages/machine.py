"""The machine: its settings, its clock, service credits, and taking it out of service."""

from datetime import datetime
from functools import partial
from string import digits

from cabinet.errors import Refusal
from cabinet.machine import service
from cabinet.machine.events import Fault, Granted, Note, Revoked
from cabinet.machine.state import OUT_OF_SERVICE
from cabinet.operator.menu import Do, Item, Menu, Sheet
from cabinet.operator.pages import access, dialogs, setup
from cabinet.operator.settings import LIVE

_MINUTE = "%Y-%m-%d %H:%M"
_FIRST_YEAR, _LAST_YEAR = 2020, 2099


def machine(menu: Menu) -> Sheet:
    desk, document = menu.desk, setup.saved(menu)
    own = (name for name in document["machine"] if name not in setup.WITH_THE_GAMES)
    tables = (name for name in LIVE if name not in ("machine", "games", "trainer"))
    closed = any(tilt.name == OUT_OF_SERVICE for tilt in desk.state.tilts)
    switch = Fault(OUT_OF_SERVICE, "", present=not closed)
    shutting = "Credit and any game in progress are kept."
    items = (
        *(setup.item(menu, ("machine", name)) for name in own),
        *(setup.item(menu, (name,)) for name in tables),
        Item(
            "Devices",
            note="The screen, and the timing and values of what is wired.",
            opens=_devices,
        ),
        Item("Date and time", f"{desk.system.now():{_MINUTE}}", opens=_clock),
        Item("PIN", "Set" if desk.lock.is_set else "None", opens=access.pin),
        Item("Service credits", desk.money(desk.state.books.cash.uncashable), opens=_credits),
        Item(
            "Out of service",
            "On" if closed else "Off",
            note="Stops play and refuses coins, even after a restart. It acts at once.",
            mood="bad" if closed else "",
            do=partial(menu.record, switch, lambda: None),
        ),
        Item(
            "Shut down",
            opens=dialogs.confirm("Shut down", shutting, "Shut down", partial(_shut_down, menu)),
        ),
    )
    return setup.sheet(menu, "Machine", items)


def _devices(menu: Menu) -> Sheet:
    live = {setup.item(menu, (name,)).label for name in LIVE}
    return setup.sheet(
        menu, "Devices", (i for i in setup.contents(menu, ()) if i.label not in live)
    )


def _shut_down(menu: Menu) -> None:
    def ask() -> None:
        menu.run(menu.desk.system.power_off, menu.say)

    if menu.desk.status.storage_fault:  # Just when it may be needed most.
        ask()
    else:
        menu.record(Note("shutdown-asked"), ask)


def _credits(menu: Menu) -> Sheet:
    desk, cash = menu.desk, menu.desk.state.books.cash
    room = max(0, desk.terms.policy.credit_limit_cents - cash.credit)

    def give(cents: int) -> None:
        menu.record(Granted(cents), menu.done(f"{desk.money(cents)} of service credit is given."))

    note = "Service credit can be played but not cashed out. What it wins is money."
    asking = partial(dialogs.figure, "Give service credit", note, 0, (1, room), give, cents=True)
    taking = partial(menu.record, Revoked(), partial(menu.say, "It is taken back."))
    items = (
        Item(
            "Give service credit",
            do=dialogs.opener(menu, asking) if room else None,
            note="" if room else "The credit is at its limit.",
        ),
        Item(
            "Take back what is unplayed",
            desk.money(cash.uncashable),
            note="Not while a game is in progress." if desk.state.round else "",
            do=taking if service.revocable(desk.state) else None,
        ),
        Item("Given in all", desk.money(cash.meter("granted"))),
        Item("Taken back in all", desk.money(cash.meter("revoked"))),
    )
    return Sheet("Service credits", items, note)


def _clock(menu: Menu) -> Sheet:
    desk, system = menu.desk, menu.desk.system
    now = f"{system.now():{_MINUTE}}"

    def set_to(dialled: str) -> None:
        try:
            local = datetime.fromisoformat(dialled)
        except ValueError:
            raise Refusal("There is no such time. Dial year-month-day hour:minute.") from None
        if not _FIRST_YEAR <= local.year <= _LAST_YEAR:
            raise Refusal(f"The year must be from {_FIRST_YEAR} to {_LAST_YEAR}.")
        logged = Note("clock-set", f"{system.now():{_MINUTE}} to {dialled}")
        _alter(menu, partial(system.set_clock, local), logged, menu.done("The clock is set."))

    wheels = [digits if each.isdigit() else each for each in now]
    note = "Year-month-day hour:minute. This stops the network from setting the clock."
    asking = partial(dialogs.dial, "Set the clock", note, wheels, now, set_to)
    following = partial(menu.say, "The network sets the clock, whenever there is one.")
    logged = Note("clock-set", "left to the network")
    items = (
        Item("Set the clock", now, do=dialogs.opener(menu, asking)),
        Item("Time zone", desk.ask(system.zone) or "", opens=partial(_zones, "")),
        Item(
            "Use network time",
            do=partial(_alter, menu, partial(system.set_clock, None), logged, following),
        ),
    )
    note = "The clock only labels records and divides the days. No money depends on it."
    return Sheet("Date and time", items, note, watch=lambda: None)


def _zones(region: str, menu: Menu) -> Sheet:
    zones = menu.desk.ask(_known_zones) or ()

    def choose(zone: str) -> None:
        def leave() -> None:
            if region:
                menu.back()
            menu.done(f"The time zone is {zone}.")()

        _alter(menu, partial(menu.desk.system.set_zone, zone), Note("time-zone", zone), leave)

    if region:
        within = (zone for zone in zones if zone.startswith(f"{region}/"))
        items = [
            Item(zone.partition("/")[2].replace("_", " "), do=partial(choose, zone))
            for zone in within
        ]
    else:
        regions = dict.fromkeys(zone.partition("/")[0] for zone in zones)
        items = [Item(each, opens=partial(_zones, each)) for each in regions]
        items += [Item("UTC", do=partial(choose, "UTC"))] * bool(zones)
    return Sheet(region or "Time zone", items, "Hold Up or Down to move quickly.")


def _known_zones() -> tuple[str, ...]:
    from zoneinfo import available_timezones

    named = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc"))
    if zones := tuple(sorted(named)):
        return zones
    raise Refusal("This computer knows no time zones. Install tzdata.")


def _alter(menu: Menu, work: Do, logged: Note, then: Do) -> None:
    menu.desk.need_store()
    menu.run(work, lambda _: then(), lambda _: menu.desk.send(logged))
