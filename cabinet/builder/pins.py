"""The 40-pin header, and what a configuration puts on it."""

from collections.abc import Iterator
from typing import Literal

from cabinet.config import loader
from cabinet.config.devices import Input, Output
from cabinet.config.model import Config
from cabinet.config.schema import fields
from cabinet.model import Settings, Value

# From pin 1, two to a row. A number is a GPIO.
HEADER: tuple[int | str, ...] = (
    *("3.3 V", "5 V", 2, "5 V", 3, "Ground", 4, 14, "Ground", 15),
    *(17, 18, 27, "Ground", 22, 23, "3.3 V", 24, 10, "Ground"),
    *(9, 25, 11, 8, "Ground", 7, "ID_SD", "ID_SC", 5, "Ground"),
    *(6, 12, 13, "Ground", 19, 16, 26, 20, "Ground", 21),
)
_HIGH_AT_POWER_ON = (*range(9), 14)

Circuit = Literal["switch", "optocoupler", "driver"]


class Connection(Value, frozen=True):
    key: str
    wire: Input | Output
    name: str
    circuit: Circuit

    @property
    def header_pin(self) -> int:
        return HEADER.index(self.wire.pin) + 1

    @property
    def caution(self) -> str:
        starts_high = self.wire.pin in _HIGH_AT_POWER_ON
        on = isinstance(self.wire, Output) and starts_high == (self.wire.active == "high")
        return "on while the Pi boots" if on else ""


def connections(config: Config) -> list[Connection]:
    found = (
        Connection(key, wire, _name(key), _circuit(key, wire)) for key, wire in loader.wires(config)
    )
    return sorted(found, key=lambda each: each.header_pin)


def outputs(config: Config) -> list[Output]:
    return [wire for _, wire in loader.wires(config) if isinstance(wire, Output)]


def ports(settings: Settings, path: str = "") -> Iterator[tuple[str, str]]:
    """Every serial port in use, with its key."""
    for field in fields(type(settings)):
        value = getattr(settings, field.name)
        if field.key == "port":
            yield path + field.key, value
        elif isinstance(value, Settings):
            yield from ports(value, f"{path}{field.key}.")


def boot_lines(config: Config) -> Iterator[str]:
    """For config.txt: keep each output off until the cabinet starts, and again if it dies.

    They pull and never drive, so that a line left from older wiring cannot short a pin.
    """
    yield "dtparam=strict_gpiod"
    for active, pull in (("high", "pd"), ("low", "pu")):
        if pins := sorted(wire.pin for wire in outputs(config) if wire.active == active):
            yield f"gpio={','.join(map(str, pins))}=ip,{pull}"


def _circuit(key: str, wire: Input | Output) -> Circuit:
    if isinstance(wire, Output):
        return "driver"
    return "switch" if key.startswith("switches.") else "optocoupler"


def _name(key: str) -> str:
    table: type[Settings] | None = Config
    titles = []
    for part in key.split("."):
        assert table
        field = next(field for field in fields(table) if field.key == part)
        titles.append(field.title.lower().replace("hold", "hold "))
        table = field.table
    if key.startswith("switches.") or key == "lamps.lever":
        del titles[0]
    elif key.startswith("lamps."):
        titles = [titles[1], "lamp"]
    return " ".join(titles).capitalize()
