"""Asking whether a press was meant. The answers are never on the button that was pressed."""

from cabinet.front.view import Banner
from cabinet.model import Value
from cabinet.rules.offers import Offer

ANSWER_MS = 10_000
YES, NO = "confirm", "cancel"


class Question(Value, frozen=True):
    offer: Offer
    hold: int  # The button that carried it, from 1; or 0 if none did.
    until_ms: float

    @property
    def answers(self) -> tuple[Offer, ...]:
        return (
            Offer(YES, "Yes", money=True, hold=2 if self.hold == 1 else 1),
            Offer(NO, "No", hold=4 if self.hold == 5 else 5),
        )

    @property
    def banner(self) -> Banner:
        return Banner(f"{self.offer.label}?", "Choose Yes or No")
