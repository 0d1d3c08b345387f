"""The screen of Slot TRACS: a crimson and brass machine with four wheels."""

from cabinet.games.slot.screen import help_page, table, timeline
from cabinet.ui.game_screen import GameScreen

SCREEN = GameScreen(
    draw=table.draw,
    readout=table.readout,
    help=help_page.draw,
    tile=help_page.tile,
    tagline=table.TAGLINE,
    timeline=timeline.build,
    demo=help_page.demo,
    preload=table.preload,
)
