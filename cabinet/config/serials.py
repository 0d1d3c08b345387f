"""What a cabinet's serial may be. In a file's name, its other signs become hyphens."""

import re

from cabinet.translation import tr

_DEVICE_NAME = re.compile(r"\W*(con|prn|aux|nul|com[1-9]|lpt[1-9])\W*", re.IGNORECASE)


def mistake(serial: str) -> str:
    """Why it cannot be a serial, or nothing."""
    if not serial.isprintable():
        return tr("cannot have a line break or another control character. Use a space.")
    if serial and not any(map(str.isalnum, serial)):
        return tr("names the cabinet's files, so it needs a letter or a digit.")
    if _DEVICE_NAME.fullmatch(serial):
        return tr("is a name that Windows allows no folder. Add a hyphen and a number.")
    return ""
