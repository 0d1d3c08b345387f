"""The frame around a game's help page."""

from cabinet.front.view import Scene
from cabinet.ui.engine.art import Style
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import HELP_AREA
from cabinet.ui.screens import game_screen
from cabinet.ui.widgets import styles, wall

_RETURNS = Style("body", 40, "@cream")


def draw(frame: Frame, scene: Scene) -> None:
    view, area = scene.view, HELP_AREA[frame.portrait]
    listing = next((each for each in view.games if each.name == view.game), None)
    title, returns = (listing.title, listing.returns) if listing else ("", "")
    wall.draw(frame, scene)
    frame.target(frame.bounds, "cancel")
    frame.text(f"How to play {title}", styles.TITLE, Box(area.x, 20, area.w, area.y - 40))
    game_screen(view.game).help(frame, scene, view.table)
    frame.text(returns, _RETURNS, Box(area.x, area.bottom + 14, area.w, 60))
