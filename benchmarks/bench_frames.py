"""Frames at 1080p on the software renderer, over real play of every game.

Times are the main thread's CPU. Issuing a frame only queues it, so the pixels, which a Pi leaves
to its GPU, are counted apart. Art is prepared while the player pauses, as on the cabinet.
"""

import gc
import os
import resource
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import NamedTemporaryFile, TemporaryDirectory

import msgspec
import pygame

from benchmarks.harness import Figure, percentile
from benchmarks.scenes import FIVE_REELS, Tour, with_every_variant, with_five_reels
from cabinet import places
from cabinet.config.model import Config
from cabinet.front.view import Scene
from cabinet.games.registry import GAMES
from cabinet.games.video_poker.game import VideoPokerView
from cabinet.odds.cache import solve_aside
from cabinet.operator import approval
from cabinet.ui.engine import bitmaps
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.frame import Frame
from cabinet.ui.screens import preload, stage

SIZE = (1920, 1080)
_PRESSES = 6
_ATTRACT_MS = 150_000
_TEN_HANDS = "video-poker, ten hands"


@dataclass(frozen=True)
class Sample:
    frame_ms: float  # To compose it and issue it.
    turn_ms: float  # With the upload of prepared art that follows.
    whole: bool  # No art was still on its way.


def measure(config: Config | None = None) -> Iterator[Figure]:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    config = with_every_variant(config)
    # As `cabinet run` does, or solving the odds would count towards the peak memory.
    with NamedTemporaryFile() as changed_just_now:
        solve = partial(approval.bet_odds, with_five_reels(config))
        solve_aside(places.cache(), Path(changed_just_now.name), solve)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        display = Display(SIZE, title="", cache=folder / "art")
        yield from _play(display, folder, config)
        display.close()


def _play(display: Display, folder: Path, config: Config | None) -> Iterator[Figure]:
    tour, idle = Tour(folder / "play", config=config), Tour(folder / "idle", 100, config)
    display.show(stage.compose(tour.scene, SIZE))
    still = tour.scene
    gc.freeze()  # As the loop does.
    samples: dict[str, list[Sample]] = defaultdict(list)
    fills: list[float] = []
    typical: dict[str, Scene] = {}

    def watch(played: Tour, scenes: Iterable[Scene]) -> float:
        """Gives the peak resident memory so far, in MB."""
        for scene in _timed(display, scenes, samples, fills):
            if what := _moment(scene):
                typical[f"{_screen(scene)}, {what}"] = scene
        played.close()
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6

    watch(tour, tour.everything(_PRESSES))
    resident_mb = watch(idle, idle.attract(_ATTRACT_MS))
    reels = Tour(folder / "reels", config=with_five_reels(config))
    # Another cabinet, which starts as the first did. Its memory would be counted on top of theirs.
    display.show(stage.compose(reels.scene, SIZE))
    gc.freeze()
    watch(reels, reels.five_reels(_PRESSES))
    for screen in (*GAMES, _TEN_HANDS, FIVE_REELS, "attract"):
        p99 = percentile([each.frame_ms for each in samples[screen]], 0.99)
        yield Figure(f"{screen}: compose and issue a frame, p99", p99, "ms", 0.8)
    every = [sample for screen in samples.values() for sample in screen]
    worst = max(each.turn_ms for each in every)
    yield Figure(f"worst of {len(every)} frames, with each screen's first", worst, "ms", 2.5)
    yield Figure(
        "frames that went ahead of some of their art",
        100 * mean(not s.whole for s in every),
        "%",
        0,
    )
    yield Figure("filling the pixels in software, median", median(fills), "ms")
    yield Figure("filling the pixels in software, p99", percentile(fills, 0.99), "ms")
    yield Figure("peak resident memory", resident_mb, "MB", 150)
    yield _still(display, still)
    for what, scene in typical.items():
        yield from _against_blits(display, what, scene)


def _screen(scene: Scene) -> str:
    name, table = scene.view.screen_name, scene.view.table
    ten = name == "video-poker" and isinstance(table, VideoPokerView) and table.hands == 10
    return _TEN_HANDS if ten else name


def _moment(scene: Scene) -> str:
    """The name of a scene whose pixels are counted; "" for any other."""
    change = scene.change
    if change is None or scene.view.screen_name not in ("slot", "video-poker", FIVE_REELS):
        return ""
    if any(sound == "jackpot" for _, sound in change.timeline.sounds):
        return "top prize" if scene.change_ms < 3000 else ""
    return "dealing" if change.action == "deal" and scene.change_ms < 300 else ""


def _timed(
    display: Display, scenes: Iterable[Scene], samples: dict[str, list[Sample]], fills: list[float]
) -> Iterator[Scene]:
    for scene in scenes:
        started = time.thread_time()
        frame = stage.compose(scene, SIZE)
        display.issue(frame)
        frame_ms = _ms_since(started)
        whole = display.holds(frame)
        started = time.thread_time()
        display.present()
        fills.append(_ms_since(started))
        started = time.thread_time()
        display.preload(preload.plan(scene, SIZE))
        samples[_screen(scene)].append(Sample(frame_ms, frame_ms + _ms_since(started), whole))
        if not (scene.change or scene.pending):
            _catch_up(display, scene)
        yield scene


def _catch_up(display: Display, scene: Scene) -> None:
    while display.preload(preload.plan(scene, SIZE)):
        time.sleep(0.002)


def _still(display: Display, scene: Scene) -> Figure:
    """Ten seconds of an idle slot machine, drawn whenever it asks to be."""
    _catch_up(display, scene)
    while not display.holds(frame := stage.compose(scene, SIZE)):  # Virtual time would not wait.
        display.show(frame)
        time.sleep(0.002)
    started, now_ms = time.thread_time(), 0.0
    while now_ms < 10_000:
        frame = stage.compose(msgspec.structs.replace(scene, now_ms=now_ms), SIZE)
        display.show(frame)
        now_ms = max(frame.next_ms, now_ms + 1000 / 60)
    return Figure("an idle slot, pixels and all", 100 * _ms_since(started) / now_ms, "% core", 2)


def _against_blits(display: Display, what: str, scene: Scene) -> Iterator[Figure]:
    """The whole frame, beside blits of the same sprites, stretched beforehand and not tinted."""
    _catch_up(display, scene)
    frame, screen = stage.compose(scene, SIZE), pygame.Surface(SIZE)
    blits, ours, plain = list(_blits(frame, screen)), [], []
    for _ in range(30):
        started = time.thread_time()
        display.show(stage.compose(scene, SIZE))
        ours.append(_ms_since(started))
        started = time.thread_time()
        screen.blits(blits)
        plain.append(_ms_since(started))
    yield Figure(f"{what}: whole frame", median(ours), "ms", None, ("plain blits", median(plain)))
    filled = sum(area.w * area.h for area in screen.blits(blits) or ())
    yield Figure(f"{what}: pixels filled", filled / (SIZE[0] * SIZE[1]), "screens", 2.5)


def _blits(frame: Frame, screen: pygame.Surface) -> Iterator[tuple[pygame.Surface, pygame.Rect]]:
    for sprite in frame.sprites:
        if sprite.art:
            made = bitmaps.make(sprite.art, sprite.scale).surface
            surface = pygame.transform.smoothscale_by(made, (sprite.sx, sprite.sy))
            surface = surface.convert(screen) if sprite.art.opaque else surface
            whole = surface.get_rect(center=(sprite.cx, sprite.cy))
            clip = sprite.clip
            seen = whole.clip(clip.x, clip.y, clip.w, clip.h) if clip else whole
            if seen:
                yield surface.subsurface(seen.move(-whole.x, -whole.y)), seen


def _ms_since(started: float) -> float:
    return 1000 * (time.thread_time() - started)
