"""Where a stick's reel files are put: each in a folder of its own, with its pictures and sounds."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from cabinet.config import reel_file
from cabinet.errors import Refusal
from cabinet.operator.named_files import home_of
from cabinet.rules.reel_design import Design
from cabinet.rules.reel_rules import machine_name

REELS = "reels"  # Beside the settings file.


def entries(settings: Path) -> dict[str, str]:
    """By each machine's name, how the settings would list it."""
    home = home_of(settings)
    files = sorted(home.glob(f"{REELS}/[!.]*/[!.]*.toml"))
    own = (each for each in files if each.stem == machine_name(each.name))
    return {each.stem: str(each.relative_to(home)) for each in own}


def designs(settings: Path) -> list[Design]:
    found = []
    for entry in entries(settings).values():
        with suppress(Refusal):  # It has been edited by hand, and `cabinet odds` says how.
            found.append(reel_file.load(home_of(settings) / entry))
    return found


def entry_for(design: Design) -> str:
    """How the settings would list one that is installed or shipped."""
    if not design.folder:
        return design.name
    return f"{REELS}/{PurePosixPath(design.folder).name}/{design.name}.toml"
