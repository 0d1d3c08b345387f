"""The USB port. A stick is mounted only for as long as one job of the menu takes."""

from abc import ABC, abstractmethod
from pathlib import Path

from cabinet.errors import Refusal
from cabinet.operator.system import ask_systemd
from cabinet.translation import phrase, tr

NO_STICK = phrase("There is no USB stick. Plug one in, and try again.")
_UNIT = "tracs-stick.service"
_MOUNTED_AT = Path("/media/tracs-stick")
_BY_EXIT_STATUS = {  # Of systemd/stick.sh.
    "10": NO_STICK,
    "11": phrase("There is more than one USB stick. Leave just one in."),
    "12": phrase("The stick is not FAT32 or exFAT. Format it as one of those on a computer."),
    "13": phrase("The stick cannot be read. Check it on a computer, or use another."),
}


class StickPort(ABC):
    """Each method may take seconds, and fails with a Refusal."""

    @abstractmethod
    def mount(self) -> Path:
        """The stick's root."""

    @abstractmethod
    def unmount(self) -> None:
        """Once this returns, all that was written is on the stick."""


class SystemdStickPort(StickPort):
    """The system mounts it: this user may only ask for that one unit."""

    def mount(self) -> Path:
        try:
            ask_systemd(tr("The stick was not opened"), "systemctl", "restart", _UNIT)
        except Refusal as refusal:
            known = _BY_EXIT_STATUS.get(_property("ExecMainStatus"))
            raise (Refusal(known) if known else refusal) from None
        return _MOUNTED_AT

    def unmount(self) -> None:
        ask_systemd(tr("The stick was not closed"), "systemctl", "stop", _UNIT, patience_s=300)
        if _property("Result") != "success":
            raise Refusal("The stick was pulled out, or has failed. Plug it in and try again.")


def _property(name: str) -> str:
    failure = tr("The stick was not opened")
    return ask_systemd(failure, "systemctl", "show", "--value", f"--property={name}", _UNIT)
