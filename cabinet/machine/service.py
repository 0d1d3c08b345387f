"""What the operator does to the money: service credit, the till, periods and hopper tests."""

from typing import assert_never

from msgspec import json

from cabinet.machine import events
from cabinet.machine.books import BOX, HOPPER, Record
from cabinet.machine.draft import Draft
from cabinet.machine.state import BILLS, House, State, Trial


def serve(draft: Draft, event: events.Service) -> None:
    state, coin_cents = draft.state, draft.house.hopper_coin_cents
    match event:
        case events.Configured(settings, changes):
            for change in changes:
                draft.log("setting", change)
            draft.post(Record("settings", detail=settings))
            draft.set(settings=draft.state.books.seq)
        case events.Granted(cents):
            draft.post(Record("grant", cents, detail="service credit"))
            draft.set(vacant=False)
        case events.Revoked():
            if cents := revocable(state):
                draft.post(Record("revoke", cents, detail="service credit"))
        case events.KeptCreditPaid(cents):
            if 0 < cents <= state.kept_credit and not state.payout:
                draft.check_books()
                draft.post(Record("hand-pay", cents, "attendant", "kept during free play"))
        case events.Refilled(coins):
            draft.post(Record("refill", coins * coin_cents, HOPPER, f"{coins} coins"))
        case events.Collected(box_cents, hopper_coins):
            _count(draft, BOX, box_cents, state.books.till.box)
            draft.post(Record("collection", box_cents, BOX))
            if hopper_coins is not None:
                _count(draft, HOPPER, hopper_coins * coin_cents, state.books.till.hopper)
        case events.PeriodClosed():
            number, closing = state.books.period, json.encode(state.books.this_period).decode()
            draft.post(Record("period", 0, str(number), closing))
            draft.log("period-closed", f"period {number}")
        case events.HopperTested(coins):
            if can_test_hopper(state, draft.house):
                draft.log("hopper-test", f"{coins} coins")
                draft.set(trial=Trial(state.revision + 1, coins))
        case _:
            assert_never(event)


def revocable(state: State) -> int:
    """None in mid-game, where the player may need it to finish."""
    return 0 if state.round else state.books.cash.uncashable


def can_test_hopper(state: State, house: House) -> bool:
    return bool(house.hopper_coin_cents) and state.testable and not (state.payout or state.trial)


def take_coins(draft: Draft, coins: events.CoinsIn) -> None:
    for cents in coins.cents:
        fell = HOPPER if _falls_to_hopper(draft, coins.device, cents) else ""
        draft.post(Record("test-coin" if coins.test else "coin", cents, coins.device, fell))
        if not coins.test:
            draft.set(vacant=False)


def _falls_to_hopper(draft: Draft, device: str, cents: int) -> bool:
    house, held = draft.house, draft.state.books.till.hopper
    if device == BILLS or 0 < house.hopper_full_coins * house.hopper_coin_cents <= held:
        return False
    if house.to_hopper == "matching":
        return cents == house.hopper_coin_cents
    return house.to_hopper == "all"


def _count(draft: Draft, place: str, counted: int, expected: int) -> None:
    detail = f"the {place} held {counted} cents, and should have held {expected}"
    draft.post(Record("difference", counted - expected, place, detail))
