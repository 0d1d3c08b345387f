"""An updater that installs nothing, for pictures and tests of the cabinet's side."""

from pathlib import Path

from msgspec.structs import replace

from cabinet import __version__
from cabinet.operator.updater import Updater
from cabinet.update.signed import Manifest
from cabinet.update.status import Stage, UpdateStatus


class StandInUpdater(Updater):
    def __init__(self) -> None:
        self._status: UpdateStatus | None = None

    def approve(self, bundle: Path) -> Manifest:
        return Manifest("0.3.0", "2027-01-31", "aarch64", ("3.13",))

    def begin(self) -> None:
        self._status = UpdateStatus("1", "checking", __version__, "0.3.0")

    def status(self) -> UpdateStatus | None:
        return self._status

    def reach(self, stage: Stage, cause: str = "", detail: str = "") -> None:
        assert self._status
        self._status = replace(self._status, stage=stage, cause=cause, detail=detail)
