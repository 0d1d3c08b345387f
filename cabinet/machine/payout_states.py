"""The states of a payout. Its credit stays on the meter until it is known to be paid.

From            When                                    To
none            Cash out, within the hopper's limit     HopperWaiting
none            Cash out, otherwise                     HandPayCalled
HandPayCalled   the player cancels                      none
HandPayCalled   the service key turns                   HandPayFixed
HopperWaiting   there is no tilt and no hopper test     HopperPaying
HopperWaiting   the hopper's coin has been changed      HandPayFixed
HopperPaying    the batch is out, or stops, counted     HopperWaiting
HopperPaying    it stops and cannot be counted          HopperInDoubt
HopperInDoubt   its coins are accounted for             HopperWaiting
any hopper one  the last coin is counted                none
any settled     the attendant pays it or returns it     none
"""

from cabinet.model import Value


class _Owed(Value, frozen=True, tag_field="state"):
    cents: int


class HandPayCalled(_Owed, frozen=True):
    """It follows the credit, and the player may still cancel it."""


class HandPayFixed(_Owed, frozen=True):
    """The attendant has seen the amount, so it no longer changes."""


class HopperWaiting(_Owed, frozen=True):
    coin_cents: int


class HopperPaying(_Owed, frozen=True):
    coin_cents: int
    order: int  # The number of the batch.
    coins: int  # Of the batch, yet to be counted out.


class HopperInDoubt(_Owed, frozen=True):
    coin_cents: int
    coins: int  # That may have left uncounted.


HandPay = HandPayCalled | HandPayFixed
HopperPay = HopperWaiting | HopperPaying | HopperInDoubt
FixedDebt = HandPayFixed | HopperWaiting | HopperInDoubt  # The debt is not changing.
Payout = HandPay | HopperPay
