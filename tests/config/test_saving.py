"""A save changes what it was asked to, however the file was written, and nothing else."""

import re
import tomllib
from random import Random

import pytest
from msgspec import json

from cabinet.config import loader
from cabinet.errors import Refusal
from cabinet.journal.disk import Disk
from cabinet.operator import settings
from cabinet.places import SettingsFiles
from tests.config.styles import Writer
from tests.visitor import profile_text

CHANGES = {
    ("machine", "volume"): 3,
    ("machine", "name"): 'Jo\'s "#1" \\ café',
    ("machine", "menu_timeout_s"): 45,
    ("machine", "max_return"): 100.0,
    ("cash", "backups_kept"): 7,
    ("trainer", "hint"): True,
    ("games", "slot", "pays", "0-up"): [215, 108, 72, 54, 36, 27, 24, 18, 12, 8],
    ("games", "slot", "pays", "1-up"): None,
    ("games", "video_poker", "coin_sizes"): [5, 10, 25, 50],
    ("games", "video_poker", "deuces_wild", "enabled"): False,
    ("games", "wild", "prize"): 18,
    ("switches", "door"): None,
    ("switches", "deal"): {"pin": 19, "active": "high"},
    ("keys", "hold1"): [],
    ("keys", "deal"): ["z", "joy 3"],
    ("cctalk", "acceptor", "tokens"): {"TK001A": 25, "tk001a": 50, "TK 2": 5},
}


@pytest.fixture
def save(tmp_path):
    """Gives the settings before and after, and the text after."""
    path = tmp_path / "mine.toml"

    def save(text, changes):
        path.write_bytes(text.encode())
        before = loader.load(path)
        saved = settings.save(SettingsFiles(path, path), before, changes, Disk())
        assert saved == loader.load(path)
        return plain(before), plain(saved), path.read_bytes().decode()

    return save


def plain(config):
    return json.decode(json.encode(config))


@pytest.mark.parametrize(
    "seed", [*range(60), *(pytest.param(n, marks=pytest.mark.slow) for n in range(60, 1000))]
)
def test_any_way_of_writing_the_settings_can_be_saved(save, seed):
    random = Random(seed)
    document = tomllib.loads(profile_text("cctalk", {"cctalk.acceptor.tokens": {"TK9": 5}}))
    for table in random.sample(("machine", "trainer", "games", "keys", "limits"), 2):
        document.pop(table, None)
    text = (writer := Writer(random)).file(document)
    changes = dict(random.sample(list(CHANGES.items()), random.randint(1, 8)))
    before, after, written = save(text, changes)
    assert after == settings.patched(before, changes)
    assert [each for each in writer.comments if each not in written] == []
    assert set(re.findall(r"\r?\n", written)) == set(re.findall(r"\r?\n", text))
    assert written.startswith("\ufeff") == text.startswith("\ufeff")


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (
            "machine.free_play = true\nlimits.credit_cents = 5\n",
            {("machine", "volume"): 3, ("games", "wild", "prize"): 18},
            "machine.free_play = true\nmachine.volume = 3\nlimits.credit_cents = 5\n"
            "\n[games.wild]\nprize = 18\n",
        ),
        (
            "\ufeff[Machine]\r\n  FREE-PLAY = true  # Party.",
            {("machine", "volume"): 3},
            "\ufeff[Machine]\r\n  FREE-PLAY = true  # Party.\r\n  volume = 3",
        ),
        (
            "[machine]\rfree_play = true\r\nvolume = 4  # Low.\n",
            {("machine", "volume"): 3},
            "[machine]\rfree_play = true\r\nvolume = 3  # Low.\n",
        ),
        (
            "machine = { free_play = true }\ngames.video_poker.coin_sizes = [5, 10, 25]\n",
            {("machine", "volume"): 3, ("games", "video_poker", "coin_sizes"): [5, 20]},
            "machine = { free_play = true, volume = 3 }\ngames.video_poker.coin_sizes = [5, 20]\n",
        ),
    ],
    ids=["dotted", "windows", "mixed line ends", "inline"],
)
def test_a_save_writes_in_the_files_own_style(save, text, changes, expected):
    assert save(text, changes)[2] == expected


def test_a_save_never_makes_a_file_too_long_to_start_on(save):
    text = "machine.free_play = true\n".ljust(loader.MAX_BYTES, "#")
    with pytest.raises(Refusal, match="too long to read"):
        save(text, {("machine", "volume"): 3})
