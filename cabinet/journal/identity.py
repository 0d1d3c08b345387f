"""Which cabinet a report or a backup is from, and which release made it."""

import os
from pathlib import Path

from msgspec import json

from cabinet import __version__
from cabinet.journal.folder import Folder
from cabinet.journal.reader import Reader
from cabinet.model import Value
from cabinet.translation import tr

_BOARD_SERIAL = Path("/sys/firmware/devicetree/base/serial-number")


class Identity(Value, frozen=True):
    serial: str  # Empty for a folder that only release 0.1.0 has used.
    release: str = __version__

    @property
    def named(self) -> str:
        """The serial, for people to read."""
        return self.serial or tr("(no serial)")

    @property
    def signature(self) -> str:
        return tr("Cabinet {serial}, release {release}", serial=self.named, release=self.release)


def of(folder: Folder, reader: Reader) -> Identity:
    """By the settings that the cabinet last ran on, so that a report needs no settings file."""
    return given(folder, _machine_setting(reader, "serial"))


def machine_name(reader: Reader) -> str:
    return _machine_setting(reader, "name")


def given(folder: Folder, setting: str) -> Identity:
    """With that `machine.serial`. It may read the disk."""
    return Identity(setting or folder.serial)


def new_serial(backend: str) -> str:
    """The end of the Pi's own, so that copies of one card differ."""
    if backend == "sim":
        return "SIM"
    board = _BOARD_SERIAL.read_text() if _BOARD_SERIAL.exists() else os.urandom(4).hex()
    return board.strip("\0")[-8:].upper()


def _machine_setting(reader: Reader, key: str) -> str:
    stored = json.decode(reader.settings(reader.state().settings) or "{}")
    return str(stored.get("machine", {}).get(key, ""))
