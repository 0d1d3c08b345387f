"""Whether coins may be taken for play."""

from cabinet.machine.state import House, State


def takes_coins(durable: State, latest: State, house: House) -> bool:
    """Anyone can try the gate, so it must not follow a result that a power cut could still undo.

    Of what is not yet durable it heeds only what no card can change: coins, a cash-out, a stop
    and a fault.
    """
    falling = latest.books.cash.meter("money_in") - durable.books.cash.meter("money_in")
    return (
        not (durable.halted or durable.payout or durable.free_play)
        and durable.currency == house.currency
        and durable.books.cash.credit + max(0, falling) <= house.credit_limit_cents
        and not (latest.halted or latest.payout or house.free_play)
    )
