"""The settings that a cabinet will run on: free of mistakes, and within the return limit."""

from pathlib import Path

from cabinet import places
from cabinet.config import loader
from cabinet.config.model import Config
from cabinet.odds import guard
from cabinet.text import read_text


def approved(path: Path) -> Config:
    config, problems = loader.parse(read_text(path, loader.MAX_BYTES), path)
    # With a mistake among the pays or in the limit, any return would be that of a default.
    if config and not any(key.startswith(("games", "machine.max_return")) for key, _ in problems):
        problems += guard.problems(config.all_games(), config.machine.max_return, places.cache())
    if config is None or problems:
        raise loader.ConfigError(path, problems)
    return config
