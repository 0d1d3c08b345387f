"""An update on real files, with a stand-in for systemd. `make test-boot` has the real one."""

import os
import shutil
from contextlib import suppress
from itertools import count

import pytest

from cabinet.update import computer, status
from cabinet.update.computer import DID_NOT_START, Computer, Failed
from cabinet.update.steps import Update
from tests.update.conftest import PROGRAM

DATA = {"journal": '{"money_in": 500}', "key": "secret", "themes/own/theme.toml": "mine"}


class PowerCut(BaseException):
    pass


class Pi(Computer):
    """A release other than the first changes the data as it starts."""

    def __init__(self, root, keys, bundle, comes_up=True, journal='{"money_in": 500, "format": 3}'):
        self.program, self.data = root / "opt", root / "data"
        self.old, self.comes_up, self.journal = self.program / "2026", comes_up, journal
        files = {self.data / name: text for name, text in DATA.items()}
        for path, text in {self.old / "bin/cabinet": PROGRAM, **files}.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            path.chmod(0o700)
        (self.program / "current").symlink_to(self.old)
        (self.data / status.OFFERED.parent).mkdir()
        shutil.copy(bundle, self.data / status.OFFERED)
        self.update = Update(self.program, self.data, keys / "enrolled", self)
        self.stops = 0

    def as_cabinet(self, *command):
        return command

    def sync(self):
        pass

    def stop(self):
        self.stops += 1

    def start(self):
        if self.is_new:
            (self.data / "journal").write_text(self.journal)
            (self.data / "litter").touch()

    def await_serving(self, patience_s):
        if not self.comes_up:
            raise Failed(DID_NOT_START)

    @property
    def is_new(self):
        return (self.program / "current").resolve() != self.old

    @property
    def status(self):
        return status.read(self.program)

    @property
    def files(self):
        found = (path.relative_to(self.data) for path in self.data.rglob("*") if path.is_file())
        kept = (path for path in found if path.parts[0] not in ("archive", "backups"))
        return {str(path): (self.data / path).read_text() for path in kept}

    def run_update(self):
        self.update.begin()
        self.update.attempt()
        self.update.finish()

    def boot(self):
        if (self.program / "previous").exists():
            self.update.finish()
        self.start()


def test_a_sound_release_stays_beside_the_old_one(tmp_path, keys, signed_bundle):
    pi = Pi(tmp_path, keys, signed_bundle())
    pi.run_update()
    assert (pi.status.stage, pi.status.new, pi.status.cause) == ("done", "9.0.0", "")
    assert (pi.data / "backups/before-update.backup").read_text() == DATA["journal"]
    left = {path.name for path in pi.program.iterdir()}
    assert left == {"2026", pi.status.attempt, "current", "update.json"}
    assert pi.files == {**DATA, "journal": pi.journal, "litter": ""}


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"comes_up": False}, "did not start"),
        ({"journal": '{"money_in": 0}'}, "did not keep the records"),
    ],
)
def test_a_broken_release_is_taken_back_with_all_that_it_did(
    tmp_path, keys, signed_bundle, how, cause
):
    pi = Pi(tmp_path, keys, signed_bundle(), **how)
    pi.run_update()
    assert (pi.is_new, pi.status.stage, pi.files) == (False, "failed", DATA)
    assert cause in pi.status.cause
    assert (pi.data / "key").stat().st_mode & 0o777 == 0o700
    assert [path.read_text() for path in pi.data.glob("archive/*/journal")] == [pi.journal]
    assert [path.name for path in pi.program.glob("2*")] == ["2026"]


@pytest.mark.parametrize(
    ("how", "cause", "detail"),
    [
        ({"key": "other", "make": "touch ran"}, "was refused", "does not know"),
        ({"make": "echo No wheel >&2; exit 1"}, "could not be installed", "No wheel"),
        ({"program": "#!/bin/sh\necho Unknown key >&2; exit 1"}, "settings", "Unknown key"),
    ],
)
def test_root_checks_for_itself_before_it_stops_the_cabinet(
    tmp_path, keys, signed_bundle, monkeypatch, how, cause, detail
):
    monkeypatch.chdir(tmp_path)
    pi = Pi(tmp_path, keys, signed_bundle(**how))
    pi.run_update()
    assert (pi.is_new, pi.stops, pi.files, (tmp_path / "ran").exists()) == (False, 0, DATA, False)
    assert (cause in pi.status.cause, detail in pi.status.detail) == (True, True)


@pytest.mark.parametrize("comes_up", [True, False])
@pytest.mark.parametrize("stride", [9, pytest.param(1, marks=pytest.mark.slow)])
def test_a_cut_at_any_step_leaves_one_release_with_its_data(
    tmp_path, keys, signed_bundle, monkeypatch, comes_up, stride
):
    """The power fails again in each of the first boots that follow, a step later each time."""
    bundle, steps_left, outcomes = signed_bundle(), [0], set()

    def cutting(real):
        def step(*args, **kwargs):
            steps_left[0] -= 1
            if steps_left[0] == 0:
                raise PowerCut
            return real(*args, **kwargs)

        return step

    monkeypatch.setattr(os, "fsync", cutting(lambda _: None))
    monkeypatch.setattr(os, "replace", cutting(os.replace))
    monkeypatch.setattr(Computer, "run", cutting(Computer.run))
    for cut in count(1, stride):
        pi, steps_left[0] = Pi(tmp_path / str(cut), keys, bundle, comes_up), cut
        with suppress(PowerCut):
            pi.run_update()
        finished = steps_left[0] > 0
        for steps_left[0] in (*range(1, 12, stride), -1):
            on_trial = (pi.program / "data-before-update.tar").exists()
            assert not (on_trial and pi.status.is_over)
            with suppress(PowerCut):
                pi.boot()
        pi.data.joinpath(status.OFFERED).unlink(missing_ok=True)
        assert pi.files == ({**DATA, "journal": pi.journal, "litter": ""} if pi.is_new else DATA)
        assert (pi.program / "current/bin/cabinet").exists()
        assert pi.status is None or pi.status.stage == ("done" if pi.is_new else "failed")
        outcomes.add(pi.is_new)
        if finished:
            break
    assert outcomes == {False, comes_up}


STARTING = ("start", "", "0")
SERVING = ("running", "In service", "0")


@pytest.mark.parametrize(
    ("seconds", "detail"),
    [
        ([STARTING] * 200 + [SERVING] * 21, None),
        ([("running", "Out of service: no display", "0")] * 9 + [SERVING] * 21, None),
        ([STARTING, ("auto-restart", "", "0")], "It stopped"),
        ([SERVING] * 11 + [("running", "In service", "1")], "It stopped"),
        ([STARTING] * 301, "too long"),
        ([("running", "Out of service: no display", "0")] * 22, "no display"),
    ],
)
def test_a_release_has_come_up_once_it_has_served_for_a_while(monkeypatch, seconds, detail):
    now_s = [0]

    def show(*_):
        state, said, restarts = seconds[now_s[0] - 1]
        return f"SubState={state}\nStatusText={said}\nNRestarts={restarts}\nJob=\n"

    monkeypatch.setattr(computer.time, "sleep", lambda s: now_s.__setitem__(0, now_s[0] + s))
    monkeypatch.setattr(computer.time, "monotonic", lambda: now_s[0])
    monkeypatch.setattr(Computer, "run", show)
    found = None
    try:
        Computer().await_serving(300)
    except Failed as failure:
        found = failure.detail
    assert now_s[0] == len(seconds)
    assert found == detail or detail in found
