"""The menu's pages. They are loaded at the start, so that opening one never waits for a disk."""

from dataclasses import replace
from functools import partial

from cabinet.machine.attendant import FINISH
from cabinet.machine.events import Decision
from cabinet.machine.tilts import TILTS
from cabinet.operator.menu import Item, Key, Menu, Sheet
from cabinet.operator.pages import access, accounting, cash, diagnostics, logs, machine, setup


def enter(menu: Menu) -> None:
    access.admit(menu, home)


def home(menu: Menu) -> Sheet:
    desk = menu.desk
    ledger, tilts = desk.state.books.cash, desk.status.tilts
    items: tuple[Item, ...] = (
        Item(
            "Accounting",
            f"{desk.money(desk.state.books.till.box)} in the box",
            note="Meters, returns, takings, the hopper and cash collection.",
            icon="chart",
            opens=accounting.accounting,
        ),
        Item(
            "Recall",
            f"{ledger.meter('games_played'):,} played",
            note="Past games, drawn as they were played.",
            icon="recall",
            opens=logs.games(),
        ),
        Item(
            "Event log",
            TILTS[tilts[0].name].title if tilts else "No tilts",
            note="Tilts, payouts, starts and every change of settings.",
            mood="bad" if tilts else "",
            icon="log",
            opens=logs.events(),
        ),
        Item(
            "Games",
            "Free play" if desk.state.free_play else "Coin play",
            note="Which are on, their prices and pays, the trainer and free play.",
            icon="cards",
            opens=setup.games,
        ),
        Item(
            "Machine",
            desk.terms.saved.machine.name,
            note="Sound, limits, the clock, the PIN, service credits and shutting down.",
            icon="sliders",
            opens=machine.machine,
        ),
        Item(
            "Diagnostics",
            note="Test the buttons, lamps, coins, hopper, screen and sound.",
            icon="pulse",
            opens=diagnostics.diagnostics,
        ),
    )
    if kept := desk.state.kept_credit:
        note = "Real money that was on the meter when free play began, or has been put in since."
        row = Item("Kept credit", desk.money(kept), note=note, mood="changed", icon="chart")
        items += (replace(row, opens=cash.kept_credit),)
    return Sheet("Operator menu", items, keys=_finish_key(menu))


def _finish_key(menu: Menu) -> dict[int, Key]:
    state = menu.desk.state
    if state.round is None or state.finishing:
        return {}
    done = partial(menu.say, "The cabinet plays the game out, and credits what it wins.")
    return {2: Key(FINISH, partial(menu.record, Decision(FINISH.action), done))}
