"""Which offer each button carries, and whether a press came in time to mean it."""

from collections.abc import Mapping, Sequence
from math import inf

from msgspec.structs import replace

from cabinet.front.view import View
from cabinet.games.base import GAP, Offer

HOLDS = ("hold1", "hold2", "hold3", "hold4", "hold5")
LEVER, SERVICE = "lever", "service"
# Optional buttons. Deal doubles for the arm; each of the others has the action of its own name.
EXTRAS = ("deal", "bet-one", "bet-max", "cash-out", "games")
MORE = Offer("more", "More")
GUARD_MS = 250
LONG_PRESS_MS = 600


def pages(offers: Sequence[Offer]) -> list[tuple[Offer, ...]]:
    """The offers on the five holds. Where they overflow, the fifth is More."""
    keys = [offer for offer in offers if offer.on == "key"]
    if len(keys) <= len(HOLDS):
        return [_padded(keys, len(HOLDS))]
    size = len(HOLDS) - 1
    return [(*_padded(keys[at : at + size], size), MORE) for at in range(0, len(keys), size)]


def _padded(keys: Sequence[Offer], size: int) -> tuple[Offer, ...]:
    return *keys, *(GAP,) * (size - len(keys))


def dark(offer: Offer) -> Offer:
    return replace(offer, enabled=False)


def buttons(view: View) -> dict[str, Offer]:
    """Each button that would do something now, with what it would do."""
    carried = {name: view.offer(name) for name in EXTRAS}
    carried |= {LEVER: view.arm, "deal": view.arm, **dict(zip(HOLDS, view.keys, strict=True))}
    return {name: offer for name, offer in carried.items() if offer and offer.enabled}


class Guard:
    """A press acts on what the player could see when it began.

    A control that has just become a money action also ignores presses for a moment, so that a
    second tap meant for the old action cannot reach the new one.
    """

    def __init__(self) -> None:
        self._live: dict[str, tuple[Offer, float]] = {}
        self.until_ms = -inf

    def update(self, now_ms: float, controls: Mapping[str, Offer]) -> None:
        before, self._live = self._live, {}
        for control, offer in controls.items():
            fresh = (offer, now_ms + (GUARD_MS if offer.money else 0))
            known = before.get(control, fresh)
            self._live[control] = known if known[0] == offer else fresh
        self.until_ms = max((from_ms for _, from_ms in self._live.values()), default=-inf)

    def allows(self, control: str, began_ms: float) -> bool:
        return control in self._live and began_ms >= self._live[control][1]
