"""The USB stick's pages."""

from collections import deque
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from benchmarks.scenes import Tour
from cabinet.app import stopped_page
from cabinet.bundle import PROFILES
from cabinet.config import reel_file
from cabinet.translation import tr
from cabinet.update.computer import DID_NOT_START
from tools.stand_in_updater import StandInUpdater
from tools.stories.shots import Story, shot, window
from tools.studio import touring


def stick() -> Story:
    with TemporaryDirectory() as folder:
        _fill(root := Path(folder))
        with touring("hopper", machine__serial="ANCHOR-01") as tour:
            tour.player.insert(100)
            deque(tour.wander(3))
            _open(tour, root, "Back up")
            yield shot("backed up", tour.scene)
            tour.player.press("back")
            yield shot("first page", tour.scene)
            yield window("with a stick", tour)
        with touring() as tour:
            _open(tour, root)
            yield from _loading(tour)
            yield from _installing(tour)
            tour.sim.system.set_clock(datetime(2020, 1, 5))
            yield from _restoring(tour)
            yield from _updating(tour, root)


def _fill(root: Path) -> None:
    settings = tomlkit.parse((PROFILES / "hopper.toml").read_text()).unwrap()
    settings["machine"] = {"serial": "CROWN-02", "name": "The Crown", "volume": 40}
    settings["games"] = {"video_poker": {"jacks_or_better": {"pays": "8/5"}}}
    settings["cash"] = {"venue_share": 40}
    settings["display"] = {"rotation": 180}
    (root / "crown.toml").write_text(tomlkit.dumps(settings))
    settings["machine"] |= {"volum": 3, "speed": 900}
    (root / "mistaken.toml").write_text(tomlkit.dumps(settings))
    classic = (reel_file.SHIPPED / "classic.toml").read_text()
    (root / "lucky.toml").write_text(classic)
    (root / "generous.toml").write_text(classic.replace("{ 3 = 1000 }", "{ 3 = 9000 }"))
    (root / "anchor").mkdir()
    (root / "anchor/theme.toml").write_text("")


def _open(tour: Tour, root: Path, *rows: str) -> None:
    tour.sim.stick.plug(root)
    tour.player.press("service")
    for row in ("USB stick", *rows):
        tour.player.pick(row)


def _loading(tour: Tour) -> Story:
    tour.player.pick("Load settings")
    yield shot("settings on the stick", tour.scene)
    for name in ("crown", "mistaken"):
        tour.player.pick(name)
        yield shot(f"{name} settings", tour.scene)
        tour.player.press("back")
    tour.player.press("back")


def _installing(tour: Tour) -> Story:
    tour.player.pick("Install")
    yield shot("to install", tour.scene)
    for name in ("lucky", "generous"):
        tour.player.pick(name)
        yield shot(f"{name} reel file", tour.scene)
        tour.player.press("back")
    tour.player.press("back")


def _restoring(tour: Tour) -> Story:
    tour.player.pick("Restore")
    yield shot("backups", tour.scene)
    tour.sim.cabinet.touch(tour.sim.clock.now_ms, "row-0")
    tour.sim.cabinet.front.lift()
    yield shot("working", tour.scene)
    tour.sim.settle()
    yield shot("restore?", tour.scene)
    checking = tr("{step}: {percent}%", step=tr("Checking every record"), percent=42)
    yield "restoring", partial(stopped_page.working, tr("Restoring"), checking)
    tour.player.press("confirm")
    yield shot("restored", tour.scene)
    tour.player.press("resume")
    tour.player.press("service")
    tour.player.pick("Collect and close")
    for action in ("ok", "confirm", "confirm"):
        tour.player.press(action)
    yield shot("perhaps paid", tour.scene)


def _updating(tour: Tour, root: Path) -> Story:
    (root / "tracs-cabinet-0.3.0.update").touch()
    tour.sim.updater = updater = StandInUpdater()
    tour.player.power_cut()
    _open(tour, root, "Update")
    yield shot("updates", tour.scene)
    tour.player.pick("0.3.0")
    yield shot("update?", tour.scene)
    tour.player.press("confirm")
    updater.reach("trying")
    tour.player.wait(2000)
    yield shot("updating", tour.scene)
    updater.reach("failed", DID_NOT_START, "It stopped. The system log says why.")
    tour.player.wait(2000)
    yield shot("not updated", tour.scene)
