"""The computer under a simulated cabinet."""

from collections.abc import Callable
from datetime import datetime, tzinfo

from cabinet.operator.system import System
from cabinet.translation import tr


class SimulatedSystem(System):
    """A calendar of its own, which leaves the real computer alone."""

    def __init__(self, epoch_s: Callable[[], float]) -> None:
        self._epoch_s = epoch_s
        self._ahead_s = 0.0
        self._zone: tzinfo | None = None

    def now(self) -> datetime:
        return datetime.fromtimestamp(self._epoch_s() + self._ahead_s).astimezone(self._zone)

    def zone(self) -> str:
        return str(self._zone) if self._zone else super().zone()

    def set_zone(self, name: str) -> None:
        from zoneinfo import ZoneInfo

        self._zone = ZoneInfo(name)

    def set_clock(self, local: datetime | None) -> None:
        wanted_s = local.replace(tzinfo=self._zone).timestamp() if local else self._epoch_s()
        self._ahead_s = wanted_s - self._epoch_s()

    def power_off(self) -> str:
        return tr("A real cabinet would shut down now. The simulator leaves this computer running.")
