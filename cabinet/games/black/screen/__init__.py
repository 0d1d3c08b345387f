"""The screen of Black TRACS."""

from cabinet.games.black.screen import help_page, table, timeline
from cabinet.ui.game_screen import GameScreen
from cabinet.words import phrase

SCREEN = GameScreen(
    draw=table.draw,
    readout=table.readout,
    help=help_page.draw,
    tile=help_page.tile,
    tagline=phrase("Outlast the dealer"),
    timeline=timeline.build,
    demo=help_page.demo,
    preload=table.preload,
)
