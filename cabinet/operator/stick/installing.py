"""Themes, reel files and words from the stick. Each is copied aside and checked before it is used.

Files in use are never written over. Their successors go beside them, and one save of the settings
makes the change, so a power cut leaves the old or the new.
"""

import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path

from cabinet.config.mistakes import ConfigError, Problem
from cabinet.config.model import Config
from cabinet.errors import Refusal
from cabinet.journal import owner_files
from cabinet.journal.disk import Disk
from cabinet.journal.folder import sync, sync_all
from cabinet.operator import settings
from cabinet.operator.named_files import home_of
from cabinet.operator.settings import Changes
from cabinet.operator.stick.drive import Stick
from cabinet.places import SettingsFiles
from cabinet.theme.files import MB
from cabinet.translation import phrase

SPARE_BYTES = 200 * MB  # Left on the card, for years of records and for their backups.
MOST_FILES = 1000
_ASIDE = ".installing"
_SLOTS = ("", ".2", ".3")  # One may be in the settings, and another on the screen.


class Package(ABC):
    """Something on the stick that can be installed."""

    kind: str  # A phrase, as the next two are.
    next_step: str
    once_replaced = phrase("It takes effect at the next start.")

    def __init__(self, source: Path, files: SettingsFiles) -> None:
        self.source, self._files = source, files  # The first is from the stick's root.
        self.name = source.name
        self.size_bytes, self.replaces = 0, False  # Both are known once it has been fetched.
        self._settings = files.saved_as or files.in_force
        self._home = home_of(self._settings)
        self._aside = self._home / _ASIDE

    def fetch(self, stick: Stick, config: Config) -> list[str]:
        """Copy it aside, and return all that is wrong with it."""
        try:
            with stick.mounted(phrase("Copying from the stick")) as root:
                if not owner_files.is_inside(self._place):
                    raise Refusal(
                        "{name} cannot be installed under that name. Rename it.", name=self.name
                    )
                names = self._contents(root)
                if len(names) > MOST_FILES:
                    raise Refusal(
                        "{name} has over {most:,} files.", name=self.name, most=MOST_FILES
                    )
                self.size_bytes = stick.fetch(root, names, self._aside, spare_bytes=SPARE_BYTES)
            stick.begin(phrase("Checking every file"))
            self.replaces = (self._home / self._place).exists() or self.in_use(config)
            problems = list(self._problems(config))
        except ConfigError as error:
            problems = list(error.problems)
        except Refusal:
            self.forget()
            raise
        if problems:
            self.forget()
        # Each file goes by its name on the stick.
        aside = (
            rf"(?:{re.escape(str(self._home))}/)?{re.escape(_ASIDE)}/(?:{re.escape(self.name)}/)?"
        )
        return [re.sub(aside, "", " ".join(each)).strip() for each in problems]

    def install(self, config: Config, started_on: Config, disk: Disk) -> tuple[str, Config]:
        """Returns its name in the settings, and the settings that are then in force."""
        try:
            sync_all(self._aside)
            place = self._move_in(self._folders_in_use(config, started_on))
            name = self._as_named(place)
            if self.in_use(config) and (changes := self._naming(config, name)):
                config = settings.save(self._files, config, changes, disk)
            self._tidy(place)
            return name, config
        finally:
            self.forget()

    def forget(self) -> None:
        shutil.rmtree(self._aside, ignore_errors=True)

    @abstractmethod
    def in_use(self, config: Config) -> bool:
        """Whether the settings name an earlier one by its name."""

    @property
    @abstractmethod
    def _place(self) -> str:
        """From the settings' folder, unless that is in use."""

    @abstractmethod
    def _contents(self, root: Path) -> dict[str, str]:
        """Each file's name on the stick, and its name aside."""

    @abstractmethod
    def _problems(self, config: Config) -> Iterable[Problem]: ...

    def _folders_in_use(self, config: Config, started_on: Config) -> Iterable[Path]:
        return ()

    def _as_named(self, place: Path) -> str:
        return str(place.relative_to(self._home))

    def _naming(self, config: Config, name: str) -> Changes:
        """What makes the settings use it."""
        return {}

    def _tidy(self, place: Path) -> None:
        return

    @property
    def _copy(self) -> Path:
        return self._aside / self.name

    @property
    def _slots(self) -> list[Path]:
        return [self._home / (self._place + slot) for slot in _SLOTS]

    def _move_in(self, used: Iterable[Path]) -> Path:
        """Into the first slot that is none of those folders."""
        avoided = {each.resolve() for each in used}
        place = next((each for each in self._slots if each.resolve() not in avoided), None)
        if place is None:
            raise Refusal("{name} cannot be installed under that name. Rename it.", name=self.name)
        place.parent.mkdir(exist_ok=True)
        if place.is_dir():  # A file is replaced in one step.
            place.rename(self._aside / ".replaced")
        self._copy.replace(place)
        for folder in (place.parent, self._home):
            sync(folder)
        return place
