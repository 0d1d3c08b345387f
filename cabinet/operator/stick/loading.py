"""Settings from the stick, as changes to this cabinet's own."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cabinet.config import formats, loader, reel_file, stored_settings, syntax
from cabinet.config.mistakes import ConfigError
from cabinet.config.model import Config
from cabinet.config.plain_settings import KeyPath, get, put
from cabinet.config.schema import fields, walk
from cabinet.errors import Refusal
from cabinet.journal.owner_files import is_inside
from cabinet.model import Document
from cabinet.operator import installed, settings
from cabinet.operator.named_files import home_of
from cabinet.operator.settings import MACHINES, MAX_RETURN, OWN_WORDS, THEME, Changes
from cabinet.operator.stick import toml_files, wiring
from cabinet.operator.stick.drive import Stick, read_text
from cabinet.operator.stick.search import Found, Listing, search
from cabinet.places import SettingsFiles
from cabinet.rules.reel_rules import machine_name
from cabinet.theme import folders
from cabinet.translation import phrase, tr
from cabinet.user_text import shortened

_METRICS = ("metrics", "folder")
_OUTSIDE = phrase("{key} is {name}, outside this cabinet's own folder. Correct the file.")
_MISSING = phrase("{key} names {name}, which is not on this cabinet. Install it first.")


class Candidate(NamedTuple):
    file: Found
    document: Document  # In today's format.
    fault: str = ""  # Why it cannot be read.

    @property
    def whose(self) -> str:
        """The serial of the folder that it was saved in, or else what the file says."""
        top, *rest = self.file.path.parts
        if top.lower() == "tracs" and len(rest) == 2:
            return rest[0]
        said = (get(self.document, ("machine", key)) for key in ("serial", "name"))
        return next((shortened(each) for each in said if each and isinstance(each, str)), "")


class Preview(NamedTuple):
    groups: list[str]  # Those of `wiring.GROUPS` in which the file differs from this cabinet.
    changes: Changes = {}
    config: Config | None = None  # None if there are `faults`.
    faults: tuple[str, ...] = ()
    limit_kept: bool = False  # Whether the file has a higher `max_return`, which is not taken.


def find(stick: Stick) -> Listing[Candidate]:
    with stick.mounted(phrase("Searching the stick")) as root:
        files, complete = search(root, toml_files.is_toml)
        others = (each for each in files if not toml_files.is_reel_file(root / each.name))
        return Listing([_read(root, each) for each in others], complete)


def preview(
    candidate: Candidate, taken: Collection[str], files: SettingsFiles, config: Config
) -> Preview:
    """What loading it would change, with those groups of wiring `taken` too. Nothing is written."""
    path, ours = files.saved_as or files.in_force, _document(settings.text_of(files, config))
    theirs, _ = _parsed(candidate.document, path)
    groups = wiring.differing(_complete(config), _complete(theirs)) if theirs else []
    try:
        wanted = _document(_toml(candidate.document))  # A copy.
        kept = [key for group, keys in wiring.GROUPS.items() if group not in taken for key in keys]
        limit_kept = theirs is not None and theirs.machine.max_return > config.machine.max_return
        for key in (*kept, *([MAX_RETURN] if limit_kept else [])):
            if isinstance(get(wanted, key[:-1]), dict | None):  # If not, the loader says so.
                put(wanted, key, get(ours, key))
        _find_files(wanted, config, path)
        new, problems = _parsed(wanted, path)
        if new is None or problems:
            raise ConfigError(path, problems)
        _check_ports(new, config)
        was, now = _complete(config), _complete(new)
        tables = [(field.key,) for field in fields(Config) if was[field.key] != now[field.key]]
        changes: Changes = {table: get(wanted, table) for table in tables}
        return Preview(
            groups, changes, settings.proposed(files, config, changes).config, (), limit_kept
        )
    except ConfigError as error:
        return Preview(groups, faults=tuple(" ".join(each) for each in error.problems))
    except Refusal as refusal:
        return Preview(groups, faults=(str(refusal),))


def _read(root: Path, file: Found) -> Candidate:
    try:
        document = _document(read_text(root, file.name, loader.MAX_BYTES))
    except Refusal as refusal:
        return Candidate(file, {}, str(refusal))
    except syntax.NotReadable as error:
        return Candidate(file, {}, tr("{file}: {problem}", file=file.path.name, problem=error))
    if not any(get(document, (field.key,)) for field in fields(Config)):
        return Candidate(file, {}, tr("{file} holds no settings.", file=file.path.name))
    return Candidate(file, document)


def _document(text: str) -> Document:
    document = syntax.checked_loads(text)
    try:
        formats.upgrade(document)
    except formats.UnknownFormat as error:
        raise Refusal("{file}: {problem}", file="format", problem=error) from None
    return document


def _toml(document: Document) -> str:
    import tomlkit

    return tomlkit.dumps(formats.labelled(document))


def _parsed(document: Document, path: Path) -> tuple[Config | None, list[tuple[str, str]]]:
    return loader.parse(_toml(document), path)


def _complete(config: Config) -> Document:
    return stored_settings.without_designs(settings.document(stored_settings.to_json(config)))


def _find_files(wanted: Document, config: Config, path: Path) -> None:
    """Point each name at a file in the settings' folder: that one, or one installed by its name."""
    home, machine = home_of(path), config.machine

    def here(key: KeyPath, name: str, as_installed: str, exists: Callable[[Path], bool]) -> str:
        for each in (name, as_installed):
            with suppress(OSError):
                if _is_inside(each) and exists(home / each):
                    return each
        text = _MISSING if _is_inside(name) else _OUTSIDE
        raise Refusal(text, key=".".join(key), name=shortened(name))

    theme = _text(wanted, THEME)
    if theme and theme != machine.theme and theme.lower() not in folders.shipped():
        as_installed = f"{folders.OWN}/{PurePosixPath(theme).name}"
        put(wanted, THEME, here(THEME, theme, as_installed, Path.is_dir))
    if (words := _text(wanted, OWN_WORDS)) and words != machine.catalogue:
        put(wanted, OWN_WORDS, here(OWN_WORDS, words, PurePosixPath(words).name, Path.is_file))
    if isinstance(machines := get(wanted, MACHINES), list):
        known = {machine_name(each): each for each in config.games.reels.machines}
        known = installed.entries(path) | {k: v for k, v in known.items() if reel_file.is_path(v)}
        for at, entry in enumerate(machines):
            new = isinstance(entry, str) and entry not in config.games.reels.machines
            if new and reel_file.is_path(entry):
                as_installed = known.get(machine_name(entry), "")
                machines[at] = here(MACHINES, entry.strip(), as_installed, Path.is_file)
    folder = _text(wanted, _METRICS)
    if folder and folder != config.metrics.folder and not _is_inside(folder):
        raise Refusal(_OUTSIDE, key=".".join(_METRICS), name=shortened(folder))


def _check_ports(new: Config, old: Config) -> None:
    had = {value for _, field, value in walk(old) if field.key == "port"}
    for key, field, value in walk(new):
        if field.key == "port" and value not in had and not _is_device(str(value)):
            raise Refusal(
                "{key} is {name}. Use a device in /dev.", key=key, name=shortened(str(value))
            )


def _is_device(port: str) -> bool:
    return os.path.normpath(port).startswith("/dev/")


def _is_inside(name: str) -> bool:
    return is_inside(name) and not name.startswith("~")


def _text(document: Document, key: KeyPath) -> str:
    """Anything else is a mistake that the loader names."""
    value = get(document, key)
    return value.strip() if isinstance(value, str) else ""
