"""The screens. A game's is a `GameScreen` in one module, and a line below."""

from functools import cache
from importlib import import_module
from typing import Any

from cabinet.ui.screens.base import GameScreen

# Named rather than imported, so that starting up loads only the screen on show.
_GAME_SCREENS = {
    "slot": "slot:SCREEN",
    "video-poker": "video_poker:SCREEN",
    "straight": "felt.trip:STRAIGHT",
    "wild": "felt.trip:WILD",
    "booty": "felt.trip:BOOTY",
    "black": "felt.black:SCREEN",
    "poker": "felt.poker:SCREEN",
}


@cache
def game_screen(game: str) -> GameScreen[Any]:
    module, name = _GAME_SCREENS[game].split(":")
    screen: GameScreen[Any] = getattr(import_module(f"{__name__}.{module}"), name)
    return screen
