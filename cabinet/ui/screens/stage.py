"""From a scene to a frame: chooses the screen, and adds the chrome."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from math import inf

from msgspec.structs import replace

from cabinet.front.view import Scene, Screen, Timeline, View
from cabinet.rules.game import TableView
from cabinet.ui.engine.frame import Frame, grey
from cabinet.ui.game_screen import Readout
from cabinet.ui.screens import game_screen
from cabinet.ui.widgets import banner, console, hint_marks, wall

_NOTICES = (Screen.HAND_PAY, Screen.PAYOUT, Screen.TILT, Screen.ATTENDANT)


def compose(scene: Scene, size: tuple[int, int]) -> Frame:
    """The picture of a scene, on a screen of that many pixels.

    A page's `draw(frame, scene)` is given:
    - notice: the dimmed game or lobby wall behind it, `chrome.play_area` to draw in, and the
      credit meter and soft keys added after it;
    - menu and help: `chrome.page_area`, and the soft keys added after it. It draws its backdrop;
    - lobby and attract: everything.
    """
    view = scene.view
    actions = frozenset(each.action for each in (*view.offers, *view.keys) if each.enabled)
    frame = Frame(size, scene.now_ms, actions)
    if view.screen != Screen.ATTRACT:  # Which dims itself, and keeps moving.
        frame.subject = (view, scene.down, scene.touched)
    if view.screen in _NOTICES:
        _behind_notice(frame, scene)
        _page("notice")(frame, scene)
        console.draw(frame, scene, Readout(), playing=False)
    elif view.screen in (Screen.MENU, Screen.HELP):
        _page(view.screen)(frame, scene)
        console.draw_keys(frame, scene)
    elif view.screen in (Screen.LOBBY, Screen.ATTRACT):
        _page(view.screen)(frame, scene)
    else:
        _game(frame, scene)
    if view.banner and view.screen != Screen.MENU:
        banner.draw(frame, view.banner)
    return frame


def timeline(game: str, action: str, before: TableView, after: TableView) -> Timeline:
    """How an action in a game plays out."""
    return game_screen(game).timeline(action, before, after)


def _game(frame: Frame, scene: Scene) -> None:
    screen, table = game_screen(scene.view.game), scene.view.table
    screen.draw(frame, scene, table)
    readout = screen.readout(scene, table)
    if scene.change or scene.pending:
        frame.wake_in(0)
    elif _is_closed(scene.view):
        readout = replace(readout, prompt="This game is closed. Press Games to choose another")
    elif _needs_coin(scene.view):
        readout = replace(readout, prompt=console.INSERT_COIN)
    console.draw(frame, scene, readout)
    if scene.view.coaching:
        hint_marks.draw(frame, scene.view.coaching.marked)


def _is_closed(view: View) -> bool:
    """It has been turned off, and its last round is over and paid."""
    leaving = view.offer("games")
    withdrawn = all(each.name != view.game for each in view.games)
    return withdrawn and leaving is not None and not leaving.money


def _needs_coin(view: View) -> bool:
    """No game can be started here at any stake, and none is under way."""
    price = next((each.price for each in view.games if each.name == view.game), 0)
    return (
        view.credit < price
        and any(each.action == "deal" and not each.enabled for each in view.offers)
        and not any(
            each.money and each.enabled and each.action != "cash-out" for each in view.offers
        )
    )


def _behind_notice(frame: Frame, scene: Scene) -> None:
    view = scene.view
    with frame.group(tint=grey(0.3)):
        if view.game and view.table:
            still = Scene(view=replace(view, offers=(), keys=()), credit=scene.credit)
            now_ms, frame.now_ms = frame.now_ms, 0
            game_screen(view.game).draw(frame, still, view.table)
            frame.now_ms = now_ms
        else:
            wall.draw(frame, scene)
    frame.targets.clear()
    frame.next_ms = inf


@cache
def _page(name: str) -> Callable[[Frame, Scene], None]:
    draw: Callable[[Frame, Scene], None] = import_module(
        f"cabinet.ui.screens.{name.replace('help', 'help_page')}"
    ).draw
    return draw
