"""Where the cabinet keeps things, unless it is told otherwise."""

from pathlib import Path

import platformdirs

NAME = "tracs-cabinet"
INSTALLED = Path("/var/lib") / NAME


def data(backend: str) -> Path:
    if backend == "pi" and INSTALLED.is_dir():
        return INSTALLED
    return platformdirs.user_data_path(NAME) / backend


def data_to_report() -> Path:
    """The real cabinet's if this machine has one, and otherwise the simulator's."""
    return data("pi") if data("pi").is_dir() else data("sim")


def cache() -> Path:
    """Art and odds that can always be made again."""
    return platformdirs.user_cache_path(NAME)
