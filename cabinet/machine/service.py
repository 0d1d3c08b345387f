"""What the operator does to the money: service credit, the till, periods and hopper tests."""

from typing import assert_never

from msgspec import json
from msgspec.structs import replace

from cabinet.machine import events, hopper_test
from cabinet.machine.books import BOX, HOPPER, Record, ticket_record
from cabinet.machine.state import BILLS, State
from cabinet.machine.step_builder import StepBuilder


def serve(builder: StepBuilder, event: events.Service) -> None:
    state, coin_cents = builder.state, builder.policy.hopper_coin_cents
    match event:
        case events.Configured(settings, changes):
            for change in changes:
                builder.log("setting", change)
            builder.post(Record("settings", detail=settings))
            builder.set(settings=builder.state.books.seq)
        case events.Granted(cents):
            builder.post(Record("grant", cents, detail="service credit"))
            builder.set(vacant=False)
        case events.Revoked():
            if cents := revocable(state):
                builder.post(Record("revoke", cents, detail="service credit"))
        case events.KeptCreditPaid(cents):
            if 0 < cents <= min(state.kept_credit, state.cashable) and not state.payout:
                builder.check_books()
                builder.post(Record("hand-pay", cents, "attendant", "kept during free play"))
        case events.Refilled(tickets) if builder.policy.ticket_cents:
            builder.post(ticket_record("ticket-refill", tickets))
        case events.Refilled(coins):
            builder.post(Record("refill", coins * coin_cents, HOPPER, f"{coins} coins"))
        case events.Collected(box_cents, hopper_coins):
            _count(builder, BOX, box_cents, state.books.till.box)
            builder.post(Record("collection", box_cents, BOX))
            if hopper_coins is not None and builder.policy.ticket_cents:
                difference = hopper_coins - state.books.tickets.held
                builder.post(ticket_record("ticket-difference", difference))
            elif hopper_coins is not None:
                _count(builder, HOPPER, hopper_coins * coin_cents, state.books.till.hopper)
        case events.PeriodClosed():
            number = state.books.period
            closing = replace(state.books.this_period, venue_share=builder.policy.venue_share)
            builder.post(Record("period", 0, str(number), json.encode(closing).decode()))
            builder.log("period-closed", f"period {number}")
        case events.HopperTested(coins):
            hopper_test.begin(builder, coins)
        case _:
            assert_never(event)


def revocable(state: State) -> int:
    """None in mid-game, where the player may need it to finish."""
    return 0 if state.round else state.books.cash.uncashable


def take_coins(builder: StepBuilder, coins: events.CoinsIn) -> None:
    for cents in coins.cents:
        fell = HOPPER if _falls_to_hopper(builder, coins.device, cents) else ""
        builder.post(Record("test-coin" if coins.test else "coin", cents, coins.device, fell))
        if not coins.test:
            builder.set(vacant=False)


def _falls_to_hopper(builder: StepBuilder, device: str, cents: int) -> bool:
    policy, held = builder.policy, builder.state.books.till.hopper
    if device == BILLS or 0 < policy.hopper_full_coins * policy.hopper_coin_cents <= held:
        return False
    if policy.to_hopper == "matching":
        return cents == policy.hopper_coin_cents
    return policy.to_hopper == "all"


def _count(builder: StepBuilder, place: str, counted: int, expected: int) -> None:
    detail = f"the {place} held {counted} cents, and should have held {expected}"
    builder.post(Record("difference", counted - expected, place, detail))
