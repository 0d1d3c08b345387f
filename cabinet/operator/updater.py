"""What the cabinet may ask of the updater, which runs as root."""

from pathlib import Path

from cabinet.operator.system import ask_systemd
from cabinet.translation import tr
from cabinet.update import signed, status
from cabinet.update.signed import Manifest
from cabinet.update.status import UpdateStatus


class Updater:
    """Only `status` is quick."""

    def approve(self, bundle: Path) -> Manifest:
        """So that the operator hears at once. Root trusts only its own check."""
        return signed.approved(bundle)

    def begin(self) -> None:
        """With the bundle that is in the data folder. Afterwards `status` is of this update."""
        ask_systemd(tr("The update did not begin"), "systemctl", "start", "tracs-update.service")

    def status(self) -> UpdateStatus | None:
        return status.read()
