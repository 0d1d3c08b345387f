"""Random events take a payout through the transitions that its module lists, and no others."""

from random import Random

from msgspec.structs import replace

from cabinet.machine import attendant, events, play
from cabinet.machine.payout_states import HopperPaying
from cabinet.machine.state import State
from cabinet.machine.step import step
from cabinet.rules.chance import Chance
from tests.visitor import configured

# As one step of the machine can show them: a waiting hopper payout goes straight on if it may.
TRANSITIONS = {
    "NoneType": {"HopperPaying", "HopperWaiting", "HandPayCalled", "HandPayFixed"},
    "HandPayCalled": {"NoneType", "HandPayFixed"},
    "HandPayFixed": {"NoneType"},
    "HopperWaiting": {"NoneType", "HopperPaying", "HandPayFixed"},
    "HopperPaying": {"NoneType", "HopperWaiting", "HopperInDoubt", "HandPayFixed"},
    "HopperInDoubt": {"NoneType", "HopperWaiting", "HopperPaying", "HandPayFixed"},
}


def next_event(random, state, policy):
    order = state.payout.order if isinstance(state.payout, HopperPaying) else 0
    return random.choice(
        [
            *(events.Decision(offer.action) for offer in attendant.offers(state, policy)),
            *[events.Action(play.CASH_OUT)] * 3,
            events.Action("cancel"),
            events.CoinsIn("coin", (random.choice([25, 50, 200]),)),
            events.CoinsOut(random.randrange(3), random.choice([None, (1,)])),
            events.HopperStopped(order, counted=random.random() < 0.5),
            events.Fault("door-open", "", present=random.random() < 0.2),
            events.HopperTested(1),
            events.KeyTurned(),
        ]
    )


def test_every_transition_happens_and_no_other():
    random, state, met = Random(1), State(), {name: set() for name in TRANSITIONS}
    usual = configured("hopper", {"limits.hand_pay_above_cents": 300}).policy()
    state = step(state, events.Started(), usual, Chance()).state
    for _ in range(12_000):
        policy = usual if random.random() < 0.95 else replace(usual, hopper_coin_cents=10)
        before = type(state.payout).__name__
        state = step(state, next_event(random, state, policy), policy, Chance()).state
        met[before] |= {type(state.payout).__name__} - {before}
        assert state.books.balance
        assert not state.payout or 0 < state.payout.cents <= state.cashable
    assert met == TRANSITIONS
