"""What the holder of the service key may decide about a payout or a tilt."""

from msgspec.structs import replace

from cabinet.games.base import GAP, Offer
from cabinet.machine import finishing, payout, play, rounds, tilts
from cabinet.machine.draft import Draft
from cabinet.machine.state import HOPPER, House, Payout, State

FINISH = Offer("finish", "Finish game", money=True)


def needed(state: State) -> bool:
    return bool(state.tilts or (state.payout and not state.payout.coin_cents))


def offers(state: State, house: House) -> tuple[Offer, ...]:
    owed = state.payout
    # While the hopper works on a batch, the debt is still changing.
    settled = owed is not None and owed.frozen and not owed.ordered
    if owed and owed.uncertain:
        other = Offer("coin-fell", "1 coin fell", money=True)
    elif not owed and state.tilts and play.payable(state, house):
        other = Offer(play.CASH_OUT, "Pay credit", money=True, confirm="on-repeat")
    else:
        other = GAP
    mended = any(not tilt.present for tilt in state.tilts)
    return (
        Offer("paid", "Paid", settled, money=True),
        replace(FINISH, enabled=not state.finishing)
        if state.round and not owed
        else Offer("return-to-credit", "Return to credit", settled, money=True),
        Offer("resume", "Resume", mended, money=True),
        other,
    )


def arrive(draft: Draft) -> None:
    state = draft.state
    draft.log("service-key")
    if state.payout and not state.payout.frozen:
        draft.set(payout=replace(state.payout, frozen=True))
    silent = ("hopper-unplugged", "device-error")
    if any(tilt.device == HOPPER and tilt.name in silent for tilt in state.tilts):
        payout.doubt_order(draft)


def decide(draft: Draft, decision: str) -> None:
    if not play.is_offered(decision, offers(draft.state, draft.house)):
        return
    draft.check_books()
    if decision == FINISH.action:
        finishing.begin(draft, "on the attendant's order")
        return
    if decision == play.CASH_OUT:
        rounds.leave_table(draft)
        draft.set(payout=Payout(draft.state.cashable, frozen=True))
        draft.log("cash-out", "by hand, during a tilt", draft.state.cashable)
        return
    if decision == "coin-fell":
        payout.confirm_coin(draft)
        return
    payout.end_doubt(draft)
    if decision == "paid":
        payout.pay_by_hand(draft)
    elif decision == "return-to-credit":
        payout.return_to_credit(draft, "by the attendant")
    tilts.acknowledge(draft)
