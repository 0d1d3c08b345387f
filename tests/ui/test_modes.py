from contextlib import closing

import pygame
import pytest

from cabinet.ui.engine import modes, sdl
from cabinet.ui.engine.display import Display
from cabinet.ui.engine.sdl import Mode

TELEVISION = "4096x2160@24 3840x2160@30 2048x1152@60 1920x1080@120 1920x1080@60 1920x1080@50 "
TELEVISION += "1920x1080@30 1600x1200@60 1280x720@60 640x480@60"


def listed(text):
    return [Mode(*map(int, each.replace("@", "x").split("x"))) for each in text.split()]


@pytest.mark.parametrize(
    ("at_boot", "offered", "chosen"),
    [
        ("3840x2160@30", TELEVISION, "1920x1080@60"),
        ("4096x2160@24", TELEVISION, "1920x1080@60"),
        ("1920x1080@50", TELEVISION, "1920x1080@60"),
        ("1920x1080@120", TELEVISION, "1920x1080@60"),
        ("1280x720@60", TELEVISION, "1280x720@60"),  # As cmdline.txt asked.
        ("3840x2160@30", "1920x1080@30 1920x1080@50", "1920x1080@50"),
        ("3840x2160@30", "1920x1080@30 1280x720@60", "1280x720@60"),
        ("800x480@66", "1920x1080@60 800x480@56", "800x480@66"),
        ("1024x600@59", "1024x600@60", "1024x600@59"),
        ("1920x1200@60", "1920x1080@60 1680x1050@60", "1920x1200@60"),
        ("2560x1600@60", "1920x1200@60 1920x1080@60", "1920x1200@60"),
        ("2560x1440@144", "1920x1200@60 1920x1080@144 1920x1080@60", "1920x1080@60"),
        ("2560x1080@75", "2560x1080@60 1920x1080@60", "2560x1080@60"),
        ("3440x1440@50", "2560x1440@60 2560x1080@60 1920x1080@60", "2560x1080@60"),
        ("5120x1440@30", "1920x1200@60 1920x1080@60 1280x720@60", "1920x1080@60"),
        ("1080x1920@60", "1920x1080@60", "1080x1920@60"),
        ("2160x3840@30", "1920x1080@60 1080x1920@60", "1080x1920@60"),
        ("1440x2560@50", "1920x1080@60 640x480@60", "1440x2560@50"),
        ("3840x2160@30", "", "3840x2160@30"),
        ("1280x800@0", "", "1280x800@0"),
    ],
)
def test_the_mode_for_a_monitor(at_boot, offered, chosen):
    assert [modes.best(*listed(at_boot), listed(offered))] == listed(chosen)


@pytest.mark.parametrize(("driver", "asked"), [("KMSDRM", "1920x1080@60"), ("x11", "")])
def test_only_the_cabinets_own_monitor_has_its_mode_changed(monkeypatch, driver, asked):
    changes = []
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    monkeypatch.setattr(sdl, "desktop_mode", lambda: Mode(3840, 2160, 30))
    monkeypatch.setattr(sdl, "modes", lambda: listed(TELEVISION))
    monkeypatch.setattr(sdl, "set_mode", lambda _, mode: changes.append(mode))
    with closing(Display(None, title="", cache=None)):
        assert changes == listed(asked)


def test_sdl_reports_its_modes():
    pygame.display.init()
    assert sdl.modes() == [sdl.desktop_mode()] == [sdl.current_mode()] == listed("1024x768@60")
