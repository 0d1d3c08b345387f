"""The credit after `cabinet restore`. A backup's own may have been played or paid since."""

from cabinet.errors import Refusal
from cabinet.journal.salvage import Balances
from cabinet.journal.snapshot import Snapshot
from cabinet.machine.state import State
from cabinet.translation import phrase, tr

_CREDIT_NEEDED = phrase(
    "The backup is sound. Its credit was {then}, and the cabinet's last was {now}. Find out what "
    "the player is owed now, in {currency}, then run this again with --credit CENTS (0 for "
    "nothing)."
)
_GAME_OPEN = phrase("a game in progress: {stake} staked, {won} won and uncollected")


def confirmed_credit(credit: int | None, backed_up: Snapshot, current: Balances | None) -> int:
    if credit is not None:
        return credit
    if current and not current.doubts:
        held = (current.state.books.cash.credit, backed_up.state.books.cash.credit)
        if not (any(held) or current.state.round):
            return 0
    then = _describe_credit(backed_up.state, backed_up.waiting_win)
    now = _describe_credit(current.state, current.waiting_win) if current else tr("unknown")
    raise Refusal(_CREDIT_NEEDED, then=then, now=now, currency=backed_up.state.currency)


def _describe_credit(state: State, waiting_win: int | None) -> str:
    """All that bears on what a player is owed."""
    amount, besides = state.money, []
    if cents := state.books.cash.uncashable:
        besides.append(tr("{part} of service credit, which cannot be cashed", part=amount(cents)))
    if state.round and not state.free_play:
        won = tr("an unknown amount") if waiting_win is None else amount(waiting_win)
        besides.append(tr(_GAME_OPEN, stake=amount(state.round.stake), won=won))
    credit = amount(state.paid_credit)
    if state.payout:
        owed = amount(state.payout.cents)
        credit = tr("{credit}, with {owed} of it being paid out", credit=credit, owed=owed)
    if not besides:
        return credit
    return tr("{credit} (besides {others})", credit=credit, others=tr("; and ").join(besides))
