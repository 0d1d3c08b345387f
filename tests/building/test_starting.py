"""`cabinet run --backend pi` as systemd sees it, and as someone who touches its screen does."""

import socket
from contextlib import closing
from types import SimpleNamespace

import pygame
import pytest
from msgspec.structs import replace

from cabinet.app import cannot_start_page, window
from cabinet.app.hosts import Host
from cabinet.app.loop import Loop
from cabinet.app.systemd import Supervisor
from cabinet.building import storage
from cabinet.cli import main, run

MAGENTA = (255, 0, 255)


@pytest.fixture
def serve(machine, tmp_path, monkeypatch):
    """Runs as a service. Each step is taken as the next status is announced; then it is stopped."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setattr(cannot_start_page, "RETRY_S", 0.05)
    monkeypatch.setattr(cannot_start_page, "_TURN_S", 0.05)

    def serve(*steps):
        heard, steps = [], list(steps)

        class Stop:
            @property
            def received(self):
                try:
                    while True:
                        heard.append(systemd.recv(4096).decode())
                        if heard[-1].startswith("STATUS") and steps:
                            steps.pop(0)()
                except BlockingIOError:
                    return not steps and any("READY" in each for each in heard)

        monkeypatch.setattr(run, "StopSignal", Stop)
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK) as systemd:
            systemd.bind("notify")
            assert main(["run", "--backend", "pi", *machine.options]) == 0
        return [each.removeprefix("STATUS=") for each in heard if each.startswith("STATUS")]

    return serve


def test_it_waits_through_each_fault_and_starts_once_all_are_fixed(serve, machine):
    machine.configure({"machine.volum": 3})
    machine.mount("tmpfs")
    said = serve(machine.configure, lambda: machine.mount("ext4"), lambda: None)
    assert "Did you mean volume?" in said[0]
    assert "is on tmpfs" in said[1]
    assert said[2:] == ["In service"]


def test_free_play_goes_on_where_money_is_refused(serve, machine):
    machine.mount("overlay")
    machine.configure({"machine.free_play": True})
    assert serve() == ["In service"]


def test_without_systemd_a_refusal_is_an_exit(machine, monkeypatch, capsys):
    monkeypatch.setattr(run, "StopSignal", lambda: SimpleNamespace(received=False))
    machine.mount("overlay")
    assert main(["run", "--backend", "pi", *machine.options]) == 1
    assert "--read-only on" in capsys.readouterr().err


def test_the_filesystem_is_that_of_the_nearest_mount(machine):
    assert storage.filesystem(machine.data / "backups") == "ext4"
    assert storage.filesystem(machine.data.with_name("my data 2")) == "overlay"


@pytest.mark.parametrize(
    ("text", "rotation"),
    [
        ("[display\r\n Rotation=270 # on its side", 270),
        ("display = { rotation = 90 }", 90),
        ("# rotation = 90\nrotation = 0  # or rotation = 180", 0),
        ("rotation = 900", 0),
    ],
)
def test_the_cannot_start_page_is_upright_even_with_broken_settings(machine, text, rotation):
    machine.settings.write_text(text)
    assert cannot_start_page.rotation_in(machine.settings) == rotation


class MarkedHost(Host):
    """Paints the Games button magenta, so that a test can find it on the physical screen."""

    def __init__(self, sim):
        self.cabinet, self._sim = sim.cabinet, sim

    def now_ms(self):
        return self._sim.clock.now_ms

    def advance(self):
        self._sim.settle()
        return self._sim.clock.now_ms

    def compose(self, scene, size):
        frame = super().compose(scene, size)
        frame.fill(frame.bounds, MAGENTA)
        if box := next((box for box, action in frame.targets if action == "games"), None):
            frame.sprites[-1] = replace(frame.sprites[-1], cx=box.cx, cy=box.cy, sx=box.w, sy=box.h)
        return frame


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_touch_lands_on_what_is_drawn_under_it(cabinet, rotation):
    with closing(window.open_window((400, 240), rotation)) as display:
        display.present = lambda: seen.append(display._renderer.to_surface())
        seen, loop = [], Loop(MarkedHost(cabinet.sim), display, Supervisor())
        loop.turn()
        x, y = pygame.mask.from_threshold(seen[-1], MAGENTA, (1, 1, 1)).centroid()
        for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
            pygame.event.post(pygame.event.Event(kind, x=x / 400, y=y / 240))
            loop.turn()
        assert cabinet.screen == "lobby"
        loop.run(lambda: True)
