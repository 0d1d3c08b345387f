"""Which bundles a cabinet takes."""

import re
import subprocess
import tomllib
from pathlib import Path
from random import Random

import pytest
from packaging.requirements import Requirement

from cabinet import __version__
from cabinet.errors import Refusal
from cabinet.update import signed

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize("release", [__version__, "0.10.0"])
def test_a_bundle_of_this_release_or_a_later_one_is_taken(signed_bundle, keys, release):
    assert signed.approved(signed_bundle(release=release), keys / "enrolled").release == release


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"key": "other"}, "a key that this cabinet does not know"),
        ({"release": "0.1.9"}, f"release 0.1.9, and this cabinet has {__version__}"),
        ({"machine": "riscv64"}, "nothing for this computer"),
        ({"pythons": ["2.7"]}, "nothing for this computer"),
        ({"release": "soon"}, "not an update bundle"),
    ],
)
def test_any_other_is_refused_with_its_cause(signed_bundle, keys, how, cause):
    with pytest.raises(Refusal, match=cause):
        signed.approved(signed_bundle(**how), keys / "enrolled")


def test_with_no_key_enrolled_none_is_taken(signed_bundle, keys):
    with pytest.raises(Refusal, match="no key was enrolled"):
        signed.approved(signed_bundle(), keys / "missing")


def test_a_bundle_that_is_changed_anywhere_is_refused(signed_bundle, keys):
    bundle, chance = signed_bundle(), Random(1)
    whole = bundle.read_bytes()
    zip_at = whole.index(b"PK\3\4")
    changed = [b"", whole[:-1], whole + b"\0", whole[zip_at:], whole + whole[zip_at:]]
    for at in chance.sample(range(zip_at, len(whole)), 10):
        changed.append(whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :])
    for content in changed:
        bundle.write_bytes(content)
        with pytest.raises(Refusal, match=r"altered or damaged|not an update bundle"):
            signed.approved(bundle, keys / "enrolled")


def test_what_the_key_signed_for_another_purpose_is_refused(signed_bundle, keys):
    bundle = signed_bundle()
    packed = b"PK" + bundle.read_bytes().partition(b"-----\nPK")[2]
    command = ("ssh-keygen", "-q", "-Y", "sign", "-n", "git", "-f", keys / "own")
    bundle.write_bytes(subprocess.check_output(command, input=packed) + packed)
    with pytest.raises(Refusal, match="altered"):
        signed.approved(bundle, keys / "enrolled")


def test_the_lock_file_has_every_library_at_a_version_that_will_do():
    lock = (CHECKOUT / "systemd/cabinet.lock").read_text()
    locked = dict(re.findall(r"^(\S+)==(\S+) \\\n +--hash=sha256:", lock, re.MULTILINE))
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert locked[wanted.name] in wanted.specifier
