"""What the holder of the service key may decide about a payout or a tilt."""

from msgspec.structs import replace

from cabinet.machine import finishing, payout, play, rounds, tilts
from cabinet.machine.books import HOPPER
from cabinet.machine.payout_states import FixedDebt, HandPay, HandPayFixed, HopperInDoubt
from cabinet.machine.state import Policy, State
from cabinet.machine.step_builder import StepBuilder
from cabinet.rules.offers import GAP, Offer
from cabinet.translation import phrase

FINISH = Offer("finish", phrase("Finish game"), money=True)


def needed(state: State) -> bool:
    return bool(state.tilts) or isinstance(state.payout, HandPay | HopperInDoubt)


def offers(state: State, policy: Policy) -> tuple[Offer, ...]:
    owed = state.payout
    settled = isinstance(owed, FixedDebt)
    if isinstance(owed, HopperInDoubt):
        other = Offer("coin-fell", phrase("1 coin fell"), money=True)
    elif not owed and state.tilts and play.payable(state, policy):
        other = Offer(play.CASH_OUT, phrase("Pay credit"), money=True, confirm="on-repeat")
    else:
        other = GAP
    mended = any(not tilt.present for tilt in state.tilts)
    return (
        Offer("paid", phrase("Paid"), settled, money=True),
        replace(FINISH, enabled=not state.finishing)
        if state.round and not owed
        else Offer("return-to-credit", phrase("Return to credit"), settled, money=True),
        Offer("resume", phrase("Resume"), mended, money=True),
        other,
    )


def arrive(builder: StepBuilder) -> None:
    state = builder.state
    builder.log("service-key")
    payout.fix_hand_pay(builder)
    silent = ("hopper-unplugged", "device-error")
    if any(tilt.device == HOPPER and tilt.name in silent for tilt in state.tilts):
        payout.doubt_batch(builder)


def decide(builder: StepBuilder, decision: str) -> None:
    if not play.is_offered(decision, offers(builder.state, builder.policy)):
        return
    builder.check_books()
    if decision == FINISH.action:
        finishing.begin(builder, "on the attendant's order")
        return
    if decision == play.CASH_OUT:
        rounds.leave_table(builder)
        builder.set(payout=HandPayFixed(builder.state.cashable))
        builder.log("cash-out", "by hand, during a tilt", builder.state.cashable)
        return
    if decision == "coin-fell":
        payout.confirm_coin(builder)
        return
    payout.end_doubt(builder)
    if decision == "paid":
        payout.pay_by_hand(builder)
    elif decision == "return-to-credit":
        payout.return_to_credit(builder, "by the attendant")
    tilts.acknowledge(builder)
