"""Every game in the cabinet, in the lobby's order, under its standard rules."""

from cabinet.games.black.game import Black
from cabinet.games.poker.game import Poker
from cabinet.games.slot.game import Slot
from cabinet.games.trip.game import Booty, Straight, Wild
from cabinet.games.video_poker.game import VideoPoker
from cabinet.rules.game import AnyGame, Games

_GAMES: list[AnyGame] = [Slot(), VideoPoker(), Straight(), Wild(), Booty(), Black(), Poker()]
GAMES: Games = {game.name: game for game in _GAMES}
