"""The settings that a cabinet will run on: free of mistakes, and within the return limit."""

from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from cabinet import places
from cabinet.config import loader
from cabinet.config.model import Config
from cabinet.machine.books import MILLION
from cabinet.machine.state import Prospect, Prospects
from cabinet.odds import guard
from cabinet.text import read_text


def approved(path: Path) -> Config:
    return approved_text(read_text(path, loader.MAX_BYTES), path)


def approved_text(text: str, path: Path) -> Config:
    config, problems = loader.parse(text, path)
    # With a mistake among the pays or in the limit, any return would be that of a default.
    if config and not any(key.startswith(("games", "machine.max_return")) for key, _ in problems):
        problems += guard.problems(config.all_games(), config.machine.max_return, places.cache())
    if config is None or problems:
        raise loader.ConfigError(path, problems)
    return config


@lru_cache(maxsize=8)
def _returns(config: Config) -> tuple[guard.Return, ...]:
    return guard.returns(config.all_games(), places.cache())


def prospects(config: Config) -> dict[str, Prospects]:
    """What each bet promises, where that is known exactly."""
    games, found = config.all_games(), {}
    for account, group in groupby(_returns(config), attrgetter("account")):
        bets = list(group)
        one_in = getattr(games[bets[0].game].rules, "bonus_one_in", 0)
        found[account] = {
            _first_choice(bet) if len(bets) > 1 else "": Prospect(
                round(bet.fraction, 8), round(bet.variance, 4), one_in and round(MILLION / one_in)
            )
            for bet in bets
            if bet.variance is not None
        }
    return found


def _first_choice(bet: guard.Return) -> str:
    """How a game's story names the bet: "0-Up" is 0-up, and "5 coins" is bet-5."""
    coins, space, _ = bet.bet.partition(" ")
    return f"bet-{coins}" if space else coins.lower()


def returns_in_words(config: Config) -> dict[str, str]:
    """Each account's line for its game's help page."""
    words = {}
    offered = (each for each in _returns(config) if each.enabled)
    for account, group in groupby(offered, attrgetter("account")):
        bets = list(group)
        least, most = (f"{pick(bet.fraction for bet in bets):.2%}" for pick in (min, max))
        if not all(bet.exact for bet in bets):
            words[account] = f"No way of playing returns more than {most} of what is bet."
        elif not bets[0].bet[0].isdigit():  # It names an occasion, not a price.
            words[account] = f"On the {bets[0].bet}, best play returns {most} of what is bet."
        elif least == most:
            words[account] = f"Best play returns {most} of what is bet."
        else:
            words[account] = f"Best play returns {least} to {most}, depending on the bet."
    return words
