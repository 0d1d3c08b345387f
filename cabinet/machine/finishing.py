"""The cabinet plays out a game whose player has gone, and credits what it wins."""

from msgspec.structs import replace

from cabinet.games.chance import Chance
from cabinet.machine import play, rounds
from cabinet.machine.draft import Draft


def begin(draft: Draft, why: str) -> None:
    """The order is stored with the round, so a power cut only interrupts it."""
    if (in_play := draft.state.round) and not in_play.finishing:
        draft.log("game-finished", f"{in_play.account}, {why}")
        draft.set(round=replace(in_play, finishing=True))
        rounds.leave_table(draft)


def move(draft: Draft, action: str, chance: Chance) -> None:
    """It goes on during a tilt, so that the attendant can then pay the player."""
    state = draft.state
    if state.finishing and play.is_offered(action, play.game_offers(state, draft.house)):
        draft.check_books()
        rounds.make_move(draft, action, chance)
        rounds.leave_table(draft)  # A win is collected at the first chance, so never gambled.
