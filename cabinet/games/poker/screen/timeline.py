"""How the moves that followed one press in Poker TRACS are played out, one at a time."""

from itertools import pairwise

from cabinet.front.view import Scene, Timeline
from cabinet.games.poker.game import PLAYER, PokerView
from cabinet.games.poker.hand import DISCARDS, HAND_SIZE, SEATS, PokerHand, SeatMove
from cabinet.model import Value
from cabinet.rules import scores
from cabinet.ui.engine import motion
from cabinet.ui.widgets.felt import cloth, panels
from cabinet.ui.widgets.felt.pieces import FLIP_MS, SLIDE_MS

DEAL_MS = tuple(200 + 50 * card for card in range(SEATS * HAND_SIZE))
DEAL_FLIP_MS = DEAL_MS[-1]
SHOWDOWN_MS = 900
POT_MS = 600

_DEALT_MS = DEAL_FLIP_MS + SLIDE_MS + 100
_THINKING_MS = 280
_MOVE_MS = 380
_DRAW_MS = 560
_HURRY = 0.3  # Once the player has folded.
_MATCH_RESULT_MS = 900
_SOUNDS = {"check": "tick", "stand": "tick", "fold": "slide"} | dict.fromkeys(DISCARDS, "deal")


class Beat(Value, frozen=True):
    """One seat's move, from `before` to `after`."""

    before: PokerHand
    after: PokerHand
    start_ms: float  # Until then the seat is thinking.
    end_ms: float


class Instant(Value, frozen=True):
    """The table at one time: `t` of the way from `before` to `after`, which may be the same."""

    before: PokerHand
    after: PokerHand
    t: float
    ended_ms: float  # Since the last move was made; negative until then.

    @property
    def step(self) -> SeatMove | None:
        """The move that is being made."""
        return self.after.steps[-1] if 0 < self.t < 1 else None

    @property
    def hand(self) -> PokerHand:
        return self.after if self.t else self.before


def instant(scene: Scene, table: PokerView) -> Instant:
    last = table.moments[-1]
    if scene.change is None or scene.change.action in scores.ACTIONS:
        return Instant(last, last, 1, float("inf"))
    ms = scene.change_ms
    beats, end_ms = _beats(scene.change.action, cloth.earlier(scene, table), table)
    for beat in beats:
        if ms < beat.end_ms:
            t = motion.progress(ms, beat.start_ms, beat.end_ms - beat.start_ms)
            return Instant(beat.before, beat.after, t, ms - end_ms)
    return Instant(last, last, 1, ms - end_ms)


def verdict_ms(hand: PokerHand) -> float:
    """From a hand's last move until its winner is named."""
    return SHOWDOWN_MS if hand.showdown else 100


def match_result_ms(hand: PokerHand) -> float:
    return verdict_ms(hand) + POT_MS + _MATCH_RESULT_MS


def timeline(action: str, before: PokerView, after: PokerView) -> Timeline:
    if action in scores.ACTIONS:
        return panels.LETTER
    beats, end_ms = _beats(action, before, after)
    sounds: list[tuple[float, str]] = []
    if action == "deal":
        sounds = [(0, "shuffle"), *((ms, "deal") for ms in DEAL_MS[::2]), (DEAL_FLIP_MS, "flip")]
    sounds += [(each.start_ms, _SOUNDS.get(each.after.steps[-1].action, "chip")) for each in beats]
    hand = after.moments[-1]
    if not hand.over:
        return Timeline(end_ms, total_ms=end_ms, sounds=tuple(sounds))
    named_ms = end_ms + verdict_ms(hand)
    sounds += [(end_ms + FLIP_MS / 2, "flip")] * hand.showdown
    sounds.append((named_ms, "save" if PLAYER in hand.winners() else "slide"))
    sounds.append((named_ms + POT_MS, "chip"))
    if after.phase == "over":
        return panels.ending(after, after.won, end_ms + match_result_ms(hand), sounds)
    return Timeline(named_ms, total_ms=named_ms + POT_MS, sounds=tuple(sounds))


def _beats(action: str, before: PokerView, after: PokerView) -> tuple[list[Beat], float]:
    """Each move, and when the last of them ends."""
    dealing = action == "deal"
    ms: float = _DEALT_MS if dealing else 0
    beats = []
    for old, new in pairwise(after.moments if dealing else (before.moments[-1], *after.moments)):
        step = new.steps[-1]
        pace = 1 if PLAYER in old.live else _HURRY
        start_ms = ms + (0 if step.seat == PLAYER else _THINKING_MS * pace)
        ms = start_ms + (_DRAW_MS if step.action in DISCARDS else _MOVE_MS) * pace
        beats.append(Beat(old, new, start_ms, ms))
    return beats, ms
