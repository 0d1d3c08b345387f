"""Attract mode: the list of games, then a demonstration of each, round and round."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from math import inf

from msgspec.structs import replace

from cabinet.front.view import Listing, Scene, Screen, TableChange
from cabinet.model import Value, money
from cabinet.translation import tr
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Style, Text
from cabinet.ui.engine.frame import Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import DemoStep
from cabinet.ui.screens import game_screen, lobby
from cabinet.ui.widgets import console, parts, styles

DIM_AFTER_MS = 600_000
_TITLE_MS = 5000
_CAPTION = Style("bold", 60, shadow=True)
_INVITATION = Style("slab", 56, "@title-top", fade="@title-foot")


class Slide(Value, frozen=True):
    """A step of a game's demonstration, with the change that leads to it."""

    listing: Listing
    demo: DemoStep
    change: TableChange | None

    @property
    def moving_ms(self) -> float:
        return self.change.timeline.total_ms if self.change else 0

    def scene(self, around: Scene, ms: float) -> Scene:
        """The game's own scene, that far into the step."""
        name, table = self.listing.name, self.demo.table
        view = replace(around.view, screen=Screen.GAME, game=name, table=table, offers=(), keys=())
        still = Scene(view=view, credit=around.credit, now_ms=around.now_ms)
        return replace(still, change=self.change, change_ms=ms) if ms < self.moving_ms else still


def steps(listing: Listing) -> Iterator[Slide]:
    screen, before = game_screen(listing.name), listing.table
    for demo in screen.demo(listing.table):
        change = None
        if demo.action:
            change = TableChange(
                demo.action, before, screen.timeline(demo.action, before, demo.table)
            )
        yield Slide(listing, demo, change)
        before = demo.table


def showing(scene: Scene) -> tuple[Slide | None, float, float]:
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
        # Without animation, to spare the processor too.
        with frame.group(tint=grey(0.3)):
            draw_step(frame, scene, step, inf)
    else:
        draw_step(frame, scene, step, age_ms)


def draw_step(frame: Frame, scene: Scene, step: Slide | None, ms: float) -> None:
    if step is None:
        lobby.draw_games(frame, scene)
        _caption(frame, scene, tr("Step up and play"), "")
        return
    game_screen(step.listing.name).draw(frame, step.scene(scene, ms), step.demo.table)
    if ms < step.moving_ms:
        frame.wake_in(0)
    label = tr("Demonstration: {game}", game=tr(step.listing.title))
    _caption(frame, scene, tr(step.demo.caption), label)


@lru_cache(maxsize=2)
def _programme(games: tuple[Listing, ...]) -> tuple[list[float], list[Slide | None]]:
    """When each step starts, with the end of the last; and the steps."""
    starts: list[float] = [0, _TITLE_MS]
    programme: list[Slide | None] = [None]
    for listing in games:
        for step in steps(listing):
            programme.append(step)
            starts.append(starts[-1] + step.moving_ms + step.demo.rest_ms)
    return starts, programme


def _invitation(scene: Scene) -> str:
    view = scene.view
    if view.kept_credit:
        kept = money(view.kept_credit, view.currency)
        return tr("Free play: press any button. {amount} is kept: ask staff", amount=kept)
    if view.free_play:
        return tr("Free play: press any button")
    if scene.credit:
        return tr("Credit {amount}: press any button", amount=money(scene.credit, view.currency))
    return tr(console.INSERT_COIN)


def _caption(frame: Frame, scene: Scene, caption: str, label: str) -> None:
    top, stage = console.play_area(frame).h, frame.stage
    with console.body(frame, top):
        if label:
            frame.draw(_ribbon(label), stage.cx, top + 38)
        y = top + (72 if label else 20)
        frame.text(caption, _CAPTION, Box(30, y, stage.w - 60, stage.h - y - 86), wrap=True)
        foot, light = (
            Box(30, stage.h - 84, stage.w - 60, 70),
            1 if frame.blink_count(800) % 2 else 0.55,
        )
        frame.text(_invitation(scene), _INVITATION, foot, tint=grey(light))


@lru_cache(maxsize=16)
def _ribbon(label: str) -> Art:
    face, fill = Box.around(0, 0, 640, 56), svg.linear("@lobby.ribbon-top", "@lobby.ribbon-foot")
    plate = parts.bezel(face, fill, radius=28, rim=3)
    return Art.centred(646, 62, plate, Text(label, styles.LABEL.sized(44), face.inset(24, 4)))
