"""`python -m benchmarks.endurance [GAMES]`: memory, textures and threads must stay flat.

Every press of every game is drawn once, part-way through its animation, at 800x480.
"""

import gc
import os
import sys
import threading
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.scenes import Tour
from cabinet.bundle import PROFILES
from cabinet.config import loader
from cabinet.games.registry import GAMES
from cabinet.ui.engine.display import Display
from cabinet.ui.screens import preload, stage

_SIZE = (800, 480)
_STAGES = 10
_VISIT_GAMES = {"slot": 60, "video-poker": 60, "black": 10}  # And one of each longer game.
_STAYING = ("games", "cash-out", "help")


class Reading(NamedTuple):
    resident_mb: float
    texture_mb: float
    threads: int
    objects: int


def main(games: int) -> int:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    config = loader.load(PROFILES / "cabinet.toml")
    config = replace(config, machine=replace(config.machine, free_play=True))
    readings, random = [], Random(1)
    with TemporaryDirectory() as scratch:
        tour = Tour(Path(scratch) / "data", config=config)
        display = Display(_SIZE, title="", cache=Path(scratch) / "art")
        for part in range(1, _STAGES + 1):
            while _played(tour) < games * part / _STAGES:
                for game in GAMES:
                    _visit(tour, display, game, random)
            readings.append(_read(display))
            print(f"{_played(tour):>8,} games: {readings[-1]}", flush=True)
        display.close()
        tour.close()
    # The first stages fill the caches.
    early, late = (
        [*map(median, zip(*part, strict=True))] for part in (readings[2:5], readings[-3:])
    )
    grown = [name for name, a, b in zip(Reading._fields, early, late, strict=True) if b > 1.05 * a]
    print(f"Grew by over 5%: {', '.join(grown)}" if grown else "Nothing grew by over 5%.")
    return bool(grown)


def _visit(tour: Tour, display: Display, game: str, random: Random) -> None:
    sim, until = tour.sim, _played(tour) + _VISIT_GAMES.get(game, 1)
    tour.player.choose(game)
    while _played(tour) < until or not tour.player.view.offer("games"):
        view = tour.player.view
        offers = [o for o in view.offers if o.enabled and o.action not in _STAYING]
        offer = view.arm if view.arm and random.random() < 0.7 else random.choice(offers)
        sim.cabinet.touch(sim.clock.now_ms, offer.action)
        sim.cabinet.front.lift()
        sim.run_for(random.uniform(10, 900))
        display.show(stage.compose(scene := tour.scene, _SIZE))
        display.preload(preload.plan(scene, _SIZE))
        while sim.cabinet.front.busy(sim.clock.now_ms):
            sim.run_for(1000)
        sim.cabinet.front.sounds.clear()


def _played(tour: Tour) -> int:
    return tour.sim.cabinet.status.visible.ledger.meter("games_played")


def _read(display: Display) -> Reading:
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    resident_mb, texture_mb = pages * os.sysconf("SC_PAGE_SIZE") / 1e6, display.texture_bytes / 1e6
    threads, objects = threading.active_count(), len(gc.get_objects())
    return Reading(round(resident_mb, 1), round(texture_mb, 1), threads, objects)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 100_000))
