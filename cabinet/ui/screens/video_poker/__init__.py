"""The video poker screen."""

from cabinet.ui.screens.base import GameScreen
from cabinet.ui.screens.video_poker import guide, plot, table

SCREEN = GameScreen(
    draw=table.draw,
    readout=table.readout,
    timeline=plot.timeline,
    help=guide.draw_help,
    tile=guide.TILE_ART,
    tagline="Hold, draw and double up",
    demo=guide.demo,
    rehearse=table.rehearse,
)
