"""Chooses the cabinet's moves in a game that it is finishing."""

from collections.abc import Sequence
from concurrent.futures import Future
from math import inf
from random import Random

from cabinet.front.trainer import Background
from cabinet.front.view import Banner
from cabinet.machine import play
from cabinet.machine.events import CabinetMove
from cabinet.machine.state import House, State
from cabinet.odds.advice import counted
from cabinet.odds.autoplay import Autoplayer

FINISHING = Banner("Finishing this game", "Whatever it wins is credited")
_MOVE_MS = 10


class Finisher:
    """Each choice is made in the background, since the first may have odds to solve."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._player: Autoplayer | None = None
        self._choosing: Future[Sequence[str]] | None = None
        self.due_ms = inf

    def step(self, now_ms: float, state: State, house: House) -> list[CabinetMove]:
        """`state` need not be durable: nobody sees the table until the game is over."""
        if not state.finishing:
            self._player, self._choosing, self.due_ms = None, None, inf
            return []
        if self._choosing and now_ms < self.due_ms:
            return []
        self.due_ms = now_ms + _MOVE_MS
        if self._choosing is None:
            player = self._player = self._player or Autoplayer(Random(0), thrifty=True)
            game = counted(house.games[state.game])
            view = game.view(state.table(game))
            self._choosing = self._background(lambda: player.presses(game, view))
        elif self._choosing.done():
            presses, self._choosing = self._choosing.result(), None
            # A game that the cabinet has no strategy for still has to end.
            offered = [each.action for each in play.game_offers(state, house) if each.enabled]
            return [CabinetMove(action) for action in presses or offered[:1]]
        return []
