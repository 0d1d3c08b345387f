"""What the player may do, and doing it: in a game, between two, and from one to another."""

from typing import Any

from msgspec.structs import replace

from cabinet.games.base import HELP, Bonus, Move, Offer, Win
from cabinet.games.chance import Chance
from cabinet.machine import boundary, payout, rounds
from cabinet.machine.draft import Draft
from cabinet.machine.state import LOBBY, House, State

CASH_OUT = "cash-out"
GAMES = "games"
_CANCEL = Offer("cancel", "Cancel", money=True, hold=5)
_GAMES_A_PAGE = 4


def offers(state: State, house: House) -> tuple[Offer, ...]:
    """What the player may do now."""
    if state.halted or state.finishing:
        return ()
    if state.payout:
        return () if state.payout.frozen else (_CANCEL,)
    if state.game == LOBBY:
        listed = (
            Offer(game.name, game.title, hold=at % _GAMES_A_PAGE + 1)
            for at, game in enumerate(house.open_games)
        )
        return *listed, _cash_out(state, state.cashable, house)
    game = house.games[state.game]
    own = game_offers(state, house)
    if (leaving := game.leave(state.table(game))) is None:
        return own
    if state.round:
        own += _next_round_offers(state, house)
    return (
        *(offer for offer in own if offer != HELP),
        Offer(GAMES, "Games", money=bool(leaving.entries), hold=1),
        HELP,
        _cash_out(state, _cashable_after(state, leaving), house),
    )


def game_offers(state: State, house: House) -> tuple[Offer, ...]:
    """The open game's own. One that was withdrawn only finishes, and then shows how it ended."""
    game = house.games.get(state.game)
    if game is None or not (game.rules.enabled or state.round):
        return ()
    return game.offers(state.table(game), state.ledger.credit)


def is_offered(action: str, offered: tuple[Offer, ...]) -> bool:
    """Help is on offer too, but it is only a page, and nothing for the machine to do."""
    return any(each.action == action != HELP.action and each.enabled for each in offered)


def act(draft: Draft, action: str, chance: Chance) -> None:
    """Take an offer. Anything that is not on offer does nothing."""
    state, house = draft.state, draft.house
    if not is_offered(action, offers(state, house)):
        return
    draft.check_books()
    draft.set(vacant=False)
    if state.payout:
        payout.return_to_credit(draft, "by the player")
    elif action == CASH_OUT:
        rounds.leave_table(draft)
        payout.begin(draft)
    elif state.game == LOBBY:
        draft.set(game=action)
    elif action == GAMES:
        rounds.leave_table(draft)
        draft.set(game=LOBBY)
    elif state.round and is_offered(action, game_offers(state, house)):
        rounds.make_move(draft, action, chance)
    else:
        boundary.cross(draft)
        if _is_as_shown(state, draft.state, house) and is_offered(
            action, offers(draft.state, house)
        ):
            rounds.make_move(draft, action, chance)


def payable(state: State, house: House) -> int:
    """What cashing out would come to, with any win that is waiting. Nothing in mid-game."""
    if (game := house.games.get(state.game)) is None:
        return state.cashable
    leaving = game.leave(state.table(game))
    return 0 if leaving is None else _cashable_after(state, leaving)


def _is_as_shown(shown: State, crossed: State, house: House) -> bool:
    """If not, the press only collects, so that nothing is staked on terms that nobody saw."""
    if shown.free_play and not crossed.free_play:
        return False
    game = house.games[shown.game]
    return not shown.round or game.shows_next_terms(shown.table(game))


def _next_round_offers(state: State, house: House) -> tuple[Offer, ...]:
    """What can be done once a waiting win is collected. Taking one of them collects it first."""
    draft = Draft(state, house)
    boundary.cross(draft)
    if draft.state.halted:
        return ()
    return tuple(replace(offer, money=True) for offer in game_offers(draft.state, house))


def _cashable_after(state: State, leaving: Move[Any]) -> int:
    waiting = sum(entry.cents for entry in leaving.entries if isinstance(entry, Win | Bonus))
    return state.cashable + (0 if state.free_play else waiting)


def _cash_out(state: State, cents: int, house: House) -> Offer:
    """In free play, whoever is at the buttons need not be the owner of the credit that is kept."""
    enabled = not state.free_play and payout.plan(cents, house) is not None
    return Offer(CASH_OUT, "Cash out", enabled, money=True, hold=4, confirm="on-key")
