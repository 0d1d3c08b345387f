"""Cashing out: by the hopper a few coins at a time, or by the attendant's hand."""

from msgspec.structs import replace

from cabinet.machine import tilts
from cabinet.machine.books import Record
from cabinet.machine.draft import Draft
from cabinet.machine.events import HopperStopped
from cabinet.machine.state import HOPPER, House, Payout

# A hopper finishes its batch even if the Pi dies, so this bounds what a power cut leaves in doubt.
BATCH_COINS = 4


def plan(cents: int, house: House) -> Payout | None:
    """How this much would be paid, if any of it can be."""
    coin = house.hopper_coin_cents
    if coin and cents <= house.hand_pay_above_cents:
        return Payout(cents - cents % coin, coin, frozen=True) if cents >= coin else None
    return Payout(cents) if cents else None


def begin(draft: Draft) -> None:
    payout = plan(draft.state.cashable, draft.house)
    assert payout
    draft.set(payout=payout)
    draft.log("cash-out", "by the hopper" if payout.coin_cents else "by hand", payout.cents)


def advance(draft: Draft) -> None:
    """Reserve the next batch, or let a hand pay that is not yet frozen follow the credit."""
    state, payout = draft.state, draft.state.payout
    if not state.testable:
        stop_trial(draft)
    if payout is None:
        return
    if not payout.frozen:
        if payout.cents != state.cashable:
            draft.set(payout=replace(payout, cents=state.cashable))
    elif payout.coin_cents and not (payout.ordered or state.halted or state.trial):
        draft.check_books()
        coins = min(BATCH_COINS, payout.cents // payout.coin_cents)
        draft.set(payout=replace(payout, order=state.revision + 1, ordered=coins))


def coins_left(draft: Draft, coins: int, by_total: bool) -> None:
    """Count coins against what is owed. Any beyond that are an overpay.

    A hopper's own total may be reporting the very coins that are in doubt. A sensor's pulses are
    new ones, so they leave the doubt as it was.
    """
    payout = draft.state.payout
    draft.set(hopper_count=draft.state.hopper_count + coins)
    if (trial := draft.state.trial) and (tested := min(coins, trial.coins)):
        draft.post(Record("test-payout", tested * draft.house.hopper_coin_cents, HOPPER))
        coins, left = coins - tested, trial.coins - tested
        draft.set(trial=replace(trial, coins=left) if left else None)
    owed = payout.cents // payout.coin_cents if payout and payout.coin_cents else 0
    doubtful = payout.uncertain if payout else 0
    if due := min(coins, owed if by_total else owed - doubtful):
        _count_out(draft, due, "", of_doubtful=by_total)
    if extra := coins - due:
        draft.post(Record("overpay", extra * draft.house.hopper_coin_cents, HOPPER))
        tilts.alarm(draft, "hopper-runaway", HOPPER)


def hopper_stopped(draft: Draft, stop: HopperStopped) -> None:
    payout, trial = draft.state.payout, draft.state.trial
    if trial and trial.order == stop.order:
        draft.log("hopper-test-stopped", f"{trial.coins} coins were not seen to leave")
        draft.set(trial=None)
    if payout is None or payout.order != stop.order or not payout.ordered:
        return
    if stop.counted:
        draft.set(payout=replace(payout, ordered=0))
    else:
        doubt_order(draft)


def stop_trial(draft: Draft) -> None:
    """A test never carries on after a tilt or a start, when the operator may have gone."""
    if trial := draft.state.trial:
        draft.set(trial=replace(trial, go=False) if draft.house.hopper_coin_cents else None)


def doubt_order(draft: Draft) -> None:
    """Give up on learning how much of the open batch was paid, and ask the attendant."""
    payout = draft.state.payout
    if payout and payout.ordered:
        marks = {device: mark for device, mark in draft.state.marks.items() if device != HOPPER}
        draft.set(payout=replace(payout, ordered=0, uncertain=payout.ordered), marks=marks)
        tilts.alarm(draft, "coins-uncertain", "", f"up to {payout.ordered}")


def forget_changed_hopper(draft: Draft) -> None:
    """A debt in coins that the hopper no longer holds passes to the attendant."""
    payout = draft.state.payout
    if payout and payout.coin_cents not in (0, draft.house.hopper_coin_cents):
        doubt_order(draft)
        assert draft.state.payout
        if not draft.state.payout.uncertain:
            draft.set(payout=replace(draft.state.payout, coin_cents=0))


def confirm_coin(draft: Draft) -> None:
    """The attendant finds that one of the uncertain coins did reach the player."""
    _count_out(draft, 1, "confirmed by the attendant", of_doubtful=True)


def end_doubt(draft: Draft) -> None:
    """The attendant finds that the other uncertain coins did not."""
    payout = draft.state.payout
    if payout and payout.uncertain:
        draft.log(
            "coins-not-paid", "so found by the attendant", payout.uncertain * payout.coin_cents
        )
        draft.set(payout=replace(payout, uncertain=0))


def pay_by_hand(draft: Draft) -> None:
    assert draft.state.payout
    draft.post(Record("hand-pay", draft.state.payout.cents, "attendant"))
    draft.set(payout=None)


def return_to_credit(draft: Draft, who: str) -> None:
    assert draft.state.payout
    draft.log("returned-to-credit", who, draft.state.payout.cents)
    draft.set(payout=None)


def _count_out(draft: Draft, coins: int, detail: str, of_doubtful: bool) -> None:
    payout = draft.state.payout
    assert payout
    cents = coins * payout.coin_cents
    draft.post(Record("payout", cents, HOPPER, detail))
    owed = payout.cents - cents
    rest = replace(
        payout,
        cents=owed,
        ordered=max(0, payout.ordered - coins),
        uncertain=max(0, payout.uncertain - coins * of_doubtful),
    )
    draft.set(payout=rest if owed else None)
