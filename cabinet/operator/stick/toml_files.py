"""Telling settings from reel files and themes, all of which are TOML."""

import re
from pathlib import Path

from cabinet.config import loader
from cabinet.theme.files import MANIFEST

# By its look, so that a file with a mistake in it is still listed, and the mistake named.
_REEL_FILE = re.compile(rb"""(?:^|\r|\xef\xbb\xbf)[ \t]*["']?lines["']?[ \t]*=""", re.I | re.M)


def is_toml(path: Path) -> bool:
    """Given a path in lower case. A theme's own is no use alone."""
    return path.suffix == ".toml" and path.name != MANIFEST


def is_reel_file(path: Path) -> bool:
    with path.open("rb") as file:
        return _REEL_FILE.search(file.read(loader.MAX_BYTES)) is not None
