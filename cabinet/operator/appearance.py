"""The theme and the words that settings ask for. A cabinet starts even if it cannot show them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from cabinet import fonts, languages, theme
from cabinet.config import reel_file
from cabinet.config.mistakes import Problem
from cabinet.config.model import Config
from cabinet.config.plain_settings import row_key
from cabinet.errors import legible
from cabinet.machine.state import LOBBY
from cabinet.rules.reel_design import Design
from cabinet.theme import folders
from cabinet.theme.files import OwnFile


def use_theme(config: Config, settings: Path) -> None:
    folder = folders.named(config.machine.theme, settings)
    theme.use_theme(folder, *own_files(config.games.reels.designs))


def use_language(config: Config, settings: Path) -> bool:
    """Whether the words have changed."""
    return languages.use_language(config.machine.locale, _own_words(config, settings))


def check_own_words(config: Config, settings: Path) -> None:
    if own := _own_words(config, settings):
        languages.check(config.machine.locale, own)


def undrawable(config: Config, settings: Path) -> Iterator[Problem]:
    machine = config.machine
    shown = {"machine.name": machine.name, "machine.currency": machine.money_format.characters}
    for number, prize in enumerate(config.event.prize if config.event else (), 1):
        shown[f"{row_key('event.prize', number)}.name"] = prize.name
    shown["machine.locale"] = languages.characters(
        machine.locale, languages.shipped_for(machine.locale)
    )
    shown["machine.catalogue"] = languages.characters(machine.locale, _own_words(config, settings))
    for design in config.games.reels.designs:
        shown |= _words_of(design)
    for key, words in shown.items():
        if problem := fonts.undrawable(words):
            yield key, problem


def theme_faults(config: Config, settings: Path) -> Iterator[Problem]:
    """Each with the file that it is in. It decodes every one, which takes seconds."""
    folder = folders.named(config.machine.theme, settings)
    if folder.parent != folders.SHIPPED:
        for name, fault in folder_faults(config, folder):
            yield legible(str(Path(config.machine.theme, name))), fault
    yield from own_faults(*own_files(config.games.reels.designs))


def folder_faults(config: Config, folder: Path) -> list[Problem]:
    """Of a theme, for a cabinet with those games."""
    from cabinet.theme import review

    games = list(dict.fromkeys((*config.all_games(), *reel_file.shipped())))
    symbols = (symbol.name for design in config.games.reels.designs for symbol in design.symbols)
    return review.faults(folder, games, [*games, LOBBY], symbols)


def own_faults(pictures: Sequence[OwnFile], sounds: Sequence[OwnFile]) -> Iterator[Problem]:
    if pictures or sounds:
        from cabinet.theme import review

        for name, fault in review.own_faults(pictures, sounds):
            yield legible(name), fault


def own_files(designs: Sequence[Design]) -> tuple[list[OwnFile], list[OwnFile]]:
    """Their pictures and their sounds, each once."""
    pictures, sounds = {}, {}
    for design in designs:
        for name in filter(None, (design.backdrop, *(each.image for each in design.symbols))):
            pictures[OwnFile(design.folder, name)] = True
        for name in filter(None, (each.sound for each in design.symbols)):
            sounds[OwnFile(design.folder, name)] = True
    return list(pictures), list(sounds)


def _words_of(design: Design) -> dict[str, str]:
    shown = {"title": design.title, "tagline": design.tagline}
    for table, named in (("symbols", design.symbols), ("groups", design.groups)):
        shown |= {f"{table}.{each.name}.label": each.title for each in named}
    return {f"{design.name}.toml: {key}": words for key, words in shown.items()}


def _own_words(config: Config, settings: Path) -> Path | None:
    name = config.machine.catalogue
    return Path(os.path.realpath(settings)).parent / name if name else None
