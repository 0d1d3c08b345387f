"""Whether a press came in time to mean what its button now carries."""

from collections.abc import Mapping
from math import dist, inf

from cabinet.front.keys import HOLDS
from cabinet.games.base import Offer
from cabinet.model import Value

GUARD_MS = 250
REST_MS = 500  # Taps that come quicker than this after a skip are all meant as skips.
_FINGER = 0.06  # Of the screen. Touches this near are on the same spot.

Point = tuple[float, float]


class Press(Value, frozen=True):
    at_ms: float
    button: str = ""  # None for a touch.
    point: Point | None = None

    @property
    def changes_meaning(self) -> bool:
        """The arm and the named buttons only ever do their own job."""
        return self.button in HOLDS or self.point is not None

    def repeats(self, earlier: "Press") -> bool:
        if self.point and earlier.point:
            return dist(self.point, earlier.point) < _FINGER
        return self.changes_meaning and self.button == earlier.button != ""


class Guard:
    """A press acts on what the player could see when it began.

    A control that has just become one that cannot be taken back also ignores presses for a
    moment, so that a second tap meant for the old action cannot reach the new one.
    """

    def __init__(self) -> None:
        self._live: dict[str, tuple[Offer, float]] = {}
        self._live_ms = -inf
        self._last, self._last_action, self._skipping = Press(-inf), "", False

    @property
    def until_ms(self) -> float:
        """When every control is ready."""
        return max(self._live_ms, self._last.at_ms + REST_MS if self._skipping else -inf)

    def update(self, now_ms: float, controls: Mapping[str, Offer]) -> None:
        before, self._live = self._live, {}
        for control, offer in controls.items():
            fresh = (offer, now_ms + (GUARD_MS if _is_final(offer) else 0))
            known = before.get(control, fresh)
            self._live[control] = known if known[0] == offer else fresh
        self._live_ms = max((from_ms for _, from_ms in self._live.values()), default=-inf)

    def allows(self, control: str, press: Press) -> bool:
        if control not in self._live:
            return False
        offer, from_ms = self._live[control]
        return press.at_ms >= from_ms and not (_is_final(offer) and self._still_skipping(press))

    def has_turned(self, press: Press, offer: Offer) -> bool:
        """Whether the press before was in the same place, and meant something else."""
        return press.repeats(self._last) and offer.action != self._last_action

    def note(self, press: Press, action: str, *, skipped: bool = False) -> None:
        """Every press comes here, with the action that it took, if any."""
        self._skipping = skipped or (not action and self._still_skipping(press))
        self._last, self._last_action = press, action

    def _still_skipping(self, press: Press) -> bool:
        soon = press.at_ms < self._last.at_ms + REST_MS
        return self._skipping and soon and press.repeats(self._last)


def _is_final(offer: Offer) -> bool:
    return offer.money or offer.final
