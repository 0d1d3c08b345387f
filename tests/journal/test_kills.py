"""A real process gets SIGKILL at one of its writes. Run again, it ends as an unbroken run does."""

import re
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from cabinet.journal.folder import Folder
from cabinet.journal.opening import check_startable
from tests.journal import operations, stores
from tests.journal.stores import LOGS, ROYAL, play_days
from tests.stick.using import theme
from tests.visitor import profile_text

pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="needs: apt install strace")

WRITES = (
    *("write", "pwrite64", "sendfile", "ftruncate", "fallocate", "fsync", "fdatasync"),
    *("rename", "renameat", "renameat2", "link", "linkat", "unlink", "unlinkat"),
    *("mkdir", "mkdirat", "rmdir", "chmod", "fchmod", "fchmodat"),
)
CASES = {
    "recover": "recover",
    "recover format 1": "recover",
    "restore": "restore",
    "restore with a theme": "restore",
    "restore format 1 on a new card": "restore",
    "upgrade": "upgrade",
    "upgrade two currencies": "upgrade",
}


def prepare(case, root, build, command):
    data = root / "data"
    if case == "restore format 1 on a new card":
        stores.old_folder("currency.backup", root).rename(root / "one.backup")
    elif case == "restore with a theme":
        cabinet = build(data=data)
        theme(data / "themes/pub")
        (data / "settings.toml").write_text(profile_text(changes={"machine.theme": "themes/pub"}))
        cabinet.power_cut()
        command(data, "backup", root / "one.backup")
        cabinet.leave()
        (data / "themes/pub/logo.png").rename(data / "themes/pub/logo.jpg")
        (data / "themes/pub/theme.toml").write_text("")
    elif case in ("recover", "restore"):
        cabinet = build("dg600f", {"machine.speed": 300})
        play_days(cabinet, (1,), spins=1)
        command(cabinet.sim.folder, "backup", root / "one.backup")
        play_days(cabinet, (2,), spins=1)
        cabinet.run(ROYAL)
        shutil.copytree(cabinet.sim.folder.path, data, ignore=shutil.ignore_patterns("reserve"))
        (data / "settings.toml").write_text(profile_text())
    else:
        stores.old_folder("currency" if "currencies" in case else "slot", root).rename(data)
    if CASES[case] == "recover":
        log = Folder(data).wal
        log.write_bytes(log.read_bytes()[: log.stat().st_size // 2])


def traced(name, data, *options):
    line = ("strace", "-qq", *options, sys.executable, "-B", "-m", "tests.journal.operations")
    root = Path(__file__).parents[2]
    return subprocess.run([*line, name, data], cwd=root, capture_output=True, text=True)


def ending(command, data):
    """The reports, the whole state, and every file's name and mode. Archives are compared whole."""
    reports = [command(data, name, "--format", "json") for name in ("meters", *LOGS, "audit")]
    assert {status for status, _, _ in reports} == {0}
    kept = {}
    for name, content in stores.files(data).items():
        upgraded = re.sub(r"\d+-\d+-(?=\d+-format)", "", name)
        whole = name.endswith(".toml") or (name.startswith("archive") and upgraded == name)
        kept[upgraded] = (data / name).stat().st_mode, content if whole else None
    for old in data.glob("archive/*-format-1"):
        reports += [command(old, name, "--format", "json") for name in ("meters", *LOGS)]
    folders = sorted(path.name for path in data.iterdir() if path.is_dir())
    return reports, check_startable(Folder(data)), kept, folders


@pytest.mark.parametrize(
    "case", [pytest.param(c, marks=pytest.mark.slow) if "theme" in c else c for c in CASES]
)
@pytest.mark.parametrize("kills", [1, pytest.param(None, marks=pytest.mark.slow, id="all")])
def test_a_kill_at_any_write_changes_nothing_in_the_end(
    build, command, capsys, tmp_path, case, kills
):
    start, work, name = tmp_path / "start", tmp_path / "work", CASES[case]
    start.mkdir()
    prepare(case, start, build, command)
    data = shutil.copytree(start, work) / "data"
    unbroken = traced(name, data, f"--trace={','.join(f'?{call}' for call in WRITES)}")
    assert unbroken.returncode == 0, unbroken.stderr
    wanted, calls = ending(command, data), Counter(re.findall(r"^(\w+)\(", unbroken.stderr, re.M))
    points = [(call, at) for call, count in calls.items() for at in range(1, count + 1)]
    if kills:  # Among the renames, where most can go wrong.
        points = Random(case).sample([each for each in points if "rename" in each[0]], kills)
    for call, at in points:
        shutil.rmtree(work)
        shutil.copytree(start, work)
        killed = traced(name, data, f"--trace={call}", f"--inject={call}:signal=KILL:when={at}")
        assert killed.returncode == -signal.SIGKILL
        operations.run(name, data)
        assert ending(command, data) == wanted, (call, at)
    if not kills:
        with capsys.disabled():
            print(f"\n{case}: killed at each of {len(points)} calls")
