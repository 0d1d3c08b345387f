"""The coin test and the hopper test. Their coins have meters of their own."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from cabinet.config.devices import MOST_PULSE_MS
from cabinet.errors import Refusal
from cabinet.hardware.pulse import TABLES
from cabinet.hardware.pulse_faults import LEAST_SIGNAL_MS
from cabinet.machine import hopper_test
from cabinet.machine.events import HopperTested
from cabinet.machine.tilts import TILTS
from cabinet.operator.device_tests import Probe
from cabinet.operator.menu import Item, Menu, Sheet
from cabinet.operator.pages import setup

HOPPER_COINS = (1, 5, 10)


def coins(menu: Menu) -> Sheet:
    desk, bench = menu.desk, menu.desk.bench
    ready = bench.testing and desk.state.testable and not desk.status.storage_fault
    waiting = "Shut by a tilt" if bench.testing else "Wait: any coin still falling is the player's"
    items = (
        Item("Gate", "Open for test coins" if ready else waiting, mood="good" if ready else "bad"),
        Item("Test coins in all", desk.money(desk.state.books.till.meters.get("test_in", 0))),
        *(row for device in TABLES for row in _pulses(menu, device)),
    )
    note = "Put in one coin of each kind. They earn no credit, and count as being in the machine."
    return Sheet("Coin test", items, note, probe=Probe(coins="test"), watch=lambda: None)


def _pulses(menu: Menu, device: str) -> Iterator[Item]:
    table, bench = TABLES[device], menu.desk.bench
    widths = [pulse.figure for pulse in bench.pulses if pulse.name == device]
    if not widths:
        return
    wired, name = getattr(bench.wired, table), device.capitalize()
    refused = sum(not wired.min_pulse_ms <= width <= wired.max_pulse_ms for width in widths)
    yield Item(f"{name} pulses", f"{len(widths)}, {refused} refused", mood="bad" if refused else "")
    yield Item("Last widths", ", ".join(f"{width:.0f}" for width in widths[-8:]) + " ms")
    yield Item("Shortest and longest", f"{min(widths):.1f} and {max(widths):.1f} ms")
    yield Item("Accepted now", f"{wired.min_pulse_ms} to {wired.max_pulse_ms} ms")
    signals = sorted(width for width in widths if width >= LEAST_SIGNAL_MS)
    if not signals:  # Limits that let these in would pay for a coil's spikes.
        return
    usual = signals[len(signals) // 2]  # The median, so that a stray pulse cannot move it.
    least = max(LEAST_SIGNAL_MS, min(MOST_PULSE_MS - 1, int(usual / 2)))
    most = min(MOST_PULSE_MS, max(least + 1, ceil(usual * 2)))

    def use() -> None:
        setup.change(menu, (table, "min_pulse_ms"), least)
        setup.change(menu, (table, "max_pulse_ms"), most)
        if not menu.draft:
            raise Refusal("Those are the saved settings already.")
        menu.push(setup.review)

    note = "From half the usual width to twice it. Select to save them."
    yield Item("Suggested", f"{least} to {most} ms", note=note, mood="good", do=use)


def hopper(menu: Menu) -> Sheet:
    desk, state, policy = menu.desk, menu.desk.state, menu.desk.terms.policy
    if not policy.hopper_coin_cents:
        return Sheet("Hopper test", note="This cabinet has no hopper.")

    def pay(count: int) -> None:
        if not hopper_test.can_begin(state, policy):
            raise Refusal("Not now: a payout, a test or a tilt must end first.")
        menu.record(HopperTested(count), lambda: None)

    now = f"Paying: {state.hopper_test.coins} to go" if state.hopper_test else "Still"
    items = (
        *(Item(f"Pay {n} coin{'s' * (n > 1)}", do=partial(pay, n)) for n in HOPPER_COINS),
        Item(
            "Hopper",
            TILTS[desk.status.tilts[0].name].title if state.tilts and not state.testable else now,
            mood="" if state.testable else "bad",
        ),
        Item("Test coins out in all", desk.money(state.books.till.meters.get("test_out", 0))),
    )
    return Sheet("Hopper test", items, "If you put the coins back, record that as a refill.")
