"""The screens of Straight, Wild and Booty TRACS."""

from functools import partial

from cabinet.games.trip.screen import help_page, table, timeline
from cabinet.games.trip.screen.designs import BOOTY, STRAIGHT, WILD
from cabinet.ui.game_screen import GameScreen

SCREENS = {
    design.game.name: GameScreen(
        draw=partial(table.draw, design),
        readout=partial(table.readout, design),
        help=partial(help_page.draw, design),
        tile=partial(help_page.tile, design),
        tagline=design.tagline,
        timeline=timeline.build,
        demo=partial(help_page.demo, design),
        preload=partial(table.preload, design),
    )
    for design in (STRAIGHT, WILD, BOOTY)
}
