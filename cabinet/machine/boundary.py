"""The boundary between two rounds, which is the only place where new settings take effect."""

from cabinet.machine import currency, rounds
from cabinet.machine.books import Record
from cabinet.machine.draft import Draft
from cabinet.machine.state import LOBBY


def cross(draft: Draft) -> None:
    """Close a round that waits only to be collected, and give the settings their turn."""
    if draft.state.round:
        rounds.leave_table(draft)
    adopt_settings(draft, watched=True)


def adopt_settings(draft: Draft, watched: bool) -> None:
    """A withdrawn game stays up while its player, who has just `watched` it end, is there."""
    state, house = draft.state, draft.house
    if state.round or state.payout:
        return
    if state.game != LOBBY and not house.games[state.game].rules.enabled and not watched:
        rounds.leave_table(draft)
        draft.set(game=LOBBY)
    currency.adopt(draft)
    if state.free_play != house.free_play:
        rounds.leave_table(draft)
        if state.free_play:
            rounds.clear_tables(draft)
        draft.set(free_play=house.free_play)
        draft.log("free-play", "on" if house.free_play else "off")
    _keep_free_balance(draft)


def _keep_free_balance(draft: Draft) -> None:
    house, balance = draft.house, draft.state.books.free.credit
    if not draft.state.free_play:
        if balance:
            draft.post(Record("revoke", balance, free=True))
        return
    dearest = max(game.stake_range()[1] for game in house.open_games)
    if balance < dearest:
        draft.post(Record("grant", max(house.free_play_cents, dearest) - balance, free=True))
