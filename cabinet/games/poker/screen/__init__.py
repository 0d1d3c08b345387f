"""The screen of Poker TRACS."""

from cabinet.games.poker.screen import help_page, table, timeline
from cabinet.ui.game_screen import GameScreen
from cabinet.words import phrase

SCREEN = GameScreen(
    draw=table.draw,
    readout=table.readout,
    help=help_page.draw,
    tile=help_page.tile,
    tagline=phrase("Outbluff three rivals"),
    timeline=timeline.build,
    demo=help_page.demo,
    preload=table.preload,
)
