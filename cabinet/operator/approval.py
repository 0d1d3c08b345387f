"""The settings that a cabinet will run on: free of mistakes, and within the return limit."""

from functools import lru_cache
from itertools import groupby
from operator import attrgetter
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


@lru_cache(maxsize=8)
def returns_in_words(config: Config) -> dict[str, str]:
    """Each account's line for its game's help page."""
    words = {}
    offered = (each for each in guard.returns(config.all_games(), places.cache()) if each.enabled)
    for account, group in groupby(offered, attrgetter("account")):
        bets = list(group)
        least, most = (f"{pick(bet.fraction for bet in bets):.2%}" for pick in (min, max))
        if not all(bet.exact for bet in bets):
            words[account] = f"No way of playing returns more than {most} of what is bet."
        elif least == most:
            words[account] = f"Best play returns {most} of what is bet."
        else:
            words[account] = f"Best play returns {least} to {most}, depending on the bet."
    return words
