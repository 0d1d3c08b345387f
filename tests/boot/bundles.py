"""Updates for the emulated cabinet: a real one, and quick ones that are sound or broken."""

import shutil
import subprocess
import sys
from pathlib import Path

from msgspec import json

from cabinet import __version__
from cabinet.update.signed import MANIFEST, Manifest
from tools import update

NEXT = "9.0.0"
# Installing takes minutes under emulation, so these link to the files of the release in use.
_COPY_OF_CURRENT = """
cp -al "$(realpath /opt/tracs-cabinet/current)" "$1"
rm "$1/bin/cabinet"
cat >"$1/bin/cabinet" <<END
#!/bin/sh
[ \\$1 != run ] || {{ cd /var/lib/tracs-cabinet; {at_start}; }}
exec $1/bin/python -I -m cabinet "\\$@"
END
chmod 755 "$1/bin/cabinet"
"""
SOUND = "true"
_RUIN = "echo ruined >journal.sqlite3; echo ruined >settings.toml; sync"
CRASHES, HANGS = f"{_RUIN}; exit 1", f"{_RUIN}; sleep 1000"


def real(work, python):
    """Built as an owner would, from a copy of the checkout whose version has gone up."""
    shutil.rmtree(checkout := work / "next", ignore_errors=True)
    shutil.copytree(work / "root/srv/checkout", checkout)
    version = checkout / "cabinet/__init__.py"
    version.write_text(version.read_text().replace(__version__, NEXT))
    words = (work / "key", "--output", work, "--machine", "x86_64", "--python", python)
    subprocess.run((sys.executable, "-m", "tools.update", *words), cwd=checkout, check=True)
    return work / f"tracs-cabinet-{NEXT}.update"


def quick(work, at_start):
    shutil.rmtree(folder := work / "quick", ignore_errors=True)
    (folder / "system").mkdir(parents=True)
    manifest = Manifest(NEXT, "2027-01-31", "x86_64", (*update.GLIBC_OF,))
    (folder / MANIFEST).write_bytes(json.encode(manifest))
    (folder / "system/make-release.sh").write_text(_COPY_OF_CURRENT.format(at_start=at_start))
    update.sign(folder, work / "key", bundle := Path(work, "quick.update"))
    return bundle
