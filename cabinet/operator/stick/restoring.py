"""Restoring from the stick: finding backups, auditing one, and putting it in place."""

import os
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cabinet.config import loader, reel_file, stored_settings, syntax
from cabinet.config.mistakes import ConfigError
from cabinet.config.plain_settings import get, put
from cabinet.errors import Refusal
from cabinet.journal import backup, owner_files
from cabinet.journal.backup import Backup, Origin
from cabinet.journal.errors import STORE_ERRORS
from cabinet.journal.folder import Folder
from cabinet.machine.events import Note
from cabinet.machine.state import State
from cabinet.model import Document
from cabinet.operator import approval, pin, settings
from cabinet.operator.named_files import home_of
from cabinet.operator.news import News
from cabinet.operator.stick.drive import Stick
from cabinet.operator.stick.search import Found, Listing, search
from cabinet.translation import phrase, tr

_COPIES = 4  # The stick's, the new journal or two to upgrade one, and the owner's files.
_OTHER_BACKEND = phrase(
    "A simulator's backup cannot be restored on a real cabinet, nor a real one's on a simulator."
)


class Candidate(NamedTuple):
    file: Found
    origin: Origin | None  # None if it cannot be read.

    @property
    def made(self) -> datetime:
        if self.origin and self.origin.made:
            return self.origin.made
        return datetime.fromtimestamp(max(0, self.file.modified_s), UTC).astimezone()


class Audited(NamedTuple):
    copy: Path  # On the card, so the stick may be pulled out.
    backup: Backup
    settings: Document | None  # With every default. None if the cabinet would not start on them.
    why_not: str = ""


def find(stick: Stick) -> Listing[Candidate]:
    with stick.mounted(phrase("Searching the stick")) as root:
        files, complete = search(root, lambda path: path.suffix == ".backup")
        found = [Candidate(file, backup.origin_of(root / file.name)) for file in files]
    return Listing(sorted(found, key=lambda each: each.made.timestamp(), reverse=True), complete)


def audit(stick: Stick, file: Found, folder: Folder, saved_as: Path) -> Audited:
    copy = folder.chosen_backup / file.path.name
    trial = folder.chosen_backup / "trial"
    try:
        with stick.mounted(phrase("Copying from the stick")) as root:
            stick.fetch(root, {file.name: copy.name}, copy.parent, _COPIES)
        stick.begin(phrase("Checking every record"))
        trial.mkdir(mode=0o700)
        found = backup.unpack(copy, trial / "journal", trial / "files")
        if found.backend not in (None, folder.backend):
            raise Refusal(_OTHER_BACKEND)
        stick.begin(phrase("Checking its settings"))
        return Audited(copy, found, *_tried(found, trial / "files", saved_as))
    except (Refusal, *STORE_ERRORS) as error:
        forget(folder)
        if isinstance(error, Refusal):
            raise Refusal(str(error).replace(f"{copy.parent}/", "")) from None
        raise Refusal("The storage refused: {cause}. Check the SD card.", cause=error) from None
    finally:
        shutil.rmtree(trial, ignore_errors=True)


def forget(folder: Folder) -> None:
    shutil.rmtree(folder.chosen_backup, ignore_errors=True)


def put_in_place(
    folder: Folder,
    copy: Path,
    now: datetime,
    saved_as: Path | None,
    added_cents: int,
    collected: bool,
    last: State,
) -> News:
    """With the cabinet stopped. The credit is that of its last state, coins in flight included."""
    from cabinet.journal.restore import restore

    credit, service = last.paid_credit + added_cents, last.books.cash.uncashable
    try:
        done = restore(
            folder, copy, now, credit, saved_as, service_credit=service, collected=collected
        )
    except Refusal as refusal:
        note = Note("restore-failed", refusal.english)
        return News(phrase("Not restored"), (str(refusal),), good=False, logged=note)
    finally:
        forget(folder)
    lines = [
        phrase("The books are now those of {name}.", name=copy.name),
        phrase("Credit: {amount}", amount=done.state.money(done.state.books.cash.credit)),
        *done.notes,
    ]
    if not pin.is_set(folder):
        lines.append(
            phrase(
                "There is no PIN now, as a backup holds none. Set one in the menu, under Machine."
            )
        )
    return News(phrase("Restored"), tuple(lines))


def _tried(found: Backup, files: Path, saved_as: Path) -> tuple[Document | None, str]:
    """Whether the cabinet would start: it has no menu to mend settings that it refuses."""
    import tomlkit

    if len(found.settings.encode()) > loader.MAX_BYTES:
        return None, tr("They are too long.")
    try:
        document = syntax.checked_loads(found.settings)
        if isinstance(machines := get(document, settings.MACHINES), list):
            put(
                document,
                settings.MACHINES,
                [_as_restored(each, files, saved_as) for each in machines],
            )
        config = approval.approved_text(tomlkit.dumps(document), saved_as)
    except ConfigError as error:
        return None, " ".join(error.problems[0])
    except (Refusal, syntax.NotReadable) as error:
        return None, str(error)
    return settings.document(stored_settings.to_json(config)), ""


def _as_restored(entry: object, files: Path, saved_as: Path) -> object:
    """A reel file that the backup brings is tried from where it has been unpacked."""
    if isinstance(entry, str) and reel_file.is_path(entry):
        name = os.path.relpath(reel_file.located(entry, home_of(saved_as)), home_of(saved_as))
        if owner_files.is_allowed(name) and (files / name).is_file():
            return os.path.relpath(files / name, home_of(saved_as))
    return entry
