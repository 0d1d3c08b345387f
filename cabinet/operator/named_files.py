"""The owner's files that some settings name: a theme, reel files and their art, and words."""

import os
from collections.abc import Iterator
from pathlib import Path

from cabinet.config import loader, reel_file
from cabinet.config.model import Config
from cabinet.errors import legible
from cabinet.journal import owner_files
from cabinet.journal.owner_files import OwnerFiles
from cabinet.operator import appearance
from cabinet.rules.reel_design import Design
from cabinet.rules.reel_rules import machine_name
from cabinet.theme import files, folders


def named_by(text: str, settings: Path) -> OwnerFiles:
    """Those in the settings' own folder. Mistakes in the settings never prevent a backup."""
    config, home = loader.parse(text, settings)[0], home_of(settings)
    if config is None:
        return owner_files.NONE
    paths, left_out, theme = {}, [], ""
    wanted = list(_reels_and_words(config, home))
    if (folder := folders.named(config.machine.theme, settings)).parent != folders.SHIPPED:
        if folder.is_dir() and owner_files.is_inside(name := os.path.relpath(folder, home)):
            theme = name
            wanted += (folder / file.written for file in files.listed(folder).files.values())
        else:
            left_out.append(legible(str(folder)))
    for path in wanted:
        if owner_files.is_allowed(name := os.path.relpath(path, home)) and path.is_file():
            paths[name] = path
        else:
            left_out.append(legible(str(path)))
    return OwnerFiles(paths, theme, tuple(left_out))


def home_of(settings: Path) -> Path:
    """The folder that those settings name their files from."""
    return Path(os.path.realpath(settings)).parent


def art_of(design: Design) -> list[str]:
    """Its pictures and sounds, as its file names them."""
    pictures, sounds = appearance.own_files([design])
    return [each.written for each in (*pictures, *sounds)]


def _reels_and_words(config: Config, home: Path) -> Iterator[Path]:
    rules = config.games.reels
    for entry in filter(reel_file.is_path, rules.machines):
        yield (path := reel_file.located(entry, home))
        if design := rules.design(machine_name(entry)):
            yield from (path.parent / name for name in art_of(design))
    if config.machine.catalogue:
        yield home / config.machine.catalogue
