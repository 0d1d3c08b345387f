"""A Pi made of stand-ins: mock pins, SDL's dummy screen, and a mount table of the test's own."""

from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory

from cabinet.app import window
from cabinet.building import storage
from cabinet.hardware import pi
from tests.visitor import profile_text


@pytest.fixture
def machine(tmp_path, monkeypatch):
    factory, mounts, settings = MockFactory(), tmp_path / "mounts", tmp_path / "mine.toml"
    data = tmp_path / "my data"
    monkeypatch.setattr(pi, "pin_factory", lambda scratch: factory)
    monkeypatch.setattr(storage, "MOUNTS", mounts)
    monkeypatch.setattr(
        window, "_open_monitor", lambda rotation: window.open_window((400, 240), rotation)
    )

    def mount(kind):
        point = str(data).replace(" ", r"\040")
        mounts.write_text(f"overlayroot / overlay rw 0 0\n/dev/sda1 {point} {kind} rw 0 0\n")

    def configure(changes=None, profile="cabinet"):
        settings.write_text(profile_text(profile, changes))

    mount("ext4")
    configure()
    return SimpleNamespace(
        pin=factory.pin,
        data=data,
        settings=settings,
        mount=mount,
        configure=configure,
        options=["--config", str(settings), "--data", str(data)],
    )
