"""Real scenes, frame by frame, from someone playing the simulated cabinet.

Every registered game is played by pressing whatever is on offer, so a new game needs nothing
here. Add to `_STAGED` any moment that chance would seldom reach.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from cabinet.app.player import Player
from cabinet.app.simulation import Simulation
from cabinet.bundle import PROFILES
from cabinet.config import loader
from cabinet.front.view import Scene
from cabinet.games.registry import GAMES
from cabinet.journal.folder import Folder
from cabinet.machine.state import LOBBY

FRAME_MS = 1000 / 60
_LEAVING = ("games", "cash-out", "help")
# A game, the cards to deal, and the presses that play them.
_STAGED = (
    ("slot", "RS RS BC RS", "deal card1 card2 card4"),
    ("video-poker", "As Ks Qs Js Ts", "bet-max hold1 hold2 hold3 hold4 hold5 deal collect"),
    ("video-poker", "9s 9h 9d 9c Ks Th", "bet-max hold1 hold2 hold3 hold4 hold5 deal double red"),
    (
        "wild",
        "BT BT RT RT RT RT BC BC RT RT BC BC BS BS RC RC RC RC BS BS BS BS RS",
        "deal dare" + " left continue" * 10 + " left letter-up letter-z letter-enter",
    ),
)


class Tour:
    """Each method yields a scene every `step_ms` until the cabinet waits for the player again."""

    def __init__(self, data: Path, step_ms: float = FRAME_MS) -> None:
        config = loader.load(PROFILES / "cabinet.toml")
        self._sim = Simulation(config, Folder(data), seed=1, durable=False)
        self._player = Player(self._sim)
        self._step_ms = step_ms
        self._choices = Random(1)

    @property
    def scene(self) -> Scene:
        return self._sim.cabinet.front.scene(self._sim.clock.now_ms)

    def everything(self, presses: int) -> Iterator[Scene]:
        yield self.scene
        self.insert()
        for game in GAMES:
            yield from self.game(game, presses)
        yield from self.press("cash-out")
        for button in ("service", "menu"):
            self._player.press(button)
            yield self.scene

    def insert(self) -> None:
        self._player.insert(*[100] * 30)

    def game(self, game: str, presses: int) -> Iterator[Scene]:
        """Its help page, its staged moments, and at least that many presses of random play."""
        if self.scene.view.screen != LOBBY:
            yield from self.press("games")
        for action in (game, "help", "cancel"):
            yield from self.press(action)
        for _, cards, actions in (each for each in _STAGED if each[0] == game):
            self._sim.chance.stack(cards.split())
            self._sim.chance.bonuses.append(True)
            for action in actions.split():
                yield from self.press(action)
        while presses > 0 or not self.scene.view.offer("games"):
            offers = [o for o in self.scene.view.offers if o.enabled and o.action not in _LEAVING]
            yield from self.press(self._choices.choice(offers).action)
            presses -= 1

    def attract(self, span_ms: float) -> Iterator[Scene]:
        """Before any coin, the cabinet left alone."""
        while self.scene.view.screen != "attract":
            self._sim.run_for(1000)
        while self.scene.screen_ms < span_ms:
            yield self.scene
            self._sim.run_for(self._step_ms)

    def press(self, action: str) -> Iterator[Scene]:
        sim, front = self._sim, self._sim.cabinet.front
        sim.cabinet.touch(sim.clock.now_ms, action)
        sim.tick()
        yield self.scene
        front.lift()
        while front.busy(sim.clock.now_ms) or sim.cabinet.recorder.behind:
            sim.run_for(self._step_ms)
            yield self.scene
        sim.settle()
        yield self.scene

    def close(self) -> None:
        self._sim.kill()
