"""A bundle is an SSH signature, followed by the zip file that it signs.

Nothing of the zip is read until `ssh-keygen` has accepted the signature.
"""

import platform
import subprocess
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import BadZipFile, ZipFile

from msgspec import DecodeError, json

from cabinet import __version__
from cabinet.errors import Refusal
from cabinet.model import Value
from cabinet.translation import phrase

SUFFIX = ".update"
MOST_BYTES = 1 << 30
MANIFEST = "manifest.json"
NAMESPACE = "tracs-cabinet-update"  # So that nothing else that the key has signed will do.
ENROLLED_KEYS = Path("/etc/tracs-cabinet/update-keys")
_SIGNATURE_END = b"-----END SSH SIGNATURE-----\n"
_MOST_SIGNATURE_BYTES = 16_384
_NO_KEY = phrase(
    "This cabinet takes no updates, as no key was enrolled. Run the installer with --update-key."
)
NOT_A_BUNDLE = phrase("That file is not an update bundle. Make one with: make update")
_ALTERED = phrase("The bundle has been altered or damaged since it was signed. Copy it again.")
_OTHER_KEY = phrase("The bundle is signed by a key that this cabinet does not know.")


class Manifest(Value, frozen=True):
    """Later releases may add to this, but earlier ones must still read it."""

    release: str
    built: str  # A date.
    machine: str
    pythons: tuple[str, ...]


def approved(bundle: Path, keys: Path = ENROLLED_KEYS) -> Manifest:
    """What it holds, if this cabinet may install it."""
    _check_signature(bundle, keys)
    try:
        with ZipFile(bundle) as archive:
            manifest = json.decode(archive.read(MANIFEST), type=Manifest)
        older = _order(manifest.release) < _order(__version__)
    except (BadZipFile, KeyError, DecodeError, ValueError):
        raise Refusal(NOT_A_BUNDLE) from None
    machine, python = platform.machine(), "{}.{}".format(*sys.version_info)
    if manifest.machine != machine or python not in manifest.pythons:
        message = phrase("The bundle has nothing for this computer: {machine}, Python {python}.")
        raise Refusal(message, machine=machine, python=python)
    if older:  # Or the service key could bring back a fault that has been mended.
        message = phrase("The bundle is of release {old}, and this cabinet has {new} already.")
        raise Refusal(message, old=manifest.release, new=__version__)
    return manifest


def _check_signature(bundle: Path, keys: Path) -> None:
    if not keys.exists():
        raise Refusal(_NO_KEY)
    with bundle.open("rb", buffering=0) as file, NamedTemporaryFile(buffering=0) as signature:
        start, end, _ = file.read(_MOST_SIGNATURE_BYTES).partition(_SIGNATURE_END)
        if not end:
            raise Refusal(NOT_A_BUNDLE)
        signature.write(start + end)

        def passes(*check: str) -> bool:
            file.seek(len(start + end))
            command = ("ssh-keygen", "-Y", *check, "-n", NAMESPACE, "-s", signature.name)
            return subprocess.run(command, stdin=file, capture_output=True).returncode == 0

        if not passes("verify", "-f", str(keys), "-I", "tracs"):
            raise Refusal(_OTHER_KEY if passes("check-novalidate") else _ALTERED)


def _order(release: str) -> tuple[int, ...]:
    return tuple(map(int, release.split(".")))
