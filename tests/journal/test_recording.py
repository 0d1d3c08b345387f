"""Every recovery and restore keeps the recording with its round, or drops both."""

import shutil

import pytest

from cabinet.journal import game_tables
from cabinet.journal.opening import check_startable
from cabinet.machine.state import RECORDING
from cabinet.rules.recording import Recording
from tests.journal import stores
from tests.journal.stores import ROYAL, lag_the_witness, ruin

GAMES = {
    "spin": "coin 100; stack RS RS RS BT; bonus yes; pull; press card1",
    "waiting win": ROYAL,
    "black": "coin 100; game black; stack RS RC RT BS BC BT; pull; press bet-1",
}


def lose_a_record(folder):
    stores.alter(folder, "DELETE FROM records WHERE seq = 1")


def lose_all_but_a_lagging_witness(folder):
    lag_the_witness(folder)
    ruin(folder)


def lose_the_state(folder):
    stores.alter(folder, "UPDATE state SET crc = 0")
    folder.witness.unlink()


def lose_the_key(folder):
    folder.key.unlink()


def lose_everything(folder):
    ruin(folder)
    folder.witness.unlink()


def round_and_recording(folder):
    state = check_startable(folder)
    return state.round, state.recording


def cut_off(cabinet, game):
    cabinet.run(GAMES[game])
    cabinet.sim.power_off()
    before = round_and_recording(cabinet.sim.folder)
    assert None not in before
    return cabinet.sim.folder, before


@pytest.mark.parametrize(
    ("game", "harm", "options", "kept"),
    [
        ("spin", lose_a_record, (), True),
        ("spin", lose_a_record, ("--credit", 60, "--drop-game"), False),
        ("spin", ruin, (), True),
        ("spin", lose_all_but_a_lagging_witness, ("--credit", 60), False),
        ("waiting win", lose_all_but_a_lagging_witness, ("--credit", 75), True),
        ("spin", lose_the_state, ("--credit", 60), False),
        ("spin", lose_the_key, (), False),
        ("waiting win", lose_the_key, (), False),
        ("spin", lose_everything, ("--credit", 60), False),
        ("black", ruin, ("--credit", 10), True),
        ("black", ruin, ("--credit", 9), False),
    ],
)
def test_a_recovery(cabinet, command, game, harm, options, kept):
    folder, before = cut_off(cabinet, game)
    harm(folder)
    assert "archived" in command(folder, "recover", *options)[1]
    assert round_and_recording(folder) == (before if kept else (None, None))


@pytest.mark.parametrize(
    ("game", "since", "kept"),
    [
        ("waiting win", "coin 25", True),
        ("spin", "coin 25", False),
        ("spin", "press card2; press card3", False),
        ("spin", "press card2; press card3; pull", False),
    ],
)
def test_a_recovery_from_a_state_that_is_older_than_the_records(
    cabinet, command, game, since, kept
):
    folder, before = cut_off(cabinet, game)
    older = folder.witness.read_bytes()
    cabinet.run(f"power-cut; {since}")
    cabinet.leave()
    lose_the_state(folder)
    folder.witness.write_bytes(older)
    assert "from the journal's records" in command(folder, "recover", "--credit", 100)[1]
    assert round_and_recording(folder) == (before if kept else (None, None))


def test_a_journal_that_is_deleted_during_play(cabinet, command):
    folder, before = cut_off(cabinet, "spin")
    cabinet.power_cut()
    shutil.rmtree(folder.path)
    cabinet.wait(2000)
    cabinet.leave()
    assert "deleted or replaced during play" in command(folder, "recover")[1]
    assert round_and_recording(folder) == before


@pytest.mark.parametrize("unreadable", ["slot", RECORDING])
def test_a_round_ends_if_either_part_is_from_a_newer_release(
    cabinet, command, monkeypatch, unreadable
):
    versioned = game_tables.versioned
    with monkeypatch.context() as newer:
        newer.setattr(
            game_tables, "versioned", lambda t: versioned(t) | {unreadable: (99, Recording())}
        )
        cabinet.run(GAMES["spin"])
        cabinet.leave()
    folder = cabinet.sim.folder
    lose_a_record(folder)
    assert "Its stake of $0.40 is added" in command(folder, "recover")[1]
    assert round_and_recording(folder) == (None, None)


@pytest.mark.parametrize("card", ["the same", "new"])
def test_a_restore(cabinet, command, tmp_path, card):
    folder, _ = cut_off(cabinet, "spin")
    command(folder, "backup", tmp_path / "one.backup")
    if card == "new":
        shutil.rmtree(folder.path)
    assert command(folder, "restore", tmp_path / "one.backup", "--credit", 60)[0] == 0
    assert round_and_recording(folder) == (None, None)
