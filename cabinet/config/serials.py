"""A cabinet's serial names its folder on a USB stick, so FAT and Windows set its limits."""

import re

from cabinet.translation import tr

_FORBIDDEN = '/\\:*?"<>|'
_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9])(\..*)?", re.IGNORECASE)


def mistake(serial: str) -> str:
    """Why it cannot be a serial, or nothing."""
    if not serial.isprintable() or any(each in _FORBIDDEN for each in serial):
        return tr(
            "names a folder, so it cannot have a control character or any of: {signs}",
            signs=" ".join(_FORBIDDEN),
        )
    if serial != serial.strip(" ."):
        return tr("names a folder, so it cannot begin or end with a space or a full stop.")
    if _DEVICE_NAME.fullmatch(serial):
        return tr("is a name that Windows keeps for a device. Add a hyphen and a number.")
    return ""
