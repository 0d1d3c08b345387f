"""Every game in the cabinet, in the lobby's order."""

from typing import Any

from cabinet.games.base import Game
from cabinet.games.black.game import Black
from cabinet.games.poker.game import Poker
from cabinet.games.slot import Slot
from cabinet.games.trip.game import Booty, Straight, Wild
from cabinet.games.video_poker.game import VideoPoker

_GAMES: tuple[type[Game[Any, Any]], ...] = (
    Slot,
    VideoPoker,
    Straight,
    Wild,
    Booty,
    Black,
    Poker,
)
GAMES = {game.name: game for game in _GAMES}


def with_default_rules(name: str) -> Game[Any, Any]:
    """Enough to read a round in progress, which has its own prices."""
    return GAMES[name](GAMES[name].rules_type())
