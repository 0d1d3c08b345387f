"""Wins that build by size: a few coins, then a fountain and a banner, then a royal's purple."""

from math import inf

from cabinet.front.view import Scene
from cabinet.games.video_poker.game import VideoPokerView
from cabinet.games.video_poker.screen import timeline as plot
from cabinet.games.video_poker.screen.layout import Layout
from cabinet.games.video_poker.screen.timeline import Cheer
from cabinet.model import money
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import celebration, console


def draw(frame: Frame, scene: Scene, known: VideoPokerView, layout: Layout) -> None:
    """Over the paytable and under the cards."""
    size, (ms, left_ms), glass = plot.cheer(known), _times_ms(scene), layout.paytable
    if ms == inf:
        return
    if size >= Cheer.BIG:
        title = "Five in a row" if known.calls else known.hand_name
        amount = money(win_so_far(scene, known), scene.view.currency)
        regal = size == Cheer.ROYAL
        celebration.showpiece(frame, glass.bottom, title, amount, ms, left_ms, regal=regal)
    elif size == Cheer.MEDIUM:
        air = Box(0, glass.y + 40, frame.stage.w, layout.cards[0].cy - glass.y - 40)
        celebration.coins(frame, air, ms, count=12, length_ms=ms + left_ms)


def covers_paytable(scene: Scene, known: VideoPokerView) -> bool:
    return plot.cheer(known) >= Cheer.BIG and celebration.covers(*_times_ms(scene))


def win_so_far(scene: Scene, known: VideoPokerView) -> int:
    if scene.change is None or plot.result_ms(scene) == inf or not plot.cheer(known):
        return known.win
    already = scene.change.before.win
    return already + console.counted(scene, known.win - already)


def _times_ms(scene: Scene) -> tuple[float, float]:
    """Since the result, and until the end of its celebration."""
    ms, change = plot.result_ms(scene), scene.change
    return ms, change.timeline.total_ms - scene.change_ms if change and ms < inf else 0
