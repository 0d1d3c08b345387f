"""Keyboards and USB arcade encoders, as far as the operator has bound their keys."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf

from cabinet.config.key_bindings import Keys, is_key
from cabinet.hardware.buttons import hold_times
from cabinet.hardware.debounce import Debouncer, Edge
from cabinet.hardware.driver import Driver, InputSample, Outputs, Report, Switched
from cabinet.machine.events import CoinsIn
from cabinet.model import script_name

_NEVER_LEARNT = ("coin", "service")  # These go on working while a button is being learnt.
# A coin rebounds on its switch, and keys are timed only to the frame.
_COIN_OPEN_MS = 70


class Encoder(Driver):
    devices = ("encoder",)

    def __init__(self, keys: Keys) -> None:
        self._coin_cents = keys.coin_cents
        self._buttons = {key: script_name(field) for key, field in keys.bound()}
        # An encoder has its own noise filter, and a quick tap may arrive within one frame.
        self._lines = {
            name: Debouncer(False, 0, _COIN_OPEN_MS if name == "coin" else hold_times(name)[1])
            for name in self._buttons.values()
        }
        self._held: defaultdict[str, set[str]] = defaultdict(set)
        self._edges: list[tuple[str, Edge]] = []
        self._pressed = ""

    def levels(self) -> dict[str, Edge]:
        return {name: line.level for name, line in self._lines.items()}

    def button(self, key: str) -> str | None:
        return self._buttons.get(key)

    def key(self, key: str, down: bool, at_ms: float) -> None:
        if down and self.button(key) not in _NEVER_LEARNT and is_key(key):
            self._pressed = key
        if (button := self.button(key)) is None:
            return
        held, line = self._held[button], self._lines[button]
        was_down = bool(held)
        if down:
            held.add(key)
        else:
            held.discard(key)
        if bool(held) != was_down:
            edges = (*line.feed(Edge(at_ms, down)), *line.settle(at_ms))
            self._edges += ((button, edge) for edge in edges)

    def step(self, now_ms: float, outputs: Outputs) -> Iterator[Report]:
        edges, self._edges = self._edges, []
        for name, line in self._lines.items():
            if line.due_ms <= now_ms:
                edges += ((name, edge) for edge in line.settle(now_ms))
        pressed, self._pressed = self._pressed, ""
        if outputs.learning and pressed:
            yield InputSample("key", pressed)
        for name, edge in edges:
            if outputs.learning and edge.active and name not in _NEVER_LEARNT:
                continue
            if name != "coin":
                yield Switched(name, edge.active, edge.at_ms)
            elif edge.active:  # A coin switch has no lock-out: its coin is already in the box.
                yield CoinsIn("encoder", (self._coin_cents,))

    @property
    def due_ms(self) -> float:
        if self._edges or self._pressed:
            return -inf
        return min((line.due_ms for line in self._lines.values()), default=inf)
