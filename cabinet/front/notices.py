"""The words on the payout, tilt and attendant's screens."""

from collections.abc import Iterator

from cabinet.front.status import Status
from cabinet.front.view import Notice
from cabinet.machine.payout_states import HopperInDoubt, HopperPay
from cabinet.machine.tilts import TILTS
from cabinet.model import money
from cabinet.rules.game import Games


def notice(status: Status, attended: bool, games: Games) -> Notice | None:
    payout, tilts = status.visible.payout, status.tilts
    owed = payout.cents if payout else None
    if tilts:
        lines = tuple(_tilt_lines(status, attended, status.visible.waiting_win(games)))
        return Notice(TILTS[tilts[0].name].title, lines, owed, True)
    if payout is None:
        return None
    if isinstance(payout, HopperPay):
        return Notice("Paying out", ("Take your coins from the tray.",), owed)
    if attended:
        return Notice("Hand pay", ("Pay the player this amount, then choose Paid.",), owed)
    return Notice("Call the attendant", ("This amount will be paid to you by hand.",), owed)


def _tilt_lines(status: Status, attended: bool, waiting: int) -> Iterator[str]:
    payout, currency = status.visible.payout, status.visible.currency
    if not attended:
        yield "Please call the attendant. Your credit and your game are kept."
    if cents := status.unwritten_cents:
        yield f"{money(cents, currency)} in coins has been taken and is not yet recorded."
    for index, tilt in enumerate(status.tilts):
        title, remedy, _ = TILTS[tilt.name]
        cause = f"{title}. " if index else "" if attended else "Attendant: "
        if tilt.name == "coins-uncertain" and isinstance(payout, HopperInDoubt):
            coin = money(payout.coin_cents, currency)
            yield f"{cause}Up to {payout.coins} of the {coin} coins may have fallen uncounted."
            yield 'Choose "1 coin fell" for each that did.' if attended else remedy
        elif tilt.name == "acceptor-fault" and not tilt.present:
            yield cause + tilt.detail  # An alarm's driver knows the remedy.
            if attended:
                yield "Settle with the player. Resume takes money again, mended or not."
        else:
            yield cause + remedy + (f" ({tilt.detail})" if tilt.detail else "")
    if payout:
        yield "The amount shown is still owed."
    if waiting:
        yield f"A win of {money(waiting, currency)} is waiting, besides the credit."
    elif attended and status.visible.round and not status.visible.finishing:
        yield "A game is in progress. To pay its player, first choose Finish game."
