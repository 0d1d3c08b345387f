"""A finished round, played again by its own game from what the machine recorded."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cabinet.machine.books import GameSummary
from cabinet.model import Value
from cabinet.rules import recording
from cabinet.rules.chance import Chance
from cabinet.rules.game import ENDLESS_CREDIT, AnyGame, Format1Round, TableView
from cabinet.rules.moves import Move
from cabinet.rules.offers import DEAL


class Moment(Value, frozen=True):
    action: str  # The one that led to it.
    table: TableView
    credit: int


def replay(game: AnyGame, variant: str, summary: GameSummary) -> tuple[Moment, ...]:
    """Nothing, unless the game's rules give what was really staked and paid."""
    choices = tuple(summary.choices.split())
    if summary.moves is None:
        moves = game.format1_moves(Format1Round(variant, summary.stake, summary.bonus, choices))
    else:
        moves = recording.unpacked(summary.moves, choices)
    chance = recording.redrawn(summary.cards.split(), moves)
    moments: list[Moment] = []
    staked = paid = 0
    for action, move in _played(game, recording.actions_in(moves), chance):
        staked, paid = staked + move.staked, paid + move.paid
        if staked:  # What came before only chose the bet.
            credit = summary.credit_before - staked + paid
            moments.append(
                Moment(action if moments else DEAL, game.recalled_view(move.table), credit)
            )
    if not moments or (staked, paid) != (summary.stake, summary.win + summary.bonus):
        return ()
    return *moments[:-1], replace(moments[-1], credit=summary.credit_after)


def _played(
    game: AnyGame, actions: Sequence[str], chance: Chance
) -> Iterator[tuple[str, Move[Value]]]:
    move = Move(game.table_type())
    for action in actions:
        if not any(offer.action == action for offer in game.offers(move.table, ENDLESS_CREDIT)):
            return
        move = game.play(move.table, action, ENDLESS_CREDIT, chance)
        yield action, move
    if not move.end and (leaving := game.leave(move.table)):
        yield "collect", leaving
