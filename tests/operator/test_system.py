"""What the menu asks of systemd, with a stand-in for its commands."""

import subprocess
import time
from datetime import datetime

import pytest

from cabinet.errors import Refusal
from cabinet.operator.stick_port import SystemdStickPort
from cabinet.operator.system import Systemd

STILL_ON = b"Failed to set time: Automatic time synchronization is enabled\n"


@pytest.fixture
def answering(monkeypatch):
    """Takes each verb's errors, in turn, and what `show` prints. Gives the verbs that are asked."""

    def answering(errors, shown=b""):
        asked = []

        def run(command, **_):
            asked.append(verb := command[2])
            if errors.get(verb):
                raise subprocess.CalledProcessError(1, command, stderr=errors[verb].pop())
            return subprocess.CompletedProcess(command, 0, shown)

        monkeypatch.setattr(subprocess, "run", run)
        monkeypatch.setattr(time, "sleep", lambda _: None)
        return asked

    return answering


def test_the_clock_is_set_once_network_time_has_gone_off_and_is_then_saved(answering):
    asked = answering({"set-time": [STILL_ON] * 2})
    Systemd().set_clock(datetime(2031, 2, 28))
    assert asked == ["set-ntp", "set-time", "set-time", "set-time", "reload"]


def test_a_clock_that_stays_busy_does_not_blame_the_installer(answering):
    answering({"set-time": [STILL_ON] * 100})
    with pytest.raises(Refusal, match=r"synchronization is enabled\. Try again\.$"):
        Systemd().set_clock(datetime(2031, 2, 28))


@pytest.mark.parametrize(
    ("status", "cause"),
    [(b"10", "no USB stick"), (b"11", "more than one"), (b"12", "not FAT32"), (b"1", "Job failed")],
)
def test_a_stick_that_will_not_mount_gives_its_cause(answering, status, cause):
    answering({"restart": [b"Job failed."]}, status)
    with pytest.raises(Refusal, match=cause):
        SystemdStickPort().mount()


def test_a_stick_that_did_not_unmount_is_not_called_safe(answering):
    answering({}, b"exit-code\n")
    with pytest.raises(Refusal, match="pulled out"):
        SystemdStickPort().unmount()
