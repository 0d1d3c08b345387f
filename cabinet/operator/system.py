"""The computer under the cabinet: its clock, its time zone and its power."""

import re
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cabinet.errors import Refusal
from cabinet.translation import phrase, tr

ANSWER_S = 30
_CLOCK_TRIES, _CLOCK_PAUSE_S = 20, 0.5
_NOT_INSTALLED = re.compile("denied|authentication required|not found", re.IGNORECASE)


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
        ask_systemd(tr("The time zone was not set"), "timedatectl", "set-timezone", name)
        time.tzset()
        _keep_clock()

    def set_clock(self, local: datetime | None) -> None:
        failure = tr("The clock was not set")
        ask_systemd(failure, "timedatectl", "set-ntp", "false" if local else "true")
        if local:
            _set_time(failure, local)
        _keep_clock()

    def power_off(self) -> str:
        ask_systemd(tr("The cabinet is still running"), "systemctl", "poweroff")
        return tr("Shutting down. Switch off once the screen has been dark for ten seconds.")


class NotInstalled(Refusal):
    """A permission, a unit or a program is lacking, so asking again would not help."""


def ask_systemd(failure: str, program: str, *words: str, patience_s: int = ANSWER_S) -> str:
    command = (program, "--no-ask-password", *words)
    try:
        done = subprocess.run(command, check=True, capture_output=True, timeout=patience_s)
    except subprocess.CalledProcessError as error:
        said = " ".join(error.stderr.decode(errors="replace").split()).rstrip(".")[:160]
        if _NOT_INSTALLED.search(said):
            message = phrase("{failure}. {said}. Run the installer again to allow it.")
            raise NotInstalled(message, failure=failure, said=said) from None
        raise Refusal("{failure}. {said}. Try again.", failure=failure, said=said) from None
    except (OSError, subprocess.TimeoutExpired):
        message = phrase("{failure}: {program} is missing or did not answer.")
        raise NotInstalled(message, failure=failure, program=program) from None
    return done.stdout.decode(errors="replace").strip()


def _set_time(failure: str, local: datetime) -> None:
    """Network time goes off a moment after systemd says so, and until then this is refused."""
    for tries_left in reversed(range(_CLOCK_TRIES)):
        try:
            ask_systemd(failure, "timedatectl", "set-time", f"{local:%Y-%m-%d %H:%M:%S}")
        except Refusal as refusal:
            if isinstance(refusal, NotInstalled) or not tries_left:
                raise
            time.sleep(_CLOCK_PAUSE_S)
        else:
            return


def _keep_clock() -> None:
    """Have it saved for the next boot now. Without this, that happens within a minute."""
    with suppress(Refusal):
        ask_systemd("", "systemctl", "reload", "tracs-clock.service")
