"""Rounds: turning any game's moves into records, and getting from one game to another."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from cabinet.games.base import HELP, Bonus, Entry, Finish, Game, Move, Offer, Stake, Win
from cabinet.games.chance import Chance
from cabinet.machine import payout
from cabinet.machine.books import Record, Story
from cabinet.machine.draft import Draft
from cabinet.machine.state import LOBBY, House, Round, State

CASH_OUT = "cash-out"
GAMES = "games"


def offers(state: State, house: House) -> tuple[Offer, ...]:
    """What the player may do now."""
    if state.halted:
        return ()
    if state.payout:
        return () if state.payout.frozen else (Offer("cancel", "Cancel", money=True),)
    if state.game == LOBBY:
        listed = (Offer(game.name, game.title) for game in house.open_games)
        return *listed, _cash_out(state.cashable, house)
    game = house.games[state.game]
    table = state.table(game)
    own = game.offers(table, state.ledger.credit)
    if (leaving := game.leave(table)) is None:
        return own
    if not (game.rules.enabled or state.round):
        own = ()  # It was withdrawn in mid-round, and stays up only to show how that ended.
    return (
        *(offer for offer in own if offer != HELP),
        Offer(GAMES, "Games", money=bool(leaving.entries)),
        HELP,
        _cash_out(_cashable_after(state, leaving), house),
    )


def act(draft: Draft, action: str, chance: Chance) -> None:
    """Take an offer. Anything that is not on offer does nothing."""
    state, house = draft.state, draft.house
    offered = any(each.action == action and each.enabled for each in offers(state, house))
    if not offered or action == HELP.action:
        return
    draft.check_books()
    draft.set(vacant=False)
    if state.payout:
        payout.return_to_credit(draft, "by the player")
    elif action == CASH_OUT:
        leave_table(draft)
        payout.begin(draft)
    elif state.game == LOBBY:
        draft.set(game=action)
    elif action == GAMES:
        leave_table(draft)
        draft.set(game=LOBBY)
    else:
        game = house.games[state.game]
        move = game.play(state.table(game), action, state.ledger.credit, chance)
        _note_gamble(draft, game, move)
        _apply(draft, move)


def payable(state: State, house: House) -> int:
    """What cashing out would come to, with any win that is waiting. Nothing in mid-game."""
    if (game := house.games.get(state.game)) is None:
        return state.cashable
    leaving = game.leave(state.table(game))
    return 0 if leaving is None else _cashable_after(state, leaving)


def _cashable_after(state: State, leaving: Move[Any]) -> int:
    waiting = sum(entry.cents for entry in leaving.entries if isinstance(entry, Win | Bonus))
    return state.cashable + (0 if state.free_play else waiting)


def leave_table(draft: Draft) -> None:
    game = draft.house.games.get(draft.state.game)
    if game and (move := game.leave(draft.state.table(game))):
        _apply(draft, move)


def _cash_out(cents: int, house: House) -> Offer:
    return Offer(CASH_OUT, "Cash out", payout.plan(cents, house) is not None, money=True)


def _note_gamble(draft: Draft, game: Game[Any, Any], move: Move[Any]) -> None:
    """A win that moves while its round is open was staked at even odds, as in a double-up."""
    so_far = draft.state.round
    if not so_far or move.quiet or any(isinstance(entry, Stake) for entry in move.entries):
        return
    if before := game.view(draft.state.table(game)).win:
        swing = game.view(move.table).win - before
        draft.set(round=replace(so_far, gambled=so_far.gambled + swing**2))


def _apply(draft: Draft, move: Move[Any]) -> None:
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
