from itertools import permutations

import pytest

from cabinet.bundle import PROFILES
from cabinet.config import loader
from cabinet.operator import settings
from cabinet.operator.stick import loading, wiring
from cabinet.operator.stick.search import Found
from cabinet.places import SettingsFiles
from tests.stick.using import do, lines, reel_slot, theme
from tests.visitor import profile_text

OTHER = {
    "machine.volume": 12,
    "machine.serial": "BAR2",
    "switches.lever": {"pin": 21},
    "display.rotation": 180,
}


def offer(cabinet, stick, changes, profile="cabinet"):
    (stick / "other.toml").write_text(profile_text(profile, changes))
    do(cabinet, "Load settings", "other")


def saved(cabinet):
    return loader.load(cabinet.sim.files.saved_as)


def test_differences_come_first_and_the_wiring_stays(plugged, stick):
    cabinet = plugged(changes={"machine.serial": "BAR1"})
    offer(cabinet, stick, OTHER)
    assert cabinet.rows == {
        "Serial: load too": ["Off"],
        "Pins: load too": ["Off"],
        "Display: load too": ["Off"],
        "Machine: Volume": ["70%", "12%"],
    }
    assert not cabinet.sim.files.saved_as.exists()
    cabinet.run("choose Display; press confirm")
    assert cabinet.page["message"] == "Loaded. Some of them take effect at the next start."
    config = saved(cabinet)
    assert (config.machine.serial, config.switches) == ("BAR1", cabinet.sim.config.switches)
    assert cabinet.details("setting") == [
        "machine.volume: 70 to 12 (saved at the menu)",
        "display.rotation: 0 to 180 (saved at the menu)",
    ]
    assert cabinet.details("settings-loaded") == ["other.toml"]


def test_a_file_from_windows_loads(plugged, stick):
    cabinet = plugged()
    text = profile_text("cabinet", {"machine.volume": 12})
    (stick / "BAR.TOML").write_text(text, "utf-8-sig", newline="\r\n")
    reel_slot(stick / "lucky.toml")
    do(cabinet, "Load settings")
    assert list(cabinet.rows) == ["BAR.TOML"]
    cabinet.run("choose bar; press confirm; expect page.message Loaded.")
    assert saved(cabinet).machine.volume == 12


@pytest.mark.slow
def test_the_limit_on_returns_is_not_raised(plugged, stick):
    cabinet = plugged()
    offer(cabinet, stick, {"machine.max_return": 500, "machine.volume": 1})
    assert cabinet.rows["Highest return"] == ["Not raised"]
    cabinet.press("confirm")
    assert saved(cabinet).machine.max_return == 100
    offer(cabinet, stick, {"machine.max_return": 500, "games.straight.prize": 50})
    assert ("over the limit of 100%" in lines(cabinet), "confirm" in cabinet.actions) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("machine.theme", "pub", "Install it first"),
        ("games.reels.machines", ["lucky.toml"], "Install it first"),
        ("machine.theme", "../stick", "outside this cabinet's own folder"),
        ("machine.catalogue", "pin", "outside this cabinet's own folder"),
        ("metrics.folder", "incoming", "outside this cabinet's own folder"),
        ("machine.volum", 3, "Did you mean volume?"),
        ("machine", 3, "a table of settings"),
    ],
)
def test_what_cannot_be_loaded_is_named(plugged, stick, key, value, words):
    cabinet = plugged()
    offer(cabinet, stick, {key: value})
    assert words in lines(cabinet)
    assert "confirm" not in cabinet.actions


@pytest.mark.slow
def test_installed_files_are_found_by_their_names(plugged, stick):
    cabinet = plugged()
    home = cabinet.sim.folder.path
    theme(home / "themes/pub")
    reel_slot(home / "reels/lucky/lucky.toml")
    offer(cabinet, stick, {"machine.theme": "pub", "games.reels.machines": ["my/Lucky.toml"]})
    cabinet.press("confirm")
    assert saved(cabinet).machine.theme == "themes/pub"
    assert saved(cabinet).games.reels.machines == ("reels/lucky/lucky.toml",)


@pytest.mark.slow
def test_settings_that_need_their_own_devices_start_the_cabinet_again(plugged, stick):
    cabinet = plugged()
    cabinet.insert(25)
    offer(cabinet, stick, {"cash.to_hopper": "all"}, "hopper")
    assert "there is none" in lines(cabinet)
    cabinet.run("choose Devices; press confirm")
    assert (cabinet.page["title"], cabinet.credit) == ("Loaded", 25)
    assert cabinet.sim.cabinet.config.hopper


@pytest.mark.slow
def test_every_profile_loads_over_every_other(tmp_path):
    files = SettingsFiles(tmp_path / "own.toml", tmp_path / "own.toml")
    for ours, theirs in permutations(sorted(PROFILES.glob("*.toml")), 2):
        files.saved_as.write_text(ours.read_text())
        config, wanted = loader.load(ours), loader.load(theirs)
        candidate = loading.Candidate(Found("a", 0, 0), loading._document(theirs.read_text()))
        preview = loading.preview(candidate, wiring.GROUPS, files, config)
        if not preview.limit_kept:
            assert settings.proposed(files, config, preview.changes).config == wanted


def test_the_name_and_the_share_stay_unless_they_are_asked_for(plugged, stick):
    cabinet = plugged(changes={"machine.name": "Crown", "cash.venue_share": 25})
    offer(cabinet, stick, {"machine.name": "Anchor Bar", "cash.venue_share": 40})
    assert cabinet.rows == {"Name: load too": ["Off"], "Venue's share: load too": ["Off"]}
    cabinet.run("choose Venue's share; press confirm")
    assert (saved(cabinet).machine.name, saved(cabinet).cash.venue_share) == ("Crown", 40)
