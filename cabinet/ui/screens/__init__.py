"""The pages around the games. Each game's own screen is in its folder."""

from functools import cache

from cabinet.games.registry import GAMES
from cabinet.ui.game_screen import AnyGameScreen


@cache
def game_screen(game: str) -> AnyGameScreen:
    return GAMES[game].screen()
