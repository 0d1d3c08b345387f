"""Builds and signs an update of this checkout, with every library, for cabinets with no network."""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from msgspec import json

from cabinet import __version__
from cabinet.update.signed import MANIFEST, NAMESPACE, SUFFIX, Manifest

CHECKOUT = Path(__file__).parents[1]
GLIBC_OF = {"3.11": 36, "3.13": 41}  # The Python and the glibc 2.x of Bookworm and of Trixie.
_PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.update", description=__doc__)
    parser.add_argument("key", type=Path, help="the private key, whose .pub the cabinets have")
    parser.add_argument("--output", type=Path, default=Path("dist"), help="a folder, or a stick")
    parser.add_argument("--machine", default="aarch64", help="as `uname -m` gives it")
    parser.add_argument("--python", action="append", choices=GLIBC_OF, help="by default, each")
    args = parser.parse_args()
    key = args.key.expanduser()
    if not key.is_file():
        sys.exit(f"There is no key {key}. Make one with: ssh-keygen -t ed25519 -f {key}")
    manifest = Manifest(__version__, str(date.today()), args.machine, (*(args.python or GLIBC_OF),))
    bundle = args.output.expanduser() / f"tracs-cabinet-{__version__}{SUFFIX}"
    try:
        with TemporaryDirectory() as work:
            gather(Path(work), manifest)
            sign(Path(work), key, bundle)
    except subprocess.CalledProcessError:
        sys.exit("No bundle was made. The cause is above.")
    except OSError as error:
        sys.exit(f"No bundle was made: {error}")
    print(f"{bundle} ({bundle.stat().st_size / 1e6:.0f} MB). Copy it to a USB stick.")


def gather(folder: Path, manifest: Manifest) -> None:
    (folder / MANIFEST).write_bytes(json.encode(manifest))
    shutil.copytree(CHECKOUT / "systemd", folder / "system")
    print("Building the cabinet's wheel.", file=sys.stderr)
    subprocess.run((CHECKOUT / "systemd/make-wheel.sh", folder, sys.executable), check=True)
    for python in manifest.pythons:
        print(f"Fetching the libraries for Python {python}.", file=sys.stderr)
        download(
            folder / "libraries", python, manifest.machine, [CHECKOUT / "systemd/cabinet.lock"]
        )


def download(folder: Path, python: str, machine: str, locks: Sequence[Path]) -> None:
    """Each wheel is checked against the lock's hashes."""
    tags = ["manylinux2014", *(f"manylinux_2_{n}" for n in range(17, GLIBC_OF[python] + 1))]
    words = (
        *("download", "--no-deps", "--require-hashes", "--only-binary=:all:"),
        *(f"--dest={folder}", f"--python-version={python}"),
        *(f"--platform={tag}_{machine}" for tag in reversed(tags)),
        *(f"--requirement={lock}" for lock in locks),
    )
    subprocess.run((*_PIP, *words), check=True)


def sign(folder: Path, key: Path, bundle: Path) -> None:
    """Packs the folder. A bundle appears whole or not at all."""
    with TemporaryDirectory() as work:
        packed = Path(work, "bundle.zip")
        with ZipFile(packed, "w", strict_timestamps=False) as archive:
            for path in sorted(folder.rglob("*")):
                archive.write(path, path.relative_to(folder))
        command = ("ssh-keygen", "-q", "-Y", "sign", "-n", NAMESPACE, "-f", key, packed)
        subprocess.run(command, check=True)
        bundle.parent.mkdir(parents=True, exist_ok=True)
        draft = bundle.with_suffix(".part")
        draft.write_bytes(Path(f"{packed}.sig").read_bytes() + packed.read_bytes())
        draft.replace(bundle)


if __name__ == "__main__":
    main()
