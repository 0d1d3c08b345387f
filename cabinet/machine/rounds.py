"""Turning any game's moves into records: the stake that opens a round, its wins, and its story."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from cabinet.games import tables
from cabinet.games.base import Bonus, Entry, Finish, Game, Move, Stake, Win
from cabinet.games.chance import Chance
from cabinet.machine.books import Record, Story
from cabinet.machine.draft import Draft
from cabinet.machine.state import Round


def make_move(draft: Draft, action: str, chance: Chance) -> None:
    """Carry out an action that the open game has enabled."""
    state = draft.state
    game = draft.house.games[state.game]
    move = game.play(state.table(game), action, state.ledger.credit, chance)
    _note_gamble(draft, game, move)
    _apply(draft, move)


def leave_table(draft: Draft) -> None:
    """Collect any waiting win, and tidy the table. In mid-game it does nothing."""
    game = draft.house.games.get(draft.state.game)
    if game and (move := game.leave(draft.state.table(game))):
        _apply(draft, move)


def clear_tables(draft: Draft) -> None:
    """Between rounds, when the last results would be read as amounts of another kind."""
    draft.set(tables=tables.cleared(draft.state.tables))


def _note_gamble(draft: Draft, game: Game[Any, Any], move: Move[Any]) -> None:
    """A win that moves while its round is open was staked at even odds, as in a double-up."""
    so_far = draft.state.round
    if not so_far or move.quiet or any(isinstance(entry, Stake) for entry in move.entries):
        return
    if before := game.view(draft.state.table(game)).win:
        swing = game.view(move.table).win - before
        draft.set(round=replace(so_far, gambled=so_far.gambled + swing**2))


def _apply(draft: Draft, move: Move[Any]) -> None:
    # Or the next round would begin before the settings had their turn.
    assert not any(isinstance(entry, Finish) for entry in move.entries[:-1]), "A move ends there."
    draft.set(tables={**draft.state.tables, draft.state.game: move.table})
    draft.quiet &= move.quiet
    for entry in move.entries:
        _enter(draft, entry)
        draft.check_books()


def _enter(draft: Draft, entry: Entry) -> None:
    state = draft.state
    so_far, free, credit = state.round, state.free_play, state.ledger.credit
    if so_far is None:
        assert isinstance(entry, Stake), "A round opens with a stake."
        draft.post(Record("stake", entry.cents, entry.account, free=free))
        prospects = draft.house.prospects.get(entry.account, {})
        opened = Round(entry.account, credit, entry.cents, 0, 0, state.settings, prospects)
        draft.set(round=opened)
        return
    match entry:
        case Stake(cents):
            draft.post(Record("raise", cents, so_far.account, free=free))
            draft.set(round=replace(so_far, stake=so_far.stake + cents))
        case Win(cents) if cents:
            draft.post(Record("win", cents, so_far.account, free=free))
            draft.set(round=replace(so_far, win=so_far.win + cents))
        case Bonus(cents) if cents:
            draft.post(Record("bonus", cents, so_far.account, str(so_far.stake), free))
            draft.set(round=replace(so_far, bonus=so_far.bonus + cents))
        case Finish(cards, choices, result):
            money = (so_far.stake, so_far.win, so_far.bonus, so_far.credit_before, credit)
            story = Story(*money, " ".join(cards), " ".join(choices), result, so_far.settings)
            if odds := so_far.prospects.get(choices[0]) or so_far.prospects.get(""):
                story = replace(
                    story,
                    expected=round(1000 * odds.fraction * so_far.stake),
                    variance=round(odds.variance * so_far.stake**2) + so_far.gambled,
                    bonus_ppm=odds.bonus_ppm,
                )
            draft.post(Record("game", 0, so_far.account, json.encode(story).decode(), free))
            draft.set(round=None)
