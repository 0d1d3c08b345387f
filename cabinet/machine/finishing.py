"""The cabinet plays out a game whose player has gone, and credits what it wins."""

from msgspec.structs import replace

from cabinet.machine import play, rounds
from cabinet.machine.step_builder import StepBuilder
from cabinet.rules.chance import Chance


def begin(builder: StepBuilder, why: str) -> None:
    """The order is stored with the round, so a power cut only interrupts it."""
    if (in_play := builder.state.round) and not in_play.finishing:
        builder.log("game-finished", f"{in_play.account}, {why}")
        builder.set(round=replace(in_play, finishing=True))
        rounds.leave_table(builder)


def move(builder: StepBuilder, action: str, chance: Chance) -> None:
    """It goes on during a tilt, so that the attendant can then pay the player."""
    state = builder.state
    if state.finishing and play.is_offered(action, play.game_offers(state, builder.policy)):
        builder.check_books()
        rounds.make_move(builder, action, chance)
        rounds.leave_table(builder)  # A win is collected at the first chance, so never gambled.
