"""`signed_bundle` makes a real bundle, whose release is a few lines of shell."""

import platform
import subprocess
import sys
from itertools import count

import pytest
from msgspec import json

from cabinet.update import signed
from tools import update

MAKE_RELEASE = 'mkdir -p "$1/bin" && install -m 755 "$2" "$1/bin/cabinet"'
PROGRAM = """#!/bin/sh
case $1 in
meters) cat journal ;;
backup) mkdir -p backups && cp journal "$2" ;;
esac
"""


@pytest.fixture(scope="session")
def keys(tmp_path_factory):
    """The folder has `own` and `other`, and `enrolled`, which is as the installer writes it."""
    folder = tmp_path_factory.mktemp("keys")
    for name in ("own", "other"):
        command = ("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name)
        subprocess.run(command, check=True)
    public = (folder / "own.pub").read_text()
    (folder / "enrolled").write_text(f'tracs namespaces="{signed.NAMESPACE}" {public}')
    return folder


@pytest.fixture
def signed_bundle(keys, tmp_path):
    numbers = count()

    def signed_bundle(key="own", program=PROGRAM, make=MAKE_RELEASE, **manifest):
        folder = tmp_path / f"bundle{next(numbers)}"
        (folder / "system").mkdir(parents=True)
        python = "{}.{}".format(*sys.version_info)
        usual = {"release": "9.0.0", "built": "2027-01-31", "machine": platform.machine()}
        (folder / signed.MANIFEST).write_bytes(
            json.encode(usual | {"pythons": [python]} | manifest)
        )
        (folder / "system/make-release.sh").write_text(make)
        (folder / "cabinet.whl").write_text(program)
        update.sign(folder, keys / key, bundle := folder.with_suffix(signed.SUFFIX))
        return bundle

    return signed_bundle
