"""How each action plays out: cards are dealt, one turns, and the trick goes to a stack."""

from cabinet.front.view import Timeline
from cabinet.games.trip.game import OPTIONS, RIGHT, SIDES, TripView
from cabinet.rules import scores
from cabinet.ui.widgets.felt import panels
from cabinet.ui.widgets.felt.pieces import FLIP_MS, SLIDE_MS

WAGER_ACTIONS = (*OPTIONS, "cancel", "bet-more", "bet-less")
STACK_MS = 420  # How long tricks take to reach a stack.
LAST_STACK_MS = 800  # When the last trick sets off, since no Continue follows it.
RESULT_MS = LAST_STACK_MS + STACK_MS + 100


def build(action: str, before: TripView, after: TripView) -> Timeline:
    if action in scores.ACTIONS:
        return panels.LETTER_TIMELINE
    if action in WAGER_ACTIONS:
        sound = "bet" if after.wager > before.wager else "unhold"
        return Timeline(total_ms=SLIDE_MS, sounds=((0, sound),))
    if action in SIDES:
        sounds = [(0.0, "flip"), (FLIP_MS, "save" if is_save(after) else "strike")]
        if after.phase == "over":
            return panels.ending(after, after.won, RESULT_MS, [*sounds, (LAST_STACK_MS, "slide")])
        return Timeline(FLIP_MS, total_ms=FLIP_MS + 200, sounds=tuple(sounds))
    starts_ms, flip_ms = dealing_ms(refilling=action == "continue")
    first = (0, "shuffle" if action == "deal" else "slide")
    end_ms = max(flip_ms + FLIP_MS, starts_ms[RIGHT] + SLIDE_MS)
    cues = sorted((first, *((ms, "deal") for ms in starts_ms), (flip_ms, "flip")))
    return Timeline(end_ms, total_ms=end_ms, sounds=tuple(cues))


def dealing_ms(*, refilling: bool) -> tuple[tuple[int, int, int], int]:
    """When each place's card starts to move, and when the middle one starts to turn."""
    return ((330, 140, 430), 400) if refilling else ((250, 370, 490), 750)


def is_save(table: TripView) -> bool:
    """A spare saves a trick whose colours differ."""
    return table.match or table.outcome.kept > table.tally.kept
