"""Attract mode: the list of games, then a demonstration of each, round and round."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from cabinet.front.view import Change, Listing, Scene, Screen
from cabinet.model import Value, money
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Style, Text
from cabinet.ui.engine.frame import Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import DemoStep
from cabinet.ui.screens import game_screen, lobby
from cabinet.ui.widgets import console as chrome
from cabinet.ui.widgets import parts, styles

DIM_AFTER_MS = 600_000
_DIMMED = grey(0.3)
_TITLE_MS = 5000
_CAPTION = Style("bold", 60, "#ffffff", shadow=True)
_INVITATION = Style("slab", 56, "#fffbe0", fade="#f0a51f")


class Step(Value, frozen=True):
    """A lesson in its place in the programme."""

    listing: Listing
    lesson: DemoStep
    change: Change | None

    @property
    def moving_ms(self) -> float:
        return self.change.timeline.total_ms if self.change else 0

    def scene(self, around: Scene, ms: float) -> Scene:
        """The game's own scene, that far into the step."""
        name, table = self.listing.name, self.lesson.table
        view = replace(around.view, screen=Screen.GAME, game=name, table=table, offers=(), keys=())
        still = Scene(view=view, credit=around.credit, now_ms=around.now_ms)
        return replace(still, change=self.change, change_ms=ms) if ms < self.moving_ms else still


def steps(listing: Listing) -> Iterator[Step]:
    screen, before = game_screen(listing.name), listing.table
    for lesson in screen.demo(listing.table):
        action = lesson.action
        change = (
            Change(action, before, screen.timeline(action, before, lesson.table))
            if action
            else None
        )
        yield Step(listing, lesson, change)
        before = lesson.table


def showing(scene: Scene) -> tuple[Step | None, float, float]:
    """The step on show (None for the list of games), its age, and the time that it has left."""
    ms = scene.screen_ms if scene.screen_ms < inf else 0
    if ms < _TITLE_MS:
        return None, ms, _TITLE_MS - ms
    starts, programme = _programme(scene.view.games)
    ms %= starts[-1]
    index = bisect_right(starts, ms) - 1
    return programme[index], ms - starts[index], starts[index + 1] - ms


def draw(frame: Frame, scene: Scene) -> None:
    step, age_ms, left_ms = showing(scene)
    frame.wake_in(left_ms)
    if DIM_AFTER_MS <= scene.screen_ms < inf:
        # Stills alone, which spare the processor as the dimming spares the screen.
        with frame.group(tint=_DIMMED):
            draw_step(frame, scene, step, inf)
    else:
        draw_step(frame, scene, step, age_ms)


def draw_step(frame: Frame, scene: Scene, step: Step | None, ms: float) -> None:
    if step is None:
        lobby.draw_games(frame, scene)
        _caption(frame, scene, "Step up and play", "")
        return
    game_screen(step.listing.name).draw(frame, step.scene(scene, ms), step.lesson.table)
    if ms < step.moving_ms:
        frame.wake_in(0)
    _caption(frame, scene, step.lesson.caption, f"Demonstration: {step.listing.title}")


@lru_cache(maxsize=2)
def _programme(games: tuple[Listing, ...]) -> tuple[list[float], list[Step | None]]:
    """When each step starts, with the end of the last; and the steps."""
    starts: list[float] = [0, _TITLE_MS]
    programme: list[Step | None] = [None]
    for listing in games:
        for step in steps(listing):
            programme.append(step)
            starts.append(starts[-1] + step.moving_ms + step.lesson.rest_ms)
    return starts, programme


def _caption(frame: Frame, scene: Scene, caption: str, label: str) -> None:
    view, top, stage = scene.view, chrome.play_area(frame).h, frame.stage
    if view.kept_credit:
        kept = money(view.kept_credit, view.currency)
        invitation = f"Free play: press any button. {kept} is kept: ask staff"
    elif view.free_play:
        invitation = "Free play: press any button"
    elif scene.credit:
        invitation = f"Credit {money(scene.credit, view.currency)}: press any button"
    else:
        invitation = chrome.INSERT_COIN
    with chrome.console(frame, top):
        if label:
            frame.draw(_ribbon(label), stage.cx, top + 38)
        room = Box(
            30, top + (72 if label else 20), stage.w - 60, stage.h - top - (158 if label else 106)
        )
        frame.text(caption, _CAPTION, room, wrap=True)
        tint = grey(1 if frame.beat(800) % 2 else 0.55)
        frame.text(invitation, _INVITATION, Box(30, stage.h - 84, stage.w - 60, 70), tint=tint)


@lru_cache(maxsize=16)
def _ribbon(label: str) -> Art:
    face = Box.around(0, 0, 640, 56)
    plate = parts.bezel(face, svg.linear("#e0232b", "#8f0c18"), radius=28, rim=3)
    return Art.centred(646, 62, plate, Text(label, styles.LABEL.sized(44), face.inset(24, 4)))
