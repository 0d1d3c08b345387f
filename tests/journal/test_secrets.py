"""Nobody who can only run reports or read a backup may learn a face-down card."""

import json
import re
import shutil
import stat
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from msgspec import msgpack

from cabinet.games.registry import GAMES
from cabinet.journal.folder import Folder
from cabinet.journal.opening import check_startable, reading
from cabinet.journal.sealing_key import SealingKey
from tests.journal import stores
from tests.journal.stores import ROYAL
from tests.visitor import profile_text

HIDDEN = "coin 100; stack RS RS RS BT; bonus yes; pull; press card1"
TELLING = re.compile(rb"lucky|RS.{1,3}RS.{1,3}RS.{1,3}BT", re.DOTALL)


def open_to_the_group(path):
    """The content of each file under it that someone other than its owner can reach."""
    if not path.stat().st_mode & (stat.S_IRGRP | stat.S_IXGRP | stat.S_IROTH | stat.S_IXOTH):
        return {}
    if path.is_file():
        return {path: path.read_bytes()}
    return {name: b for each in path.iterdir() for name, b in open_to_the_group(each).items()}


def telling(path):
    return [name for name, content in open_to_the_group(path).items() if TELLING.search(content)]


def test_no_file_that_reports_can_read_has_the_cards_or_the_bonus(cabinet, command):
    folder = cabinet.sim.folder
    cabinet.run(HIDDEN)
    command(folder, "backup", f"{folder.path}/backups/")
    assert telling(folder.path) == []
    cabinet.leave()
    stores.alter(folder, "DELETE FROM records WHERE seq = 1")
    command(folder, "recover")
    assert (telling(folder.path), folder.key in open_to_the_group(folder.path)) == ([], False)


def test_an_upgrade_hides_what_the_older_release_left_open(build, tmp_path):
    data = stores.old_folder("slot", tmp_path)
    assert len(telling(data)) >= 3  # The log, the witness and a collection's backup.
    assert build(data=data).cards == ["RS", "?S", "?S", "?T"]
    assert telling(data) == []


def test_what_is_public_is_the_same_whatever_is_hidden(build, tmp_path):
    bodies, data = set(), tmp_path / "data"
    for cards, bonus in (("RS RS RS BT", "yes"), ("BS RS BS RT", "no")):
        cabinet = build(data=data)
        cabinet.run(f"coin 100; stack {cards}; bonus {bonus}; pull")
        ((body,),) = stores.query(cabinet.sim.folder.journal, "SELECT body FROM state")
        public = json.loads(body)
        del public["state"]["marks"]  # It has the id of the boot.
        bodies.add((len(public.pop("sealed")), str(public)))
        cabinet.leave()
        shutil.rmtree(data)
    assert len(bodies) == 1


@pytest.mark.parametrize("game", GAMES)
def test_no_file_that_reports_can_read_has_the_recording(cabinet, command, game):
    folder = cabinet.sim.folder
    cabinet.run(f"coin 100; game {game}; pull")
    command(folder, "backup", f"{folder.path}/backups/")
    recording = check_startable(folder).recording
    assert len(recording.cards) >= 3
    for words in (recording.cards, recording.moves):
        if len(words) > 1:  # Whatever the encoding puts between them.
            pattern = re.compile(rb"\W{1,3}".join(re.escape(word.encode()) for word in words))
            assert pattern.search(msgpack.encode(recording))
            assert not any(map(pattern.search, open_to_the_group(folder.path).values()))


def unpadded_length(folder):
    """Padding hides a difference in length only while both lengths end in the same block."""
    with reading(folder) as reader:
        return len(SealingKey.read(folder.key).open(reader.snapshot.sealed))


def test_the_sealed_length_is_the_same_whatever_a_spin_hides(build):
    lengths, recordings = set(), set()
    for cards in ("RS RS RS BT", "RS BS BS RT"):
        for bonus in ("yes", "no"):
            cabinet = build()
            cabinet.run(f"coin 100; stack {cards}; bonus {bonus}; pull; press card1")
            lengths.add(unpadded_length(cabinet.sim.folder))
            recordings.add(check_startable(cabinet.sim.folder).recording)
    assert (len(recordings), len(lengths)) == (4, 1)


@pytest.mark.parametrize("game", GAMES)
def test_the_length_of_a_recording_does_not_depend_on_the_deal(build, game):
    recordings = set()
    for seed in range(6):
        cabinet = build(seed=seed)
        cabinet.run(f"coin 100; game {game}; pull")
        recordings.add(check_startable(cabinet.sim.folder).recording)
    assert len(recordings) > 1
    assert len({len(msgpack.encode(recording)) for recording in recordings}) == 1


def test_reports_and_backups_need_no_key(cabinet, command, tmp_path):
    cabinet.run(ROYAL)
    with TemporaryDirectory() as scratch, TemporaryDirectory() as usb:
        data = shutil.copytree(cabinet.sim.folder.path, Path(scratch, "data"))
        (data / "settings.toml").write_text(profile_text())
        Path(usb).chmod(0o777)
        wanted = [command(data, name) for name in ("meters", "history", "audit")]
        command(data, "backup", tmp_path)  # So that nothing is left to import.
        with stores.only_reading(data):
            assert [command(data, name) for name in ("meters", "history", "audit")] == wanted
            assert check_startable(Folder(data)).books.cash.credit == 75
            assert command(data, "backup", f"{usb}/one.backup")[0] == 0
        said = command(tmp_path / "new", "restore", f"{usb}/one.backup")[2]
    assert "$250.00 won and uncollected" in said


@pytest.mark.parametrize("at", [0, 35, 107])
def test_a_flipped_bit_in_the_key_loses_nothing_and_is_mended(cabinet, at):
    cabinet.run(HIDDEN)
    cabinet.sim.power_off()
    key = cabinet.sim.folder.key
    whole = key.read_bytes()
    key.write_bytes(stores.flipped(whole, at, 3))
    cabinet.run("power-cut; press card2; press card3")
    assert (cabinet.credit, key.read_bytes()) == (60 + 1080 + 40, whole)


def test_a_key_that_is_deleted_during_play_is_written_again(cabinet):
    cabinet.run(HIDDEN)
    cabinet.sim.folder.key.unlink()
    cabinet.run("wait 2; power-cut")
    assert cabinet.cards == ["RS", "?S", "?S", "?T"]


@pytest.mark.parametrize(("game", "credit"), [(HIDDEN, 100), (ROYAL, 25075)])
def test_a_lost_key_costs_the_game_but_not_its_stake_or_its_win(cabinet, command, game, credit):
    folder = cabinet.sim.folder
    cabinet.run(game)
    cabinet.leave()
    folder.key.unlink()
    assert command(folder, "meters")[0] == 0
    assert "key to the game in progress is lost" in command(folder, "check")[2]
    assert "is added to the credit" in command(folder, "recover")[1]
    cabinet.power_cut()
    assert (cabinet.credit, cabinet.cards, cabinet.audits_clean) == (credit, [], True)


def test_high_scores_outlast_the_key(build, command, tmp_path):
    cabinet = build(changes={"machine.speed": 300})
    cabinet.run("game straight")
    while not cabinet.view.table.high_scores.scores:
        cabinet.run("coin 25 25; pull")
        while "games" not in cabinet.actions:
            cabinet.press("left", "continue")
    scores = cabinet.view.table.high_scores.scores
    cabinet.leave()
    cabinet.sim.folder.key.write_bytes(b"ruined")
    command(cabinet.sim.folder, "backup", tmp_path / "one.backup")
    command(tmp_path / "new", "restore", tmp_path / "one.backup", "--credit", 0)
    for data in (cabinet.sim.folder, Folder(tmp_path / "new")):
        visitor = build(data=data.path)
        visitor.choose("straight")
        assert visitor.view.table.high_scores.scores == scores
