"""The computer under the cabinet: its clock, its time zone and its power."""

import subprocess
import time
from abc import ABC, abstractmethod
from datetime import datetime
from pathlib import Path

from cabinet.errors import Refusal
from cabinet.translation import phrase, tr

ANSWER_S = 30


class System(ABC):
    """Only `now` is quick enough for the frame thread."""

    @abstractmethod
    def now(self) -> datetime: ...

    def zone(self) -> str:
        return str(Path("/etc/localtime").resolve()).partition("zoneinfo/")[2] or "UTC"

    @abstractmethod
    def set_zone(self, name: str) -> None: ...

    @abstractmethod
    def set_clock(self, local: datetime | None) -> None:
        """None leaves the time to the network."""

    @abstractmethod
    def power_off(self) -> str:
        """What to tell the operator meanwhile."""


class Systemd(System):
    """Asks systemd, which asks polkit whether this user may."""

    def now(self) -> datetime:
        return datetime.now().astimezone()

    def set_zone(self, name: str) -> None:
        _run(tr("The time zone was not set"), "timedatectl", "set-timezone", name)
        time.tzset()

    def set_clock(self, local: datetime | None) -> None:
        failure = tr("The clock was not set")
        _run(failure, "timedatectl", "set-ntp", "false" if local else "true")
        if local:
            _run(failure, "timedatectl", "set-time", f"{local:%Y-%m-%d %H:%M:%S}")

    def power_off(self) -> str:
        _run(tr("The cabinet is still running"), "systemctl", "poweroff")
        return tr("Shutting down. Switch off once the screen has been dark for ten seconds.")


def _run(failure: str, program: str, *words: str) -> None:
    command = (program, "--no-ask-password", *words)
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=ANSWER_S)
    except subprocess.CalledProcessError as error:
        said = " ".join(error.stderr.decode(errors="replace").split()).rstrip(".")[:160]
        message = phrase("{failure}. {said}. Run the installer again to allow it.")
        raise Refusal(message, failure=failure, said=said) from None
    except (OSError, subprocess.TimeoutExpired):
        message = phrase("{failure}: {program} is missing or did not answer.")
        raise Refusal(message, failure=failure, program=program) from None
