"""Tests of the inputs, outputs, serial lines, screen and sound."""

from collections.abc import Iterator
from functools import partial
from math import inf

from cabinet.config.devices import Input, Output
from cabinet.config.loader import wires
from cabinet.front.view import Pattern
from cabinet.hardware.debounce import Edge
from cabinet.machine.events import Note
from cabinet.operator.device_tests import Probe
from cabinet.operator.menu import Item, Menu, Sheet, key
from cabinet.operator.pages import dialogs, learning, money_tests

STUCK_MS = 10_000
PATTERNS = ("bars", "grid", "white", "red", "green", "blue", "black")
SPOTS = 9
_SOUNDS = ("coin", "press", "spin", "win-small", "jackpot", "tilt")


def diagnostics(menu: Menu) -> Sheet:
    items = (
        Item("Inputs", note="Every switch and sensor, live.", opens=_inputs),
        Item("Lamps and outputs", note="Each in turn.", opens=_outputs),
        Item("Coin test", note="Test coins earn no credit.", opens=money_tests.coins),
        Item("Hopper test", note="Pays a few test coins.", opens=money_tests.hopper),
        Item("Serial traffic", note="The last bytes in and out.", opens=_traffic),
        Item("Screen", note="Colours, edges and dead pixels.", opens=partial(_screen, 0)),
        Item("Touch", note="Nine spots to touch.", opens=partial(_touch, frozenset())),
        Item("Sound", opens=_sound),
        Item("Learn buttons", note="Map a button by pressing it.", opens=learning.buttons),
    )
    return Sheet("Diagnostics", items)


def _name(path: str) -> str:
    return learning.title(path.removeprefix("switches.").removeprefix("lamps."))


def _inputs(menu: Menu) -> Sheet:
    bench, now_ms = menu.desk.bench, menu.desk.now_ms

    def row(name: str, where: str, level: Edge, may_rest: bool) -> Item:
        if level.active:
            stuck = now_ms - max(level.at_ms, bench.started_ms) >= STUCK_MS and not may_rest
            return Item(
                name, where, ("Stuck" if stuck else "Active",), "", "bad" if stuck else "good"
            )
        if level.at_ms == -inf:
            return Item(name, where, ("Never used",), mood="changed")
        return Item(name, where, ("Idle",))

    levels = bench.board.levels()
    items = [
        row(_name(path), f"GPIO {wire.pin}", levels[wire.pin], path == "switches.door")
        for path, wire in wires(bench.wired)
        if isinstance(wire, Input)
    ]
    for button, level in bench.encoder.levels().items():
        field = button.replace("-", "_")
        if level.at_ms > -inf or not getattr(bench.wired.switches, field, None):
            items.append(row(_name(field), "Encoder", level, may_rest=False))
    note = "Work each one. Never used means not since the start; stuck is active for ten seconds."
    return Sheet("Inputs", items, note, ("Input", "Wired to", "Now"), watch=lambda: None)


def _outputs(menu: Menu) -> Sheet:
    bench = menu.desk.bench
    outputs = [each for each in wires(bench.wired) if isinstance(each[1], Output)]
    driven = bench.board.driven()

    def rows() -> Iterator[Item]:
        for path, wire in outputs:
            row = partial(
                Item, _name(path), f"GPIO {wire.pin}", ("On" if driven[wire.pin] else "Off",)
            )
            if path.startswith("lamps."):
                yield row("The selected lamp is lit, and no other.")
            elif path.startswith("counters."):
                note = "It will then read one more than its meter. That is logged."
                click = partial(_click, menu, path.replace("counters.money_", "counter-"))
                yield row(note, opens=dialogs.confirm(_name(path), note, "Click it", click))
            elif path.startswith("hopper."):
                yield row("The hopper test runs it.", opens=money_tests.hopper)
            else:
                yield row("The coin test opens it.", opens=money_tests.coins)

    path = outputs[menu.selected][0] if outputs else ""
    return Sheet(
        "Lamps and outputs",
        tuple(rows()),
        "None is wired.",
        ("Output", "Wired to", "Now"),
        probe=Probe(lamp=path.removeprefix("lamps.").replace("_", "-")),
        watch=lambda: None,
    )


def _click(menu: Menu, counter: str) -> None:
    def click() -> None:
        menu.desk.bench.clicks[counter] += 1
        menu.done("It has been sent one click.")()

    menu.record(Note("counter-test", f"{counter} now reads one more"), click)


def _traffic(menu: Menu, frozen: tuple[Item, ...] | None = None) -> Sheet:
    items = frozen or tuple(
        Item(
            f"{'Out' if sent else 'In'}  ·  {data[:16].hex(' ').upper()}",
            port.rpartition("/")[2][-20:],
        )
        for port, sent, data in reversed(menu.desk.bench.board.traffic.copy())
    )
    other = partial(menu.swap, partial(_traffic, frozen=None if frozen else items))
    return Sheet(
        "Serial traffic",
        items,
        "Newest first, in hexadecimal." if items else "Nothing has been sent or heard.",
        keys={3: key("select", "Run" if frozen else "Freeze", other)},
        watch=lambda: None,
    )


def _screen(number: int, menu: Menu) -> Sheet:
    following = partial(menu.swap, partial(_screen, (number + 1) % len(PATTERNS)))
    return Sheet(
        "Screen", figure=Pattern(PATTERNS[number]), keys={3: key("select", "Next", following)}
    )


def _touch(touched: frozenset[int], menu: Menu) -> Sheet:
    touches = {
        f"spot-{spot}": partial(menu.swap, partial(_touch, touched | {spot}))
        for spot in range(SPOTS)
    }
    spots = tuple(spot in touched for spot in range(SPOTS))
    note = "Every spot has answered." if all(spots) else "Touch each spot. It should turn green."
    return Sheet("Touch", note=note, figure=Pattern("spots", spots), touches=touches)


def _sound(menu: Menu) -> Sheet:
    items = [Item(learning.title(name), do=partial(menu.sounds.append, name)) for name in _SOUNDS]
    volume = menu.desk.terms.running.machine.volume
    return Sheet("Sound", items, f"The volume is {volume}%. It is set under Machine.")
