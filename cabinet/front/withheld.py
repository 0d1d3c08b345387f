"""Offers that stay dark while a move is on its way to the disk, or to the player's eyes."""

from cabinet.front.keys import dark
from cabinet.front.staff import MENU
from cabinet.front.status import Status
from cabinet.machine import play
from cabinet.machine.state import Policy
from cabinet.rules.offers import Offer


def until_durable(offers: tuple[Offer, ...], status: Status, policy: Policy) -> tuple[Offer, ...]:
    """Only what means the same after the move stays live."""
    later = (*play.offers(status.latest, policy), MENU)
    return tuple(
        offer
        if offer in later and not offer.money and offer.action != status.pending
        else dark(offer)
        for offer in offers
    )


def until_revealed(before: tuple[Offer, ...], after: tuple[Offer, ...]) -> tuple[Offer, ...]:
    """New labels would give the result away, unless the game says that they do not."""
    if any(offer.early for offer in after):
        return tuple(offer if offer.early else dark(offer) for offer in after)
    return tuple(map(dark, before))
