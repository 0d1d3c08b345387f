"""The menu's pages. They are loaded at the start, so that opening one never waits for a disk."""

from cabinet.machine.attendant import FINISH
from cabinet.machine.events import Decision
from cabinet.machine.tilts import TILTS
from cabinet.operator import metered_returns
from cabinet.operator.menu import Button, Item, Menu, MenuPage
from cabinet.operator.pages import (
    access,
    accounting,
    cash,
    clock_warning,
    diagnostics,
    games,
    logs,
    machine,
    prizes,
    stick,
    timeline,
)
from cabinet.translation import tr


async def enter(menu: Menu) -> None:
    await access.admit(menu, home)


def home(menu: Menu) -> MenuPage:
    context, state, tilts = menu.context, menu.context.state, menu.context.status.tilts

    async def finish_game() -> None:
        await menu.record(Decision(FINISH.action))
        menu.say(tr("The cabinet plays the game out, and credits what it wins."))

    warning = " ".join(metered_returns.warnings(state.books).values())
    wrong_clock = clock_warning.words(menu)
    items = [
        Item(
            tr("Accounting"),
            tr("{amount} in the box", amount=context.money(state.books.till.box)),
            note=warning or tr("Meters, returns, takings, the hopper and cash collection."),
            mood="bad" if warning else "",
            icon="chart",
            opens=accounting.accounting,
        ),
        Item(
            tr("Recall"),
            tr("{count:,} played", count=state.books.cash.meter("games_played")),
            note=tr("Past games, drawn as they were played."),
            icon="recall",
            opens=logs.games,
        ),
        Item(
            tr("Event log"),
            tr(TILTS[tilts[0].name].title) if tilts else tr("No tilts"),
            note=tr("Tilts, payouts, starts and every change of settings."),
            mood="bad" if tilts else "",
            icon="log",
            opens=logs.events,
        ),
        Item(
            tr("Games"),
            tr("Free play") if state.free_play else tr("Coin play"),
            note=tr("Which are on, their prices and pays, the trainer and free play."),
            icon="cards",
            opens=games.page,
        ),
        Item(
            tr("Machine"),
            tr("Check the clock") if wrong_clock else context.settings.saved.machine.name,
            note=wrong_clock
            or tr("Sound, limits, the clock, the PIN, service credits and shutting down."),
            mood="bad" if wrong_clock else "",
            icon="sliders",
            opens=machine.machine,
        ),
        Item(
            tr("Diagnostics"),
            note=tr("Test the buttons, lamps, coins, hopper, screen and sound."),
            icon="pulse",
            opens=diagnostics.diagnostics,
        ),
        stick.home_row(menu),
        Item(
            tr("Timeline"),
            note=tr("Coins, games, payouts and faults in one list, with the credit after each."),
            icon="log",
            opens=timeline.page,
        ),
    ]
    if context.settings.policy.prizes:
        items.insert(0, prizes.home_row(menu))
    if state.kept_credit:
        title, kept = tr("Kept credit"), context.money(state.kept_credit)
        note = tr(
            "Real money that was on the meter when free play began, or has been put in since."
        )
        items += [
            Item(title, kept, note=note, mood="changed", icon="chart", opens=cash.kept_credit)
        ]
    items.append(cash.visit_row(menu))  # Last, which is one press of Up from the first.
    buttons = {2: Button(FINISH, finish_game)} if state.round and not state.finishing else {}
    on_arrival = "" if menu.selected else wrong_clock  # The other rows keep their notes.
    return MenuPage(tr("Operator menu"), items, buttons=buttons, warning=on_arrival)
