"""The operator's round in a real window. The keys are those that a script's round presses."""

import time
from pathlib import Path

import pytest

from cabinet.bundle import PROFILES
from cabinet.journal.audit import audit
from cabinet.operator.approval import approved
from cabinet.simulator.player import Player
from tests.window.desk import desk_with

pytestmark = pytest.mark.slow
PROFILE = ("--config", PROFILES / "hopper.toml")


@pytest.fixture
def rounds_keys(build, monkeypatch):
    """The presses before the power cut, and whether each led to another page or message."""
    cabinet, pressed, push = build("hopper"), [], Player.push
    playing, operating = (
        Path(__file__).with_name("round.txt").read_text().split("press service")[:2]
    )
    cabinet.run(playing)

    def noted(player, button):
        before = player.view.page
        push(player, button)
        moved = before is None or (before.title, before.message) != (
            player.view.page.title,
            player.view.page.message,
        )
        pressed.append(("s" if button == "service" else button.removeprefix("hold"), moved))

    monkeypatch.setattr(Player, "push", noted)
    cabinet.run("press service" + operating.partition("power-cut")[0])
    return pressed


def test_the_round_survives_the_program_being_killed(rounds_keys, tmp_path):
    with desk_with(tmp_path / "window") as desk:
        desk.start(*PROFILE, "--seed", "1")
        desk.act("key", "v")
        desk.until(lambda state: state.ledger.credit == 100)
        for key in ("space", "1", "2", "3"):
            desk.act("key", key)
        for key, moved in rounds_keys:
            desk.xdo("key", key)
            time.sleep(1 if moved else 0.12)
        desk.until(lambda state: state.books.period == 2)
        desk.process.kill()
        desk.process.wait()
        desk.start(*PROFILE)
        state, folder = desk.state, desk.folder
        assert (state.books.till.hopper, state.books.period, state.free_play) == (5000, 2, False)
        assert state.books.free.meter("granted") > 0
        assert approved(folder.path / "settings-hopper.toml").games.slot.pays.chart(0)[0] == 215
        assert folder.pin.stat().st_size
        assert all(finding.stored == finding.rebuilt for finding in audit(folder))
