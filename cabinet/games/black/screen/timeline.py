"""How each action plays out: the player's card turns, then the dealer's, then the chips move."""

from cabinet.front.view import Timeline
from cabinet.games.black.game import BET_ACTIONS, HAND_CARDS, BlackView
from cabinet.games.black.scoring import HANDS
from cabinet.ui.widgets.felt import cloth
from cabinet.ui.widgets.felt.pieces import FLIP_MS, SLIDE_MS

DEAL_MS = tuple(200 + 90 * card for card in range(HAND_CARDS))
DEALER_MS = 620  # When the dealer answers the player's card.
CHIPS_MS = 420

_SOUNDS = {"bust": "lose", "dealer-bust": "win-small", "draw": "collect"}


def build(action: str, before: BlackView, after: BlackView) -> Timeline:
    if action == "deal":
        end_ms = DEAL_MS[-1] + SLIDE_MS
        first = (0, "shuffle" if before.hands_left == HANDS else "chip")
        return Timeline(end_ms, total_ms=end_ms, sounds=(first, *((ms, "deal") for ms in DEAL_MS)))
    if action in BET_ACTIONS:
        return Timeline(total_ms=SLIDE_MS, sounds=((0, "bet"), (SLIDE_MS - 40, "chip")))
    sounds: list[tuple[float, str]] = [(0, "flip")]
    if len(after.player) > 1:  # The first card only sets the colour.
        sounds.append((FLIP_MS, "strike" if after.outcome == "bust" else "save"))
    if after.outcome != "bust":
        sounds.append((DEALER_MS, "flip"))
    if not after.outcome:
        return Timeline(turned_ms(after), total_ms=turned_ms(after), sounds=tuple(sounds))
    at_ms = reveal_ms(after)
    sounds += [(turned_ms(after) + CHIPS_MS, "chip"), (at_ms, _SOUNDS[after.outcome])]
    rest_ms = cloth.CELEBRATION_MS if after.outcome == "dealer-bust" else 500
    return Timeline(at_ms, (at_ms, at_ms + 500), at_ms + rest_ms, tuple(sounds))


def turned_ms(table: BlackView) -> float:
    """When the last card of a round has been turned."""
    return FLIP_MS + (0 if table.outcome == "bust" else DEALER_MS)


def reveal_ms(table: BlackView) -> float:
    return turned_ms(table) + CHIPS_MS * (2 if table.outcome == "dealer-bust" else 1) + 300
