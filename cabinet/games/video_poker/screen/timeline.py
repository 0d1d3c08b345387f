"""How each action plays out in time, and what may be shown at each instant of it."""

from enum import IntEnum
from math import inf

from msgspec.structs import replace

from cabinet.front.view import Scene, Timeline
from cabinet.games.video_poker.game import VideoPokerView
from cabinet.games.video_poker.hand import COLOURS, DOUBLE_UP_CARDS, HOLD_ACTIONS
from cabinet.rules.cards import HAND_SIZE, HIDDEN
from cabinet.ui.engine import motion

_CLOSE_MS, _STAGGER_MS, _OPEN_MS = 90, 45, 110
_CALL_OPEN_MS = 320  # One card decides a double, so it turns slowly.
_FRAME_MS = 17
_SETTLE_MS = 140
_COLLECT_MS = 300
_TICK_MS = 70
_DEALS = ("deal", "bet-max")
_BACKS = (HIDDEN,) * HAND_SIZE


class Cheer(IntEnum):
    NONE = 0
    SMALL = 1
    MEDIUM = 2
    BIG = 3
    ROYAL = 4


# The sound, and for how many milliseconds the win counts up and is celebrated.
_FANFARES = {
    Cheer.SMALL: ("win-small", 280, 700),
    Cheer.MEDIUM: ("win-medium", 700, 1500),
    Cheer.BIG: ("win-big", 1400, 3000),
    Cheer.ROYAL: ("jackpot", 4250, 7000),
}


def cheer(table: VideoPokerView) -> Cheer:
    """How much the last card is worth celebrating. Getting the stake back is not."""
    if table.win <= table.stake:
        return Cheer.NONE
    if table.calls:
        if not table.calls[-1].right:
            return Cheer.NONE
        return Cheer.BIG if len(table.calls) == DOUBLE_UP_CARDS else Cheer.SMALL
    if table.row == 0:
        return Cheer.ROYAL
    times = table.win / table.stake
    return Cheer.BIG if times >= 15 else Cheer.MEDIUM if times >= 4 else Cheer.SMALL


def timeline(action: str, before: VideoPokerView, after: VideoPokerView) -> Timeline:
    # Up to the reveal, nothing here may depend on the result.
    opening_ms = _CALL_OPEN_MS if action in COLOURS else _OPEN_MS
    starts_ms = _opening_starts_ms(action, before, after).values()
    turned_ms = max(starts_ms, default=-opening_ms) + opening_ms
    snap = "flip" if action in COLOURS else "deal"
    sounds = [(start_ms + opening_ms / 4, snap) for start_ms in starts_ms]
    if _settles(action, before):
        return _result(after, turned_ms, sounds)
    collects = before.phase == "won" and after.phase not in ("won", "calling")
    if first := "collect" if collects else _choice_sound(action, after):
        sounds.insert(0, (0, first))
    count_ms = _COLLECT_MS if collects else 0
    return Timeline(
        reveal_ms=turned_ms if action in _DEALS else 0,
        count_ms=(0, count_ms),
        total_ms=max(turned_ms + _SETTLE_MS, count_ms),
        sounds=tuple(sounds),
    )


def in_suspense(scene: Scene) -> bool:
    if scene.pending:
        return scene.pending in _DEALS or scene.pending in COLOURS
    return scene.change is not None and scene.change_ms < scene.change.timeline.reveal_ms


def known(scene: Scene, table: VideoPokerView) -> VideoPokerView:
    """The table as far as the player knows it. Everything but the cards is drawn from this."""
    if not in_suspense(scene):
        return table
    before = table if scene.pending else _before(scene)
    if before.phase == "calling":
        return before
    if before.phase == "holding":
        return replace(before, row=None, hand_name="")
    cleared = (False,) * HAND_SIZE
    return replace(
        table, phase="ready", cards=(), held=cleared, row=None, hand_name="", win=0, calls=()
    )


def result_ms(scene: Scene) -> float:
    """The time since a draw or a call was revealed: infinite unless it is being celebrated."""
    change = scene.change
    if change is None or in_suspense(scene) or not _settles(change.action, _before(scene)):
        return inf
    return scene.change_ms - change.timeline.reveal_ms


def faces(scene: Scene, table: VideoPokerView) -> list[tuple[str, float]]:
    """Each card, and how far it is turned face up. Old cards close before new ones open."""
    row = [(card, 1.0) for card in table.cards or _BACKS]
    if scene.pending:
        for place in _closing(scene.pending, table):
            row[place] = _closed(row[place][0], scene.pending_ms)
    elif change := scene.change:
        before = _before(scene)
        opening_ms = _CALL_OPEN_MS if change.action in COLOURS else _OPEN_MS
        for place, start_ms in _opening_starts_ms(change.action, before, table).items():
            card = row[place][0]
            if scene.change_ms < start_ms or card == HIDDEN:
                row[place] = _closed(
                    (before.cards or _BACKS)[place], change.waited_ms + scene.change_ms
                )
            else:
                row[place] = card, motion.progress(scene.change_ms, start_ms, opening_ms)
    return row


def _before(scene: Scene) -> VideoPokerView:
    assert scene.change
    assert isinstance(scene.change.before, VideoPokerView)
    return scene.change.before


def _settles(action: str, before: VideoPokerView) -> bool:
    return action in COLOURS or (action == "deal" and before.phase == "holding")


def _closing(action: str, before: VideoPokerView) -> list[int]:
    """The places whose cards a deal or a draw replaces."""
    if action not in _DEALS:
        return []
    kept = before.held if before.phase == "holding" else (False,) * HAND_SIZE
    return [place for place, held in enumerate(kept) if not held]


def _closed(card: str, elapsed_ms: float) -> tuple[str, float]:
    # A frame's head start, so that the very first frame after a press has moved.
    turned = 1 - motion.progress(elapsed_ms, -_FRAME_MS, _CLOSE_MS)
    return (HIDDEN, 1) if card == HIDDEN or not turned else (card, turned)


def _opening_starts_ms(
    action: str, before: VideoPokerView, after: VideoPokerView
) -> dict[int, float]:
    """When each place that changes starts to show its new card."""
    pairs = enumerate(zip(before.cards or _BACKS, after.cards or _BACKS, strict=True))
    places = _closing(action, before) or [place for place, (old, new) in pairs if old != new]
    return {place: _CLOSE_MS + _STAGGER_MS * order for order, place in enumerate(places)}


def _choice_sound(action: str, after: VideoPokerView) -> str:
    if action in HOLD_ACTIONS:
        return "hold" if after.held[HOLD_ACTIONS.index(action)] else "unhold"
    return "bet" if action.startswith(("bet", "coin")) else ""


def _result(after: VideoPokerView, reveal_ms: float, sounds: list[tuple[float, str]]) -> Timeline:
    if size := cheer(after):
        sound, count_ms, linger_ms = _FANFARES[size]
        sounds.append((reveal_ms, sound))
        sounds += [(reveal_ms + ms, "tick") for ms in range(_TICK_MS, count_ms, _TICK_MS)]
    else:
        count_ms, linger_ms = 0, _SETTLE_MS
        if after.calls and not after.calls[-1].right:
            sounds.append((reveal_ms, "lose"))
        elif after.win:
            sounds.append((reveal_ms, "chip"))
    return Timeline(
        reveal_ms, (reveal_ms, reveal_ms + count_ms), reveal_ms + linger_ms, tuple(sounds)
    )
