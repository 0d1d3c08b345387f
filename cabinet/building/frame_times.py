"""Real frame times: each game's demonstration, played on the builder's own display."""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from cabinet.app.loop import FRAME_S
from cabinet.config.model import Config
from cabinet.front.view import Scene
from cabinet.journal.folder import Folder
from cabinet.simulator.simulation import Simulation
from cabinet.ui.engine.display import Display
from cabinet.ui.screens import attract, preload, stage

GAME_S = 3


def times_ms(config: Config, display: Display) -> Iterator[tuple[str, list[float]]]:
    """Each game, with the time from each of its frames to the next while things are moving."""
    around = _opening_scene(config)
    for listing in around.view.games:
        steps = [step for step in attract.steps(listing) if step.moving_ms]
        still = steps[0].scene(around, 0)
        display.show(stage.compose(still, display.size))
        # As the cabinet does while it waits for the player.
        while display.preload(preload.plan(still, display.size)):
            time.sleep(FRAME_S / 4)
        end_s = time.monotonic() + GAME_S
        yield listing.name, [ms for step in steps for ms in _play(step, around, display, end_s)]


def _play(step: attract.Slide, around: Scene, display: Display, end_s: float) -> Iterator[float]:
    start_s = last_s = time.monotonic()
    while last_s < min(end_s, start_s + step.moving_ms / 1000):
        pygame.event.clear()
        scene = step.scene(around, 1000 * (last_s - start_s))
        display.show(stage.compose(scene, display.size))
        display.preload(preload.plan(scene, display.size))
        time.sleep(max(0, last_s + FRAME_S - time.monotonic()))
        now_s = time.monotonic()
        yield 1000 * (now_s - last_s)
        last_s = now_s


def _opening_scene(config: Config) -> Scene:
    with TemporaryDirectory() as scratch:
        sim = Simulation(config, Folder(Path(scratch)), durable=False)
        sim.settle()
        scene = sim.cabinet.front.scene(0)
        sim.kill()
    return scene
