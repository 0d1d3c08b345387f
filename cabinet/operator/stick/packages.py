"""The three kinds of thing that can be installed, and finding them on the stick."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from cabinet import fonts, languages
from cabinet.config import reel_file
from cabinet.config.mistakes import ConfigError, Problem
from cabinet.config.model import Config
from cabinet.errors import Refusal
from cabinet.journal import owner_files
from cabinet.operator import appearance, installed, settings
from cabinet.operator.named_files import art_of
from cabinet.operator.settings import MACHINES, THEME, Changes
from cabinet.operator.stick import toml_files
from cabinet.operator.stick.drive import Stick, is_plain_file, read_text
from cabinet.operator.stick.installing import Package
from cabinet.operator.stick.search import Listing, search
from cabinet.places import SettingsFiles
from cabinet.rules.reel_rules import machine_name
from cabinet.theme import files as theme_files
from cabinet.theme import folders
from cabinet.theme.files import MANIFEST
from cabinet.translation import phrase, tr


class Theme(Package):
    kind = phrase("Theme")
    next_step = phrase("Choose it under Machine > Theme.")

    def in_use(self, config: Config) -> bool:
        return self._folder(config) in self._slots

    @property
    def _place(self) -> str:
        return f"{folders.OWN}/{self.name}"

    def _folder(self, config: Config) -> Path:
        return folders.named(config.machine.theme, self._settings)

    def _contents(self, root: Path) -> dict[str, str]:
        found, faults = theme_files.listed(root / self.source)
        if faults or not found:
            raise ConfigError(self.source, faults or [("", tr("Its folder holds no theme."))])
        return {f"{self.source}/{f.written}": f"{self.name}/{f.written}" for f in found.values()}

    def _problems(self, config: Config) -> Iterable[Problem]:
        return appearance.folder_faults(config, self._copy)

    def _folders_in_use(self, config: Config, started_on: Config) -> Iterable[Path]:
        return map(self._folder, (config, started_on))

    def _naming(self, config: Config, name: str) -> Changes:
        return {THEME: name}


class ReelSlot(Package):
    kind = phrase("Reel slot")
    next_step = phrase("Turn it on under Games > Reel slots.")
    once_replaced = phrase(
        "The next game plays by it. Its pictures and sounds may wait for a start."
    )

    def __init__(self, source: Path, files: SettingsFiles) -> None:
        super().__init__(source, files)
        self.name = machine_name(source.name)

    def in_use(self, config: Config) -> bool:
        return self.name in map(machine_name, config.games.reels.machines)

    @property
    def _place(self) -> str:
        return f"{installed.REELS}/{self.name}"

    def _contents(self, root: Path) -> dict[str, str]:
        """A picture that is missing or elsewhere is left for `_problems` to name."""
        text = read_text(root, str(self.source), reel_file.MAX_BYTES)
        art = filter(
            owner_files.is_allowed, art_of(reel_file.parse(text, self._copy / self.source.name))
        )
        names = {str(self.source.parent / each): f"{self.name}/{each}" for each in art}
        there = {name: copy for name, copy in names.items() if is_plain_file(root, name)}
        return there | {str(self.source): f"{self.name}/{self.name}.toml"}

    def _problems(self, config: Config) -> Iterator[Problem]:
        """It is tried in the settings, so that it meets the limit on returns."""
        tried = settings.proposed(
            self._files, config, self._naming(config, self._as_named(self._copy))
        ).config
        design = tried.games.reels.design(self.name)
        assert design
        yield from appearance.own_faults(*appearance.own_files([design]))

    def _folders_in_use(self, config: Config, started_on: Config) -> Iterable[Path]:
        return (Path(each.folder) for each in config.games.reels.designs if each.folder)

    def _as_named(self, place: Path) -> str:
        return f"{super()._as_named(place)}/{self.name}.toml"

    def _naming(self, config: Config, name: str) -> Changes:
        entries = {machine_name(each): each for each in config.games.reels.machines}
        return {MACHINES: list((entries | {self.name: name}).values())}

    def _tidy(self, place: Path) -> None:
        """An older copy's pictures stay, for a game in progress and for recall."""
        for older in (each for each in self._slots if each != place):
            (older / f"{self.name}.toml").unlink(missing_ok=True)


class Words(Package):
    kind = phrase("Own words")
    next_step = phrase("Name it under Machine > Own words.")
    once_replaced = phrase("It is in use now.")

    def in_use(self, config: Config) -> bool:
        return config.machine.catalogue == self.name

    @property
    def _place(self) -> str:
        return self.name

    def _contents(self, root: Path) -> dict[str, str]:
        read_text(root, str(self.source), languages.files.MAX_BYTES)
        return {str(self.source): self.name}

    def _problems(self, config: Config) -> Iterator[Problem]:
        try:
            languages.check(config.machine.locale, self._copy)
        except Refusal as refusal:
            yield from (("", line) for line in str(refusal).splitlines())
        if problem := fonts.undrawable(languages.characters(config.machine.locale, self._copy)):
            yield self.name, problem


def find(stick: Stick, files: SettingsFiles) -> Listing[Package]:
    with stick.mounted(phrase("Searching the stick")) as root:
        found, complete = search(root, lambda path: path.suffix in (".toml", ".po"))
        packages: dict[Path, Package] = {}
        for path in (each.path for each in found):
            if folder := _theme_of(path):
                packages.setdefault(folder, Theme(folder, files))
            elif path.suffix.lower() == ".po":
                packages[path] = Words(path, files)
            elif toml_files.is_reel_file(root / path):
                packages[path] = ReelSlot(path, files)
    return Listing(list(packages.values()), complete)


def _theme_of(path: Path) -> Path | None:
    return path.parent if path.name.lower() == MANIFEST and path.parent.name else None
