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
    [
        (["--profile", "hoper"], "hopper"),
        (["--profile"], "hopper"),
        (["--force"], "--help"),
        (["--read-only"], "on or off"),
        (["--read-only", "on", "--uninstall"], "on its own"),
        (["--update-key", "none.pub"], "no key file"),
        (["--update-key", __file__], "not one public key"),
    ],
)
def test_mistakes_are_refused_before_any_step(words, remedy):
    done = dry_run(*words)
    assert (done.returncode, done.stdout) == (1, "")
    assert remedy in done.stderr


def test_a_public_key_is_enrolled_however_it_was_saved_and_a_private_one_never(tmp_path):
    key, public = tmp_path / "key", tmp_path / "key.pub"
    subprocess.run(("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key), check=True)
    public.write_bytes(b"\xef\xbb\xbf " + public.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert "would write: /etc/tracs-cabinet/update-keys" in dry_run("--update-key", public).stdout
    assert "private key" in dry_run("--update-key", key).stderr
    assert "No key is enrolled" in dry_run().stdout


def test_the_unit_runs_commands_that_exist():
    named = re.findall(r"bin/cabinet (\S+)", (SYSTEMD / "tracs-cabinet.service").read_text())
    assert named == ["run", "outputs-off"]
    assert set(named) <= COMMANDS.keys()
