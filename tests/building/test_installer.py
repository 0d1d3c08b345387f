"""The installer's dry run and its refusals. `make test-boot` runs it for real, in an image."""

import re
import subprocess
from pathlib import Path

import pytest

from cabinet import places
from cabinet.cli.dispatch import COMMANDS

SYSTEMD = Path(__file__).parents[2] / "systemd"
pytestmark = pytest.mark.skipif(
    places.INSTALLED.exists() or not Path("/etc/debian_version").exists(),
    reason="These need a Debian system with no cabinet installed.",
)


def dry_run(*words):
    command = (SYSTEMD / "install.sh", "--dry-run", *words)
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    "profile", ["hopper", "Hopper.toml", SYSTEMD.parent / "config/hopper.toml"]
)
def test_a_profile_becomes_the_settings_file_that_the_cabinet_reads(profile):
    done = dry_run("--profile", profile)
    assert done.returncode == 0
    assert f"config/hopper.toml {places.settings(None, places.INSTALLED).saved_as}\n" in done.stdout


def test_uninstalling_leaves_the_data():
    removed = re.search("would run: rm .*", dry_run("--uninstall").stdout)[0]
    assert "/opt/tracs-cabinet" in removed
    assert "/var/lib" not in removed


@pytest.mark.parametrize(
    ("words", "remedy"),
    [(["--profile", "hoper"], "hopper"), (["--profile"], "hopper"), (["--force"], "--help")],
)
def test_mistakes_are_refused_before_any_step(words, remedy):
    done = dry_run(*words)
    assert (done.returncode, done.stdout) == (1, "")
    assert remedy in done.stderr


def test_the_unit_runs_commands_that_exist():
    named = re.findall(r"bin/cabinet (\S+)", (SYSTEMD / "tracs-cabinet.service").read_text())
    assert named == ["run", "outputs-off"]
    assert set(named) <= COMMANDS.keys()
