"""`cabinet run` on each backend, with real threads, through a backup and its restore."""

import time

import pytest

from cabinet.app import hosts
from cabinet.cli import main, run
from cabinet.simulator.stick import SimStickPort
from tests.building.conftest import machine  # noqa: F401

# Each is a page's title, and the row or button to touch there.
STEPS = (
    ("Operator menu", "USB stick"),
    ("USB stick", "Back up"),
    ("USB stick", "Restore"),
    ("Choose a backup", ".backup"),
    ("Restore this backup?", "confirm"),
)


class Finger:
    """It stands in for the stop signal, which the loop looks at on every turn."""

    def __init__(self):
        self.hosts, self.steps, self.seen = [], list(STEPS), None
        self._give_up_s, self._next_s = time.monotonic() + 60, 0

    @property
    def received(self):
        if self.hosts and time.monotonic() >= self._next_s:
            self._touch(self.hosts[-1])
        return self.seen is not None or time.monotonic() > self._give_up_s

    def _touch(self, host):
        cabinet, now_ms = host.cabinet, host.now_ms()
        page = cabinet.front.view.page
        if len(self.hosts) == 2:
            self.seen = page and page.title
        elif page is None:
            cabinet.front.switch(now_ms, "service", True, now_ms)
        elif self.steps and page.title == self.steps[0][0]:
            _, wanted = self.steps.pop(0)
            rows = (f"row-{at}" for at, row in enumerate(page.rows) if wanted in row.label)
            time.sleep(0.8)  # As long as a finger takes to see the page.
            cabinet.touch(host.advance(), next(rows, wanted))
            cabinet.front.lift()


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["pi", "sim"])
def test_it_stops_restores_starts_and_tells(machine, stick, monkeypatch, backend):  # noqa: F811
    finger, serve = Finger(), run._serve
    monkeypatch.setattr(run, "StopSignal", lambda: finger)
    monkeypatch.setattr(run, "_serve", lambda *it: finger.hosts.append(it[0]) or serve(*it))
    monkeypatch.setattr(hosts, "SystemdStickPort", lambda: SimStickPort(stick))
    plug = ("--usb", str(stick)) if backend == "sim" else ()
    assert main(["run", "--backend", backend, *plug, *machine.options]) == 0
    assert (finger.steps, finger.seen) == ([], "Restored")
    assert len(list((machine.data / "archive").iterdir())) == 1
