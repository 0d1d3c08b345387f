"""An update, in three steps that are each a process: `begin`, `attempt` and `finish`.

The link `previous` exists from the first to the end of the last, so a boot that finds it runs
`finish`. The copy of the data exists for just as long as the new release is on trial. So with that
copy, `finish` goes back; and without it, the release that is current stays.
"""

import os
import shutil
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from msgspec import json
from msgspec.structs import replace

from cabinet import __version__
from cabinet.errors import Refusal
from cabinet.journal.folder import sync
from cabinet.translation import phrase
from cabinet.update import signed, status
from cabinet.update.computer import Computer, Failed
from cabinet.update.status import OFFERED, UpdateStatus

_RELEASE_BYTES = 500 << 20
_DATA_COPIES = 4  # The backup, the copy, and the two that an upgrade of its format may make.
_START_S, _START_S_PER_MB = 300, 2  # A first start may rewrite every record.
_BACKUP = "backups/before-update.backup"
_KEPT_METERS = ("money_in", "money_out", "hand_paid", "wagered", "games_played")
_NOT_COPIED = ("archive", "backups", "lost+found", OFFERED.parent)
_LEFT_OUT = [f"--exclude=./{name}" for name in _NOT_COPIED]
_SET_ASIDE = f"""
mkdir -p -m 700 archive
aside=$(mktemp -d archive/failed-update-XXXXXX)
find . -mindepth 1 -maxdepth 1 {" ".join(f"! -name {name}" for name in _NOT_COPIED)} \
    -exec mv -t "$aside" {{}} +
tar --extract --same-permissions
"""
_INTERRUPTED = phrase("It was interrupted.")
_NOT_INSTALLED = phrase("The new release could not be installed.")
_NO_BACKUP = phrase("The records could not be backed up.")
_RECORDS_LOST = phrase("The new release did not keep the records.")


class Update:
    def __init__(self, program: Path, data: Path, keys: Path, computer: Computer) -> None:
        self._program, self._data, self._keys, self._computer = program, data, keys, computer
        self._current, self._previous = program / "current", program / "previous"
        self._work = program / "unpacked"
        self._copy = program / "data-before-update.tar"

    def begin(self) -> None:
        _link(self._previous, self._current.resolve(), replacing=False)
        attempt = f"{datetime.now():%Y%m%d-%H%M%S}-{os.urandom(3).hex()}"
        status.write(self._program, UpdateStatus(attempt, "checking", __version__))

    def attempt(self) -> None:
        try:
            self._try_out(self._install())
        except Failed as failure:
            self._report(cause=str(failure.cause), detail=failure.detail)
        except OSError as error:
            self._report(cause=str(phrase("The storage is failing.")), detail=error.strerror)

    def finish(self) -> None:
        """It may be cut short, and run again, any number of times."""
        if self._copy.exists():
            self._go_back()
        worked = self._current.resolve() != self._previous.resolve()
        self._remove_all_but(self._current, self._previous)
        self._in_data(_NO_BACKUP, "rm", "-rf", OFFERED.parent)
        if (found := status.read(self._program)) and not found.is_over:
            cause = "" if worked else found.cause or str(_INTERRUPTED)
            self._report(stage="done" if worked else "failed", cause=cause)
        self._previous.unlink()
        sync(self._program)
        self._computer.start()

    def _install(self) -> Path:
        self._remove_all_but(self._current)
        if not self._has_room():
            raise Failed(phrase("The card has no room for an update."))
        self._work.mkdir(mode=0o700)
        bundle, refused = self._work / "bundle", phrase("The bundle was refused.")
        with bundle.open("wb") as own_copy:  # So that it cannot change once it has been checked.
            read = self._computer.as_cabinet("head", f"-c{signed.MOST_BYTES}", self._data / OFFERED)
            self._computer.run(refused, *read, stdout=own_copy)
        try:
            manifest = signed.approved(bundle, self._keys)
        except Refusal as refusal:
            raise Failed(refused, refusal.english) from None
        release = self._program / self._report(stage="installing", new=manifest.release).attempt
        with ZipFile(bundle) as archive:
            archive.extractall(self._work)
        make = self._work / "system/make-release.sh", release, *self._work.glob("*.whl")
        offline = "--no-index", f"--find-links={self._work / 'libraries'}"
        self._computer.run(_NOT_INSTALLED, "bash", *make, *offline)
        refused = phrase("The new release refuses this cabinet's settings or records.")
        self._cabinet(release, refused, "check")
        return release

    def _try_out(self, release: Path) -> None:
        computer, old = self._computer, self._previous.resolve()
        self._report(stage="backing-up")
        self._in_data(_NO_BACKUP, "rm", "-f", _BACKUP)
        self._cabinet(old, _NO_BACKUP, "backup", self._data / _BACKUP)
        self._report(stage="trying")
        computer.stop()
        before = self._meters(old, _NO_BACKUP)
        self._copy_data()
        _link(self._current, release)
        computer.start()
        computer.await_serving(_START_S + _START_S_PER_MB * self._copy.stat().st_size / 1e6)
        self._cabinet(release, _RECORDS_LOST, "audit")
        after = self._meters(release, _RECORDS_LOST)
        if short := [name for name in _KEPT_METERS if after[name] < before[name]]:
            raise Failed(_RECORDS_LOST, ", ".join(short))
        self._drop_copy()

    def _copy_data(self) -> None:
        draft = self._work / "data.tar"
        tar = self._computer.as_cabinet("tar", "--create", "-C", self._data, *_LEFT_OUT, ".")
        with draft.open("wb") as file:
            draft.chmod(0o600)  # It holds the key to the cards.
            self._computer.run(_NO_BACKUP, *tar, stdout=file)
        self._computer.sync()  # The new release too, before anything points to it.
        draft.replace(self._copy)
        sync(self._program)

    def _go_back(self) -> None:
        computer = self._computer
        computer.stop()
        tried = self._current.resolve()
        _link(self._current, self._previous.resolve())
        if tried != self._previous.resolve():  # It may be what has filled the card.
            shutil.rmtree(tried, ignore_errors=True)
        with self._copy.open("rb") as copy:
            put_back = computer.as_cabinet("env", "-C", self._data, "sh", "-ec", _SET_ASIDE)
            computer.run(_NO_BACKUP, *put_back, stdin=copy)
        computer.sync()
        self._drop_copy()

    def _drop_copy(self) -> None:
        self._copy.unlink()
        sync(self._program)

    def _has_room(self) -> bool:
        size = self._in_data(_NO_BACKUP, "du", "--summarize", "--bytes", *_LEFT_OUT)
        needed = _RELEASE_BYTES + _DATA_COPIES * int(size.split()[0])
        return min(shutil.disk_usage(each).free for each in (self._program, self._data)) > needed

    def _meters(self, release: Path, failure: str) -> dict[str, int]:
        shown = json.decode(self._cabinet(release, failure, "meters", "--format", "json"))
        return {name: shown.get(name, 0) for name in _KEPT_METERS}

    def _cabinet(self, release: Path, failure: str, *words: str | Path) -> str:
        return self._in_data(failure, release / "bin/cabinet", *words, "--data", self._data)

    def _in_data(self, failure: str, *command: str | Path) -> str:
        words = self._computer.as_cabinet("env", "-C", self._data, *command)
        return self._computer.run(failure, *words)

    def _remove_all_but(self, *links: Path) -> None:
        kept = [link.resolve() for link in links]
        for folder in (*self._program.glob("2*"), self._work):
            if folder.is_dir() and folder not in kept:
                shutil.rmtree(folder)

    def _report(self, **changes: str | None) -> UpdateStatus:
        found = status.read(self._program)
        assert found
        status.write(self._program, changed := replace(found, **changes))
        return changed


def _link(link: Path, target: Path, replacing: bool = True) -> None:
    if replacing:
        draft = link.with_name(f".{link.name}.new")
        draft.unlink(missing_ok=True)
        draft.symlink_to(target)
        draft.replace(link)
    else:
        link.symlink_to(target)
    sync(link.parent)
