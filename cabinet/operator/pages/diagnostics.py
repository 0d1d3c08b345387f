"""Tests of the inputs, outputs, serial lines, screen and sound."""

from functools import partial
from math import inf

from cabinet.config.devices import Input, Output
from cabinet.front.view import Pattern
from cabinet.hardware import signal_outputs
from cabinet.hardware.debounce import Edge
from cabinet.hardware.wiring import fitted
from cabinet.machine.events import Note
from cabinet.operator.device_tests import TestRequest
from cabinet.operator.menu import Item, Menu, MenuPage, button
from cabinet.operator.pages import dialogs, learning, money_tests, reels, sound_card, titles
from cabinet.translation import phrase, tr

STUCK_MS = 10_000
PATTERNS = ("bars", "grid", "white", "red", "green", "blue", "black")
SPOTS = 9
SOUNDS = ("coin", "press", "spin", "deal", "win-small", "jackpot", "tilt")


def diagnostics(menu: Menu) -> MenuPage:
    items = [
        Item(tr("Inputs"), note=tr("Every switch and sensor, live."), opens=_inputs),
        Item(tr("Lamps and outputs"), note=tr("Each in turn."), opens=_outputs),
        Item(tr("Coin test"), note=tr("Test coins earn no credit."), opens=money_tests.coins),
        Item(tr("Hopper test"), note=tr("Pays a few test coins."), opens=money_tests.hopper),
        Item(tr("Serial traffic"), note=tr("The last bytes in and out."), opens=_traffic),
        Item(tr("Screen"), note=tr("Colours, edges and dead pixels."), opens=_screen),
        Item(tr("Touch"), note=tr("Nine spots to touch."), opens=_touch),
        Item(tr("Sound"), opens=_sound),
        Item(tr("Learn buttons"), note=tr("Map a button by pressing it."), opens=learning.buttons),
    ]
    if wired := menu.context.tests.wired.stepper_reels:
        note, open_page = (
            tr("Line each one up, and spin it."),
            partial(reels.open_page, menu, wired),
        )
        items.insert(2, Item(tr("Reels"), note=note, on_select=open_page))
    return MenuPage(tr("Diagnostics"), items)


def _inputs(menu: Menu) -> MenuPage:
    tests, wired = menu.context.tests, menu.context.tests.wired

    def row(title: str, where: str, level: Edge, may_rest: bool = False) -> Item:
        if not level.active and level.at_ms == -inf:
            return Item(title, where, (tr("Never used"),), mood="changed")
        if not level.active:
            return Item(title, where, (tr("Idle"),))
        if may_rest or menu.context.now_ms - max(level.at_ms, tests.started_ms) < STUCK_MS:
            return Item(title, where, (tr("Active"),), mood="good")
        return Item(title, where, (tr("Stuck"),), mood="bad")

    levels, door = tests.board.levels(), wired.switches.door
    switches = {wire: name for name, wire in fitted(wired.switches).items()}
    coins = {switch.signal: title for _, switch, title in money_tests.coin_switches(menu)}
    optos = {
        reel.index: tr("Reel {number} index", number=number)
        for number, reel in enumerate(wired.stepper_reels.reel if wired.stepper_reels else (), 1)
    }
    items = [
        row(
            coins.get(wire) or optos.get(wire) or titles.wire(switches.get(wire, path)),
            titles.pin(wire.pin),
            levels[wire.pin],
            wire == door or wire in optos,
        )
        for path, wire in tests.wires.items()
        if isinstance(wire, Input)
    ]
    for name, level in tests.encoder.levels().items():
        if level.at_ms > -inf or name not in switches.values():
            items.append(row(titles.wire(name), tr("Encoder"), level))
    note = tr(
        "Work each one. Never used means not since the start; stuck is active for ten seconds."
    )
    return MenuPage(tr("Inputs"), items, note, (tr("Input"), tr("Wired to"), tr("Now")), live=True)


def _outputs(menu: Menu) -> MenuPage:
    tests = menu.context.tests
    wired, driven = tests.wired, tests.board.driven()
    outputs = [
        (path, wire)
        for path, wire in tests.wires.items()
        if isinstance(wire, Output) and not path.startswith("stepper_reels.")  # They have a page.
    ]
    lamps = {wire: name for name, wire in fitted(wired.lamps).items()}
    counters = {}
    if wired.counters:
        counters = {wired.counters.money_in: "counter-in", wired.counters.money_out: "counter-out"}
        counters[wired.counters.tickets_out] = "counter-tickets"

    async def click(counter: str) -> None:
        await menu.record(Note("counter-test", f"{counter} now reads one more"))
        tests.clicks[counter] += 1
        menu.back(tr("It has been sent one click."))

    signals = {each.output: each.name for each in wired.signal_output}
    strip = wired.light_strip.data if wired.light_strip else None

    def row(path: str, wire: Output) -> Item:
        where = titles.pin(wire.pin)
        if wire == strip:
            note = tr("While it is selected, every pixel shows red, green and blue in turn.")
            return Item(tr("Light strip"), where, ("",), note)
        state = (titles.on_off(driven[wire.pin]),)
        if name := signals.get(wire):
            fire = partial(tests.clicks.update, [signal_outputs.test_key(name)])
            note = tr("Select fires it for up to two seconds.")
            return Item(name, where, state, note, on_select=fire)
        gate = any(wire == switch.lock_out for switch in wired.coin_switch)
        title = tr("Coin switch lock-out") if gate else titles.wire(lamps.get(wire, path))
        if wire in lamps:
            note, page = tr("The selected lamp is lit, and no other."), None
        elif wire in counters:
            note = tr("It will then read one more than its meter. That is logged.")
            page = dialogs.confirm(title, note, phrase("Click it"), partial(click, counters[wire]))
        elif wired.hopper and wire == wired.hopper.motor:
            note, page = tr("The hopper test runs it."), money_tests.hopper
        else:
            note, page = tr("The coin test opens it."), money_tests.coins
        return Item(title, where, state, note, opens=page)

    selected = outputs[menu.selected][1] if outputs else None
    return MenuPage(
        tr("Lamps and outputs"),
        [row(*each) for each in outputs],
        tr("None is wired."),
        (tr("Output"), tr("Wired to"), tr("Now")),
        test=TestRequest(
            lamp=lamps.get(selected, ""), lights=strip is not None and selected == strip
        ),
        live=True,
    )


def _traffic(menu: Menu, frozen: list[Item] | None = None) -> MenuPage:
    items = frozen or [
        Item(
            (tr("Out") if sent else tr("In")) + "  ·  " + data[:16].hex(" ").upper(),
            port.rpartition("/")[2][-20:],
        )
        for port, sent, data in reversed(menu.context.tests.board.traffic.copy())
    ]
    toggle = partial(menu.swap, partial(_traffic, frozen=None if frozen else items))
    buttons = {3: button("select", phrase("Run") if frozen else phrase("Freeze"), toggle)}
    note = tr("Newest first, in hexadecimal.") if items else tr("Nothing has been sent or heard.")
    return MenuPage(tr("Serial traffic"), items, note, buttons=buttons, live=True)


def _screen(menu: Menu, number: int = 0) -> MenuPage:
    following = partial(menu.swap, partial(_screen, number=(number + 1) % len(PATTERNS)))
    buttons = {3: button("select", phrase("Next"), following)}
    return MenuPage(tr("Screen"), figure=Pattern(PATTERNS[number]), buttons=buttons)


def _touch(menu: Menu, touched: frozenset[int] = frozenset()) -> MenuPage:
    touches = {
        f"spot-{spot}": partial(menu.swap, partial(_touch, touched=touched | {spot}))
        for spot in range(SPOTS)
    }
    spots = tuple(spot in touched for spot in range(SPOTS))
    note = tr("Touch each spot. It should turn green.")
    if all(spots):
        note = tr("Every spot has answered.")
    return MenuPage(tr("Touch"), note=note, figure=Pattern("spots", spots), touches=touches)


def _sound(menu: Menu) -> MenuPage:
    play, machine = menu.context.sounds.append, menu.context.settings.running.machine
    items = [sound_card.in_use(menu)]
    items += (Item(titles.of(name), on_select=partial(play, name)) for name in SOUNDS)
    items.append(Item(tr("Music"), f"{machine.music_volume}%", music_volume=machine.music_volume))
    note = tr("The volume is {volume}%. It is set under Machine.", volume=machine.volume)
    return MenuPage(tr("Sound"), items, note, live=True)
