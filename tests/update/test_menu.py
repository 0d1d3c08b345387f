"""An update as the operator and the player see it."""

from functools import partial

import pytest

from cabinet import __version__
from cabinet.update import signed
from cabinet.update.status import OFFERED
from tests.stick.using import lines
from tools.stand_in_updater import StandInUpdater


@pytest.fixture
def cabinet(build, tmp_path, keys, signed_bundle):
    cabinet, stick = build("hopper"), tmp_path / "stick"
    stick.mkdir()
    signed_bundle().rename(stick / "Good.UPDATE")
    signed_bundle(key="other").rename(stick / "foreign.update")
    cabinet.sim.stick.plug(stick)
    cabinet.sim.updater = StandInUpdater()
    cabinet.sim.updater.approve = partial(signed.approved, keys=keys / "enrolled")
    cabinet.run("power-cut; coin 100")
    return cabinet


def update(cabinet):
    cabinet.open_menu("USB stick", "Update", "Good")
    cabinet.press("confirm")


@pytest.mark.parametrize("cut", ["wait 2", "power-cut"])
def test_nothing_moves_until_it_is_over_and_then_the_game_goes_on(cabinet, cut):
    cabinet.run("game video-poker; pull")
    before = cabinet.cards, cabinet.credit, cabinet.meters
    update(cabinet)
    assert (cabinet.sim.folder.path / OFFERED).read_bytes().startswith(b"-----BEGIN SSH")
    cabinet.sim.updater.reach("trying")
    cabinet.run(f"{cut}; coin 25; press service; press cash-out; pull; wait 400")
    assert (cabinet.screen, cabinet.tilt, cabinet.actions) == ("tilt", "updating", [])
    cabinet.sim.updater.reach("done")
    cabinet.run(cut)
    assert (cabinet.page["title"], lines(cabinet)) == (
        "Updated",
        "The cabinet now runs release 0.3.0.",
    )
    cabinet.run("press resume; power-cut; expect screen video-poker")
    assert (cabinet.cards, cabinet.credit, cabinet.meters) == before
    assert cabinet.details("updated") == [f"{__version__} to 0.3.0"]


def test_one_that_is_over_at_once_is_still_told_with_its_cause(cabinet):
    updater = cabinet.sim.updater
    begin = updater.begin
    updater.begin = lambda: (begin(), updater.reach("failed", "It was interrupted."))
    update(cabinet)
    assert cabinet.page["title"] == "Not updated"
    assert lines(cabinet).startswith("It was interrupted. The cabinet still runs")
    assert cabinet.details("update-failed") == ["to 0.3.0: It was interrupted."]


def test_a_bundle_that_is_refused_never_reaches_root(cabinet):
    cabinet.open_menu("USB stick", "Update", "foreign")
    assert "a key that this cabinet does not know" in cabinet.page["message"]
    assert (cabinet.sim.updater.status(), (cabinet.sim.folder.path / OFFERED).exists()) == (
        None,
        False,
    )


def test_it_waits_for_a_payout_to_be_settled(cabinet):
    cabinet.run("fault hopper-jam; press cash-out")
    update(cabinet)
    assert ("payout" in cabinet.page["message"], cabinet.sim.updater.status()) == (True, None)


def test_the_simulator_says_that_it_cannot(cabinet):
    cabinet.sim.updater = None
    cabinet.power_cut()
    cabinet.open_menu("USB stick", "Update", "Good")
    assert "simulator" in cabinet.page["message"]
