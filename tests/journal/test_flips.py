"""One bit flipped anywhere in a store: each report is the same as before, or refuses."""

import re
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from cabinet.config import loader
from cabinet.journal.folder import Folder
from cabinet.journal.opening import check_startable
from tests.journal import stores
from tests.journal.stores import LOGS, PAY, ROYAL, play_days
from tests.visitor import Visitor, configured

SOME_DAYS = ("--from", "2026-12-02", "--to", "2026-12-04")
REPORTS = (
    ("meters", "--format", "json"),
    ("meters", *SOME_DAYS),
    *((name, "--format", "csv") for name in LOGS),
    ("history", *SOME_DAYS, "--last", "4"),
    ("events", *SOME_DAYS),
    ("metrics", "-"),
    ("audit",),
)
# The shares of the flips. Every file that has a bit gets some.
WEIGHTS = {"journal.sqlite3": 12, "journal.sqlite3-wal": 6, "witness": 2}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Five days in two currencies, left with a win waiting: once by a kill, and once in order."""
    root, fast = tmp_path_factory.mktemp("played"), {"machine.speed": 300}
    cabinet = Visitor(configured("dg600f", fast), root / "stopped")
    play_days(cabinet, (1, 2, 3), spins=10)
    cabinet.run(PAY)
    cabinet.restart_with({**fast, "machine.currency": "€"}, "dg600f")
    play_days(cabinet, (4, 5), spins=5)
    cabinet.open_menu("Machine", "Volume")
    cabinet.press("minus")
    cabinet.save()
    cabinet.run(f"press resume; {ROYAL}")
    shutil.copytree(root / "stopped", root / "killed")
    cabinet.leave()
    for name in ("stopped", "killed"):
        (root / name / "reserve").write_bytes(bytes(64))
    stores.old_folder("currency", root).rename(root / "format 1")
    return root


def outcomes(command, data):
    found = {}
    for words in REPORTS:
        status, printed, said = command(data, *words)
        found[words] = status, re.sub(r"(timestamp_seconds\S+) \d+", r"\1", printed), said
    backup = data / "one.backup"
    status, _, said = command(data, "backup", backup)
    if status:
        return found | {"backup": (status, "", said)}
    ((settings,),) = stores.query(backup, "SELECT settings FROM backup")
    held = [stores.query(backup, f"SELECT * FROM {table}") for table in ("records", "days")]
    ((state,),) = stores.query(backup, "SELECT json_remove(body, '$.sealed') FROM state")
    return found | {"backup": (status, str((held, state, loader.parse(settings, Path()))), "")}


def flip_one(data, random):
    paths = sorted(path for path in data.iterdir() if path.is_file() and path.stat().st_size)
    (path,) = random.choices(paths, [WEIGHTS.get(each.name, 1) for each in paths])
    content = path.read_bytes()
    live = [found.start() for found in re.finditer(rb"[^\0]", content[-200_000:])]
    at = random.randrange(len(content))
    if live and random.random() < 0.9:
        at = max(0, len(content) - 200_000) + random.choice(live)
    bit = random.randrange(8)
    path.write_bytes(stores.flipped(content, at, bit))
    return f"{path.name}, byte {at}, bit {bit}"


@pytest.mark.parametrize("store", ["stopped", "killed", "format 1"])
@pytest.mark.parametrize("flips", [8, pytest.param(700, marks=pytest.mark.slow)])
def test_no_flipped_bit_changes_a_report_silently(
    played, command, report, capsys, tmp_path, store, flips
):
    data, random, tally = tmp_path / "data", Random(f"{store} {flips}"), Counter()
    sound = outcomes(command, shutil.copytree(played / store, data))
    meters, history = report(data, "meters"), report(data, "history")
    tables = check_startable(Folder(data)).tables
    assert {status for status, _, _ in sound.values()} == {0}
    for _ in range(flips):
        shutil.rmtree(data)
        where = flip_one(shutil.copytree(played / store, data), random)
        found = outcomes(command, data)
        for name, (status, printed, said) in found.items():
            if status == 0:
                assert found[name] == sound[name], (where, name)
            elif name[0] == "metrics":
                assert "cents" not in printed, where
            else:
                assert said, (where, name)
                assert sound[name][1].startswith(printed), (where, name)
        refused = any(status for status, _, _ in found.values())
        tally["refused" if refused else "the same"] += 1
        assert command(data, "recover", "--credit", meters["credit"])[0] == 0, where
        assert command(data, "audit")[0] == 0, where
        kept = report(data, "history")
        assert all(game in history for game in kept), where
        assert report(data, "meters") == meters, where
        assert check_startable(Folder(data)).tables == tables, where
        tally["games lost by recover"] += len(history) - len(kept)
    if flips > 100:
        with capsys.disabled():
            print(f"\n{store}, {flips} flips: {dict(tally)}")
