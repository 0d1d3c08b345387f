"""The real board: a Raspberry Pi's header through lgpio, and serial ports through pyserial."""

import os
import termios
from pathlib import Path
from typing import Any

import serial
from gpiozero import Factory

from cabinet.errors import Refusal
from cabinet.hardware.board import Board, Port

# The header's chip number moves from one kernel to the next, but its label does not.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_INSTEAD = "To try the cabinet without a Pi, use --backend sim."


def open_board(scratch: Path) -> Board:
    """Changes the working directory to `scratch`, where lgpio insists on making a pipe."""
    return Board(pin_factory(scratch), open_port, BOOT_ID.read_text().strip())


def pin_factory(scratch: Path) -> Factory:
    os.chdir(scratch)
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory(chip=header_chip(lgpio))
    except (ImportError, AttributeError) as error:  # One old release of lgpio is an empty package.
        raise Refusal(
            f"There is no GPIO: lgpio cannot be used ({error}). Install python3-lgpio from apt, or "
            f"this program's pi extra. {_INSTEAD}"
        ) from None


def header_chip(lgpio: Any, dev: Path = Path("/dev")) -> int:
    closed = []
    for node in sorted(dev.glob("gpiochip*")):
        number = int(node.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            closed.append(node)
            continue
        *_, label = lgpio.gpio_get_chip_info(handle)
        lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    if closed:
        raise Refusal(f"There is no GPIO: {closed[0]} will not open. Add this user to group gpio.")
    raise Refusal(f"There is no GPIO: no chip here is a Raspberry Pi's header. {_INSTEAD}")


def open_port(name: str, baud: int, parity: str) -> Port:
    try:
        return serial.Serial(name, baud, parity=parity, timeout=0, write_timeout=1, exclusive=True)
    except termios.error as error:  # The one failure that pyserial does not wrap.
        raise OSError(*error.args) from error
