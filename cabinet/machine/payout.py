"""Cashing out: each step between the states that `payout_states` lists."""

from msgspec.structs import replace

from cabinet.machine import tilts
from cabinet.machine.books import HOPPER, Record
from cabinet.machine.events import HopperStopped
from cabinet.machine.payout_states import (
    HandPay,
    HandPayCalled,
    HandPayFixed,
    HopperInDoubt,
    HopperPay,
    HopperPaying,
    HopperWaiting,
    Payout,
)
from cabinet.machine.state import Policy
from cabinet.machine.step_builder import StepBuilder

# A hopper finishes its batch even if the Pi dies, so this bounds what a power cut leaves in doubt.
BATCH_COINS = 4


def plan(cents: int, policy: Policy) -> Payout | None:
    """How this much would be paid, if any of it can be."""
    coin = policy.hopper_coin_cents
    if coin and cents <= policy.hand_pay_above_cents:
        return HopperWaiting(cents - cents % coin, coin) if cents >= coin else None
    return HandPayCalled(cents) if cents else None


def begin(builder: StepBuilder) -> None:
    payout = plan(builder.state.cashable, builder.policy)
    assert payout
    builder.set(payout=payout)
    way = "by hand" if isinstance(payout, HandPay) else "by the hopper"
    builder.log("cash-out", way, payout.cents)


def advance(builder: StepBuilder) -> None:
    """The steps that wait for no event. It runs at the end of every step of the machine."""
    coin_cents = builder.policy.hopper_coin_cents
    if isinstance(owed := builder.state.payout, HopperPaying) and owed.coin_cents != coin_cents:
        doubt_batch(builder)
    state = builder.state
    match state.payout:
        case HandPayCalled(cents) if cents != state.cashable:
            builder.set(payout=HandPayCalled(state.cashable))
        case HopperWaiting(cents, coin) if coin != coin_cents:
            builder.set(payout=HandPayFixed(cents))
        case HopperWaiting(cents, coin) if not (state.halted or state.hopper_test):
            builder.check_books()
            batch = min(BATCH_COINS, cents // coin)
            builder.set(payout=HopperPaying(cents, coin, state.revision + 1, batch))


def fix_hand_pay(builder: StepBuilder) -> None:
    if isinstance(called := builder.state.payout, HandPayCalled):
        builder.set(payout=HandPayFixed(called.cents))


def count_coins(builder: StepBuilder, coins: int, by_total: bool) -> None:
    """Count coins against what is owed. Any beyond that are an overpay.

    A hopper's own total may be reporting the very coins that are in doubt. A sensor's pulses are
    new ones, so they leave the doubt as it was.
    """
    due = 0
    if isinstance(payout := builder.state.payout, HopperPay):
        apart = payout.coins if isinstance(payout, HopperInDoubt) and not by_total else 0
        if due := min(coins, payout.cents // payout.coin_cents - apart):
            _count_out(builder, payout, due, "", of_batch=not apart)
    if extra := coins - due:
        builder.post(Record("overpay", extra * builder.policy.hopper_coin_cents, HOPPER))
        tilts.alarm(builder, "hopper-runaway", HOPPER)


def hopper_stopped(builder: StepBuilder, stop: HopperStopped) -> None:
    match builder.state.payout:
        case HopperPaying(cents, coin, stop.order) if stop.counted:
            builder.set(payout=HopperWaiting(cents, coin))
        case HopperPaying(order=stop.order):
            doubt_batch(builder)


def doubt_batch(builder: StepBuilder) -> None:
    """Give up on learning how much of the open batch was paid, and ask the attendant."""
    if isinstance(batch := builder.state.payout, HopperPaying):
        others = {name: each for name, each in builder.state.checkpoints.items() if name != HOPPER}
        doubt = HopperInDoubt(batch.cents, batch.coin_cents, batch.coins)
        builder.set(payout=doubt, checkpoints=others)
        tilts.alarm(builder, "coins-uncertain", "", f"up to {batch.coins}")


def confirm_coin(builder: StepBuilder) -> None:
    """The attendant finds that one of the coins in doubt did reach the player."""
    doubt = builder.state.payout
    assert isinstance(doubt, HopperInDoubt)
    _count_out(builder, doubt, 1, "confirmed by the attendant", of_batch=True)


def end_doubt(builder: StepBuilder) -> None:
    """The attendant finds that the others did not."""
    if isinstance(doubt := builder.state.payout, HopperInDoubt):
        builder.log("coins-not-paid", "so found by the attendant", doubt.coins * doubt.coin_cents)
        builder.set(payout=HopperWaiting(doubt.cents, doubt.coin_cents))


def pay_by_hand(builder: StepBuilder) -> None:
    assert builder.state.payout
    builder.post(Record("hand-pay", builder.state.payout.cents, "attendant"))
    builder.set(payout=None)


def return_to_credit(builder: StepBuilder, who: str) -> None:
    assert builder.state.payout
    builder.log("returned-to-credit", who, builder.state.payout.cents)
    builder.set(payout=None)


def _count_out(
    builder: StepBuilder, payout: HopperPay, coins: int, detail: str, of_batch: bool
) -> None:
    """Coins `of_batch` are among those that were ordered, or are in doubt."""
    cents = coins * payout.coin_cents
    builder.post(Record("payout", cents, HOPPER, detail))
    owed = payout.cents - cents
    left = 0 if isinstance(payout, HopperWaiting) else payout.coins - (coins if of_batch else 0)
    if not owed:
        builder.set(payout=None)
    elif left > 0:
        builder.set(payout=replace(payout, cents=owed, coins=left))
    else:
        builder.set(payout=HopperWaiting(owed, payout.coin_cents))
