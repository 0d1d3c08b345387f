"""The frame around a game's help page."""

from cabinet.front.view import Scene
from cabinet.ui import theme
from cabinet.ui.art import Style
from cabinet.ui.frame import Frame
from cabinet.ui.geometry import Box
from cabinet.ui.screens import game_screen, wall
from cabinet.ui.screens.base import HELP_AREA

_RETURNS = Style("body", 40, theme.CREAM)


def draw(frame: Frame, scene: Scene) -> None:
    view, area = scene.view, HELP_AREA[frame.portrait]
    listing = next((each for each in view.games if each.name == view.game), None)
    title, returns = (listing.title, listing.returns) if listing else ("", "")
    wall.draw(frame, scene)
    frame.target(frame.bounds, "cancel")
    frame.text(f"How to play {title}", theme.TITLE, Box(area.x, 20, area.w, area.y - 40))
    game_screen(view.game).help(frame, scene, view.table)
    frame.text(returns, _RETURNS, Box(area.x, area.bottom + 14, area.w, 60))
