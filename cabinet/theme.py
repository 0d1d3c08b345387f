"""The look and sound: a folder of colours, drawings and sound files.

Code only names a colour, as "@gold" or, with an opacity in hex, "@gold/80". The name is looked up
when art becomes pixels, so art can be declared at import and is the same in every theme.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

from cabinet.bundle import ASSETS

DEFAULT = ASSETS / "themes" / "default"
Rgb = tuple[int, int, int]

_NAMED = re.compile(r"@([a-z][\w-]*(?:\.[\w-]+)*)(?:/([0-9a-f]{2}))?")
_folder = DEFAULT


def use_theme(folder: Path) -> None:
    """Call it before a display opens, since textures are kept once they are made."""
    global _folder
    _folder = folder
    colours.cache_clear()
    rgb.cache_clear()


def folder(kind: str) -> Path:
    """Where the theme has its "colours", "cards" or "sounds"."""
    return _folder / kind


@cache
def colours() -> dict[str, str]:
    """Each name's #rrggbb. A colour is named after its file, unless that is shared.toml."""
    found = {}
    for file in sorted(folder("colours").glob("*.toml")):
        prefix = "" if file.stem == "shared" else f"{file.stem}."
        for name, colour in tomllib.loads(file.read_text("utf-8")).items():
            found[prefix + name] = colour
    return found


def painted(text: str) -> str:
    """A colour's name, or SVG that has many, with each as #rrggbb or #rrggbbaa."""
    return _NAMED.sub(lambda named: colours()[named[1]] + (named[2] or ""), text)


@cache
def rgb(name: str) -> Rgb:
    """For a tint or a fill, as a frame is composed."""
    red, green, blue = bytes.fromhex(painted(name)[1:])
    return red, green, blue
