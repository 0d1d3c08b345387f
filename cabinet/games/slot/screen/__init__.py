"""Slot TRACS: a crimson and brass machine with four drums."""

from cabinet.front.view import Scene, Timeline
from cabinet.games.slot.game import PICK_ACTIONS, PICKS, SlotView
from cabinet.games.slot.rules import UP_ACTIONS
from cabinet.games.slot.screen import cabinet_front, chart, drums, help_page, result
from cabinet.games.slot.screen.layout import layout_of
from cabinet.model import money
from cabinet.ui.engine import motion
from cabinet.ui.engine.frame import Frame, grey
from cabinet.ui.game_screen import GameScreen, Readout
from cabinet.ui.widgets import console, lever, marquee

_ARM_DOWN_MS, _ARM_UP_MS, _ARM_SWING_MS = 110, 280, 460


def draw(frame: Frame, scene: Scene, table: SlotView) -> None:
    layout = layout_of(frame)
    spin_ms, result_ms = drums.spin_ms(scene), result.result_ms(scene, table)
    excited = spin_ms is not None or result.celebrating(table, result_ms)
    with frame.group(tint=grey(1 - 0.6 * result.spotlight(table, result_ms))):
        cabinet_front.draw(frame, scene.view, table)
        if not result.covers_chart(table, result_ms):
            marquee.chase(frame, layout.sign, fast=excited)
            chart.draw(frame, scene.view.currency, table, result_ms)
        lever.draw(frame, *layout.arm, _pull(frame, scene, spin_ms), live="deal" in frame.actions)
        drums.draw(frame, scene, table)
    frame.target(lever.REACH.moved(*layout.arm), "deal")
    result.draw(frame, scene.view.currency, table, result_ms)


def readout(scene: Scene, table: SlotView) -> Readout:
    ante = table.antes[table.up] * table.coin_cents
    if drums.spin_ms(scene) is not None and not drums.stopped(scene):
        return Readout("Good luck", ante)
    if table.phase == "picking":
        left = ("three cards of one colour", "two more", "one more")[len(table.picks)]
        return Readout(f"Pick {left}", table.stake)
    result_ms = result.result_ms(scene, table)
    if 0 <= result_ms < result.START_MS:
        return Readout("", table.stake)
    won = table.win + table.bonus
    won = console.counted(scene, won) if _is_last_pick(scene) else won
    prompt = _invitation(scene, table, ante)
    if table.phase == "over":
        prompt = f"{_outcome(table, scene.view.currency)}  •  {prompt}"
    return Readout(prompt, ante, won, frozenset((UP_ACTIONS[table.up],)))


def timeline(action: str, before: SlotView, after: SlotView) -> Timeline:
    if action == "deal":
        return drums.SPIN
    if action in UP_ACTIONS:
        return Timeline(sounds=((0, "bet"),))
    if len(after.picks) < PICKS:
        # Nothing to skip, so that a quick player's next pick counts.
        return Timeline(total_ms=drums.FLIP_MS, sounds=((0, "flip"),))
    return result.timeline(after)


def preload(frame: Frame, scene: Scene, table: SlotView) -> None:
    drums.preload(frame)
    chart.preload(frame, scene.view.currency, table)
    marquee.blank(frame, 1)
    marquee.preload_bulbs(frame, marquee.place(frame))
    result.preload(frame, scene.view.currency, table)


def _is_last_pick(scene: Scene) -> bool:
    return scene.change is not None and scene.change.action in PICK_ACTIONS


def _invitation(scene: Scene, table: SlotView, ante: int) -> str:
    view = scene.view
    if view.credit < min(table.antes) * table.coin_cents:
        return console.INSERT_COIN
    if view.credit < ante:
        return "Insert coin, or choose a cheaper game"
    return "Pull the arm"


def _outcome(table: SlotView, currency: str) -> str:
    outcome = f"Flush pays {money(table.win, currency)}" if table.rareness else "No flush"
    return f"{outcome}, bonus {money(table.bonus, currency)}" if table.bonus else outcome


def _pull(frame: Frame, scene: Scene, spin_ms: float | None) -> float:
    """How far down the arm is: it follows the real one, or swings by itself for a touch."""
    if scene.lever_ms < _ARM_UP_MS:
        frame.wake_in(0)
    if "lever" in scene.down:
        return motion.ease_out(motion.progress(scene.lever_ms, 0, _ARM_DOWN_MS))
    if spin_ms is not None and scene.lever_ms > spin_ms + _ARM_UP_MS:
        return motion.arch(motion.progress(spin_ms, 0, _ARM_SWING_MS) ** 0.6)
    return 1 - motion.ease_in_out(motion.progress(scene.lever_ms, 0, _ARM_UP_MS))


SCREEN = GameScreen(
    draw=draw,
    readout=readout,
    timeline=timeline,
    help=help_page.draw_help,
    tile=lambda: help_page.TILE_ART,
    tagline=cabinet_front.TAGLINE,
    demo=help_page.demo,
    preload=preload,
)
