"""The frames that may soon be drawn, likeliest first, so that their art can be made in time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf

from msgspec.structs import replace

from cabinet.front.view import Listing, Notice, Page, Row, Scene, Screen
from cabinet.ui.engine.frame import Frame
from cabinet.ui.screens import attract, game_screen, stage
from cabinet.ui.widgets import banner, console

_SAMPLE_MS = 150  # Art that shows for less than this in a demonstration may be missed.
_NOTICE = Notice("Please wait", ("",), cents=1234567890)


def focus(scene: Scene) -> str:
    """The game that is open or being demonstrated."""
    if scene.view.screen != Screen.ATTRACT:
        return scene.view.game
    step, _, _ = attract.showing(scene)
    return step.listing.name if step else ""


def screens_ahead(scene: Scene, size: tuple[int, int]) -> Iterator[Iterable[Frame]]:
    """Each screen is composed only as it is iterated, so one that fails spoils no other."""
    view = scene.view
    names, game = [each.name for each in view.games], focus(scene)
    first = names.index(game) if game in names else 0
    listings = view.games[first:] + view.games[:first]

    def page(screen: Screen, **changes: object) -> Frame:
        shown = replace(view, screen=screen, **changes)
        return stage.compose(Scene(view=shown, credit=scene.credit, screen_ms=0), size)

    def drawn(draw: Callable[[Frame], None]) -> Frame:
        frame = Frame(size)
        draw(frame)
        return frame

    def opening(listing: Listing) -> Frame:
        return page(Screen.GAME, game=listing.name, table=listing.table)

    def in_play(listing: Listing) -> Iterator[Frame]:
        yield opening(listing)
        playing = replace(scene, view=replace(view, game=listing.name, table=listing.table))
        yield drawn(lambda frame: game_screen(listing.name).preload(frame, playing, listing.table))
        for step in attract.steps(listing):
            for ms in (*range(0, int(step.moving_ms), _SAMPLE_MS), inf):
                if view.screen == Screen.ATTRACT:
                    frame = Frame(size)
                    attract.draw_step(frame, scene, step, ms)
                    yield frame
                else:
                    yield stage.compose(step.scene(scene, ms), size)

    yield _later(partial(stage.compose, scene, size))
    yield _later(partial(drawn, lambda frame: console.preload(frame, scene)))
    if view.screen == Screen.ATTRACT:
        yield from map(in_play, listings[:2])
    elif game in names:
        yield in_play(listings[0])
    yield _later(partial(page, Screen.LOBBY, game="", table=None))
    if view.screen != Screen.ATTRACT:
        yield _later(partial(page, Screen.HAND_PAY, notice=_NOTICE))
        yield _later(partial(drawn, banner.preload))
    if view.game in names:
        yield _later(partial(page, Screen.HELP))
    for listing in listings:
        yield _later(partial(opening, listing))
    yield _later(partial(page, Screen.ATTRACT))
    yield _later(partial(page, Screen.MENU, page=Page("Menu", (Row("Meters"),), 0)))
    if view.screen == Screen.LOBBY:
        yield from map(in_play, listings)


def _later(compose: Callable[[], Frame]) -> Iterator[Frame]:
    yield compose()
