"""What goes on each contact sheet. A story plays the cabinet, and yields the moments to keep."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from benchmarks.scenes import PERFECT_WILD, ROYAL, Tour
from cabinet.front.view import Scene
from cabinet.games.registry import GAMES
from cabinet.games.video_poker.variants import VARIANTS
from cabinet.simulator.host import SimHost
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.screen_saver import DIM_AFTER_MS, ScreenSaver
from cabinet.ui.screens import stage
from tools.studio import touring

Shot: TypeAlias = tuple[str, Callable[[tuple[int, int]], Frame]]
Story: TypeAlias = Iterator[Shot]

SIZES = ((1920, 1080), (1280, 1024), (800, 480), (1080, 1920))
_FELT = ("straight", "wild", "booty", "black", "poker")
_PICKS = "deal card1 card2 card3"
_PAT = ROYAL[2]


def shot(label: str, scene: Scene) -> Shot:
    return label, partial(stage.compose, scene)


def end(label: str, scenes: Iterable[Scene]) -> Shot:
    return shot(label, deque(scenes, maxlen=1)[0])


def during(label: str, scenes: Iterable[Scene], *times_ms: float) -> Story:
    """Those moments of the last action's animation."""
    moving = [scene for scene in scenes if scene.change]
    last = [scene for scene in moving if scene.change is moving[-1].change]
    for ms in times_ms:
        yield shot(f"{label}, {ms} ms", next((s for s in last if s.change_ms >= ms), last[-1]))


def window(label: str, tour: Tour) -> Shot:
    """The simulator's window as it is now, whatever its devices do later."""
    host, scene = SimHost(tour.sim), tour.scene
    return label, {size: host.compose(scene, size) for size in SIZES}.__getitem__


def slot() -> Story:
    with touring() as tour:
        yield shot("no credit", tour.scene)
        tour.insert()
        yield from during("spin", tour.play("deal", "RT BS RC BT"), 250, 900)
        yield end("one picked", tour.play("card1"))
        yield end("no flush", tour.play("card2 card3"))
        yield from during("bet back", tour.play(_PICKS, "RT RT RT BS"), 600)
        yield from during("small win", tour.play(_PICKS, "RT RC RT BS"), 800)
        yield from during("medium win", tour.play(_PICKS, "BC BC BC RS"), 1100)
        yield from during("bonus, big win", tour.play(_PICKS, "RS RC RC BS", True), 1100, 3000)
        yield end("3-Up chosen", tour.play("3-up"))
        yield from during("jackpot", tour.play(_PICKS, "RS RS RS BS"), 2500)


def video_poker() -> Story:
    with touring(machine__start_game="video-poker") as tour:
        yield shot("no credit", tour.scene)
        tour.insert()
        yield from during("deal", tour.play("bet-max", "9s 9h Kd 4c 2s Qh Jc 3d"), 200)
        yield end("holding", tour.play("hold1 hold2"))
        yield end("low pair", tour.play("deal"))
        yield end("bet back", tour.play(_PAT, "Js Jh 4d 7c 2s"))
        yield from during("full house", tour.play(_PAT, "Qs Qh Qd Kc Ks"), 600)
        yield end("double-up", tour.play("half-double"))
        yield from during("right", tour.play("red", "Ah"), 600)
        yield end("wrong", tour.play("double red", "5c"))
        yield from during("four of a kind", tour.play(_PAT, "9s 9h 9d 9c Ks"), 1200)
        yield from during("royal", tour.play(_PAT, ROYAL[1]), 2500)
        for variant in list(VARIANTS)[1:]:
            yield end(variant, tour.play(f"variant {_PAT}", "2s 2h Ad Ac 5s"))


def felt(game: str) -> Story:
    """The first of each phase and the middle of each action, in two games."""
    for aid in (False, True):
        with touring(machine__start_game=game, games={game: {"counting_aid": aid}}) as tour:
            tour.insert()
            staged = game == PERFECT_WILD[0] and not aid
            shots = {"ready": tour.scene}
            for scene in tour.play(*PERFECT_WILD[:0:-1]) if staged else tour.wander(8):
                if scene.pending:
                    continue
                if not scene.change:
                    shots[_phase(scene)] = scene
                elif not aid and scene.change_ms < 0.7 * scene.change.timeline.total_ms:
                    shots[f"moving to {_phase(scene)}"] = scene
            if aid:
                yield shot("counting aid", list(shots.values())[1])
            else:
                yield from (shot(*each) for each in shots.items())
                yield end("come back", tour.open(game))


def _phase(scene: Scene) -> str:
    signing = scene.view.offer("letter-enter")
    return "initials" if signing else getattr(scene.view.table, "phase", "")


def trainer() -> Story:
    with touring(trainer__hint=True, trainer__warn=True) as tour:
        tour.insert()
        yield end("slot, hint on offer", tour.play("deal", "RT BS RC RT"))
        yield end("slot, hint", tour.play("hint"))
        yield end("slot, score", tour.play("card2 card1 card3"))
        end("", tour.open("video-poker"))
        yield end("poker, hint on offer", tour.play("deal", "Js Jh 4d 7c 2s"))
        yield end("poker, hint", tour.play("hint"))
        yield end("poker, warning", tour.play("hold3 deal"))
        yield end("poker, score", tour.play("deal"))
        for game in ("wild", "booty"):
            end("", tour.open(game))
            yield end(f"{game}, hint", tour.play("deal hint"))
            end("", tour.wander(0))


def pages() -> Story:
    with touring(machine__start_game="lobby") as tour:
        yield shot("lobby", tour.scene)
        tour.insert()
        for game in GAMES:
            end("", tour.open(game))
            yield end(f"help: {game}", tour.play("help"))
            end("", tour.play("cancel"))
        yield "left with credit", partial(_left_alone, tour.scene)


def _left_alone(scene: Scene, size: tuple[int, int]) -> Frame:
    saver = ScreenSaver()
    for ms in (0, 2 * DIM_AFTER_MS):
        frame = stage.compose(replace(scene, now_ms=ms), size)
        saver.shade(frame)
    return frame


def attract() -> Story:
    with touring(step_ms=1000) as tour:
        for scene in list(tour.attract(150_000))[::14]:
            yield shot(f"{scene.screen_ms / 1000:.0f} s", scene)
        tour.player.wait(600_000)
        yield shot("dimmed", tour.scene)


def notices() -> Story:
    with touring() as tour:
        tour.insert()
        yield end("hand pay", tour.play("cash-out"))
        tour.player.press("service")
        yield shot("attendant", tour.scene)
    with touring("hopper") as tour:
        tour.player.insert(100, 100)
        yield shot(
            "payout", next(s for s in tour.play("cash-out") if s.view.screen_name == "payout")
        )
    for fault in ("hopper-empty", "hopper-jam", "coin-jam", "disk-full"):
        with touring("hopper") as tour:
            tour.player.insert(100)
            tour.player.fault(fault)
            tour.player.press("cash-out")
            tour.player.wait(20_000)
            yield shot(fault, tour.scene)
            if fault == "hopper-jam":
                tour.player.press("service")
                yield shot(f"{fault}, attended", tour.scene)
    with touring(machine__free_play=True) as tour:
        yield shot("free play", tour.scene)
        tour.player.signal("coin", *[30, 100] * 25)
        yield shot("kept credit", tour.scene)
    with touring(machine__start_game="poker") as tour:
        tour.player.insert(100)
        tour.player.push("hold4")
        yield shot("cash out?", tour.scene)
        tour.player.press("deal")
        tour.player.wait(282_000)
        yield shot("countdown", tour.scene)
        banners = ((scene, scene.view.banner) for scene in tour.wait(20_000))
        yield shot("finishing", next(s for s, banner in banners if banner and not banner.seconds))


def menu() -> Story:
    with touring("hopper") as tour:
        tour.insert()
        end("", tour.wander(12))
        tour.player.press("service")
        yield from _menu_pages(tour, depth=2)


def _menu_pages(tour: Tour, depth: int) -> Story:
    """The open page, and the first few that it leads to."""
    page = tour.scene.view.page
    assert page
    yield shot(page.title, tour.scene)
    for row in page.rows[: (0, 2, None)[depth]]:
        if row.kind == "open":
            tour.player.press("select")
            yield from _menu_pages(tour, depth - 1)
            tour.player.push("hold5")
        tour.player.press("down")


def panel() -> Story:
    for profile in ("cabinet", "hopper", "cctalk"):
        with touring(profile) as tour:
            tour.player.insert(100)
            yield window(profile, tour)
            tour.player.press("cash-out")
            tour.player.fault("coin-jam")
            yield window(f"{profile}, jammed", tour)


def extremes() -> Story:
    """A seven-digit credit, won at the dearest coin, under the longest name."""
    with touring(
        machine__name="The Wonderful Westward Ho! Games Museum!",
        machine__currency="kr.",
        games__video_poker__coin_sizes=[500],
    ) as tour:
        tour.insert()
        end("", tour.open("video-poker"))
        yield from during("royal", tour.play(_PAT, ROYAL[1]), 5000)
        yield end("lobby", tour.play("games"))
        for game in GAMES:
            yield end(game, tour.open(game))
        yield end("hand pay", tour.play("cash-out"))


STORIES: dict[str, Callable[[], Story]] = {
    "slot": slot,
    "video-poker": video_poker,
    **{game: partial(felt, game) for game in _FELT},
    **{each.__name__: each for each in (trainer, pages, attract, notices, menu, panel, extremes)},
}
