"""What the stage needs from a game's screen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cabinet.front.view import Scene, Timeline
from cabinet.model import Value
from cabinet.rules.game import TableView
from cabinet.ui.engine.art import Art
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box

ViewT = TypeVar("ViewT", bound=TableView)

TILE = Box(0, 0, 400, 260)
# Where a help page may draw, by `frame.portrait`. The line under it is kept for the return.
HELP_AREA = {False: Box(70, 150, 1780, 740), True: Box(50, 200, 980, 1490)}


class Readout(Value, frozen=True):
    """What a game puts on the shared meters and prompt line. Amounts are cents."""

    prompt: str = ""  # What to press next. "Insert coin" replaces it when nothing is affordable.
    bet: int = 0
    win: int = 0  # Hold it back until it is revealed: see `chrome.counted`.
    chosen: frozenset[str] = frozenset()  # Actions whose soft keys show as selected.


class DemoStep(Value, frozen=True):
    """One step of a demonstration: `action` brings the last step's table to this one."""

    caption: str  # A phrase: one short sentence.
    table: TableView
    action: str = ""  # "" cuts straight to the table, as the first step must.
    rest_ms: float = 2200  # Time to read, after the action's timeline has run.


@dataclass(frozen=True, kw_only=True)
class GameScreen(Generic[ViewT]):
    """Pure functions of a scene and of its table, which is `scene.view.table` with its own type."""

    # The backdrop, and the game within `chrome.play_area(frame)`; the stage adds the chrome. It is
    # also called under notices and in attract mode, when none of its actions is on offer.
    draw: Callable[[Frame, Scene, ViewT], None]
    readout: Callable[[Scene, ViewT], Readout]
    # How an action plays out, given the table before and after it.
    timeline: Callable[[str, ViewT, ViewT], Timeline]
    # The body of the help page, within HELP_AREA.
    help: Callable[[Frame, Scene, ViewT], None]
    # The lobby's picture of the game: TILE's size, filled to its square corners, with no title.
    tile: Callable[[], Art]
    tagline: str  # A phrase to go under the title in the lobby.
    # A made-up game for attract mode, from an idle table that holds the real prices.
    demo: Callable[[ViewT], tuple[DemoStep, ...]]
    # Draws, anywhere, all the art that play may need and the demonstration does not show (every
    # card, at each zoom), so that it is rasterised ahead of need. Small text can be left out.
    preload: Callable[[Frame, Scene, ViewT], None]


AnyGameScreen = GameScreen[Any]


def draw_all(frame: Frame, pieces: Iterable[Art], zoom: float = 1) -> None:
    """For `GameScreen.rehearse`."""
    for art in pieces:
        frame.draw(art, zoom=zoom)
