"""The video poker screen."""

from cabinet.games.video_poker.screen import help_page, table
from cabinet.games.video_poker.screen import timeline as plot
from cabinet.ui.game_screen import GameScreen

SCREEN = GameScreen(
    draw=table.draw,
    readout=table.readout,
    timeline=plot.timeline,
    help=help_page.draw_help,
    tile=lambda: help_page.TILE_ART,
    tagline="Hold, draw and double up",
    demo=help_page.demo,
    preload=table.preload,
)
