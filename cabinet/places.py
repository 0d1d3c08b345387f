"""Where the cabinet keeps things, unless it is told otherwise."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs

from cabinet.bundle import PROFILES

NAME = "tracs-cabinet"
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")  # Linux makes a new one at each boot.
INSTALLED = Path("/var/lib") / NAME


def data(backend: str) -> Path:
    if backend == "pi" and INSTALLED.is_dir():
        return INSTALLED
    return platformdirs.user_data_path(NAME) / backend


def data_to_report() -> Path:
    """The real cabinet's if this machine has one, and otherwise the simulator's."""
    return data("pi") if data("pi").is_dir() else data("sim")


class SettingsFiles(NamedTuple):
    in_force: Path
    saved_as: Path | None  # Where the menu saves. Once that file exists, it is the one in force.


def settings(config: Path | None, data: Path | None) -> SettingsFiles:
    """An operator's own file is edited in place. A shipped profile is copied to the data folder."""
    profile = config or PROFILES / "cabinet.toml"
    if Path(os.path.realpath(profile)).parent != PROFILES.resolve():
        return SettingsFiles(profile, profile)
    if data is None:
        return SettingsFiles(profile, None)
    name = "settings.toml" if profile.name == "cabinet.toml" else f"settings-{profile.name}"
    copy = data / name
    return SettingsFiles(copy if copy.exists() else profile, copy)


def cache() -> Path:
    """Art and odds that can always be made again."""
    return platformdirs.user_cache_path(NAME)


def tour() -> Path:
    return platformdirs.user_data_path(NAME) / "tour"
