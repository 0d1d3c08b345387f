"""Settings for what tells the room of a win: bells, beacons and relays, and a light strip."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec.structs import fields

from cabinet.config.devices import Input, Lamps, Output
from cabinet.config.plain_settings import row_key
from cabinet.config.schema import walk
from cabinet.model import Settings, script_name, setting
from cabinet.translation import tr

MOST_SIGNALS = 8
SPI_DATA_PIN, SPI_CLOCK_PIN = 10, 11
MOST_SPI_PIXELS = 170  # What fits in the kernel's buffer for one transfer.
DARK_PIXEL_MA = 1


class SignalOutput(Settings, frozen=True, kw_only=True):
    """A bell, beacon or relay. It fires as a game's win is seen to reach its size."""

    name: Annotated[
        str, setting("Name", "As the menu and scripts know it.", min_length=1, max_length=24)
    ]
    output: Annotated[Output, setting("Output", "Driven while it is on.")]
    win_at_least: Annotated[
        float,
        setting("Win at least", "In times the stake. At 0, any win fires it.", ge=0, le=100_000),
    ]
    seconds: Annotated[float, setting("On for", "After each win.", unit="s", ge=0.02, le=3600)]
    load: Annotated[
        Literal["coil", "lamp"],
        setting("Kind of load", "A lamp may stay on, so it has neither cap."),
    ] = "coil"
    most_on_s: Annotated[
        float, setting("Longest on", "A coil's cap at one go.", unit="s", ge=0.02, le=60)
    ] = 10
    most_duty: Annotated[
        int, setting("Highest duty", "A coil's cap in the long run.", unit="%", ge=1, le=90)
    ] = 25

    @property
    def is_cut_short(self) -> bool:
        return self.load == "coil" and self.seconds > self.most_on_s

    def problems(self) -> Iterator[tuple[str, str]]:
        if self.output.pin in (2, 3) and self.output.active == "high":
            yield "output.pin", tr("has a fixed pull-up, so it would be on at rest. Use 16 to 27.")


def name_clashes(signals: Sequence[SignalOutput]) -> Iterator[tuple[str, str]]:
    taken = {script_name(lamp.name) for lamp in fields(Lamps)}
    for number, signal in enumerate(signals, 1):
        if signal.name.casefold() in taken:
            what = tr("is that of a lamp or another output. Give each its own.")
            yield f"{row_key('signal_output', number)}.name", what
        taken.add(signal.name.casefold())


class LightStrip(Settings, frozen=True, kw_only=True):
    """WS2812 pixels, in the theme's colours."""

    interface: Annotated[
        Literal["spi", "pio"],
        setting("Interface", "spi: GPIO 10, with GPIO 11 left free. pio: any pin of a Pi 5."),
    ] = "spi"
    data: Annotated[Output, setting("Data", "Through a level shifter.")] = Output(pin=SPI_DATA_PIN)
    pixels: Annotated[int, setting("Pixels", "Up to 170 by SPI.", ge=1, le=600)]
    limit_ma: Annotated[
        int,
        setting("Current limit", "It is dimmed to stay within this.", unit="mA", ge=10, le=20_000),
    ] = 500
    brightness: Annotated[int, setting("Brightness", "0 is dark.", unit="%", ge=0, le=100)] = 100

    @property
    def device(self) -> str:
        return "/dev/spidev0.0" if self.interface == "spi" else "/dev/leds0"

    def problems(self) -> Iterator[tuple[str, str]]:
        if self.data.active != "high":
            yield "data.active", tr('cannot be inverted. Wire it to be "high".')
        if self.interface == "spi" and self.data.pin != SPI_DATA_PIN:
            yield "data.pin", tr('must be 10 for SPI. On a Pi 5, interface = "pio" takes any pin.')
        if self.interface == "spi" and self.pixels > MOST_SPI_PIXELS:
            what = tr('is over the 170 that SPI can send. Use fewer, or "pio" on a Pi 5.')
            yield "pixels", what
        if self.limit_ma <= self.pixels * DARK_PIXEL_MA:
            yield "limit_ma", tr("leaves no light: a dark pixel draws 1 mA. Raise it.")


def clock_clashes(strip: LightStrip | None, config: Settings) -> Iterator[tuple[str, str]]:
    """SPI drives its clock's pin, though the strip has no use for it."""
    if strip and strip.interface == "spi":
        for key, _, wire in walk(config):
            if isinstance(wire, Input | Output) and wire.pin == SPI_CLOCK_PIN:
                yield key, tr("uses GPIO 11, which the light strip's SPI takes. Use another pin.")
