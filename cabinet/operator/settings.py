"""The settings in force: how they are saved, and how their changes are logged.

The file is the truth. The journal holds a copy of the last settings that it saw, and each
difference from those is logged, after a save and at every start. So a power cut between the file
and the journal, or an edit by hand, is logged at the next start with the right old value.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from cabinet.config import formats, loader, stored_settings, syntax
from cabinet.config.mistakes import ConfigError
from cabinet.config.model import Config
from cabinet.config.plain_settings import KeyPath, get, put, row_key, spelling, stated
from cabinet.config.schema import all_fields
from cabinet.errors import Refusal
from cabinet.front.listings import Listings
from cabinet.journal.disk import Disk
from cabinet.journal.folder import write_durably
from cabinet.machine.events import Configured
from cabinet.machine.state import Policy
from cabinet.model import Document, Value
from cabinet.operator import appearance, approval
from cabinet.places import SettingsFiles
from cabinet.translation import phrase
from cabinet.user_text import read_verbatim

Changes = Mapping[KeyPath, object]  # As the file would have them. None deletes a key.

# The tables that apply as they are saved. The rest build drivers, and wait for the next start.
LIVE = ("machine", "limits", "trainer", "cash", "metrics", "games", "event")
LOCALE, OWN_WORDS = ("machine", "locale"), ("machine", "catalogue")
VENUE_SHARE = ("cash", "venue_share")
MAX_RETURN = ("machine", "max_return")
THEME = ("machine", "theme")
MACHINES = ("games", "reels", "machines")
_EDITED_BY_HAND = phrase("Not saved: the file has been edited by hand. Restart the cabinet first.")


class ActiveSettings(Value, frozen=True):
    saved: Config
    running: Config  # With the devices that the cabinet started with.
    policy: Policy
    listings: Listings
    as_json: str


class Proposal(NamedTuple):
    old_text: str
    text: str
    config: Config


def running(saved: Config, wired: Config) -> Config:
    """Those that apply at once, with the devices that the cabinet started with."""
    return replace(wired, **{name: getattr(saved, name) for name in LIVE})


def in_force(saved: Config, wired: Config, devices: frozenset[str]) -> ActiveSettings:
    """May wait for the odds."""
    config = running(saved, wired)
    odds, credit = approval.bet_odds(config), approval.credit_cents(config)
    policy = replace(config.policy(devices), bet_odds=odds, credit_cents=credit)
    listings = Listings(policy, approval.returns_in_words(config))
    return ActiveSettings(saved, config, policy, listings, stored_settings.to_json(saved))


@lru_cache(maxsize=4)
def document(as_json: str) -> Document:
    """Every setting, defaults included, as plain data. It is shared: never change it."""
    return json.decode(as_json, type=dict)


def lookup(table: Document, key: KeyPath) -> Any:
    """None if it, or a table on the way, is not set."""
    return lookup(table[key[0]], key[1:]) if key and table else table


def patched(table: Document, changes: Changes) -> Document:
    """A copy with the changes made, which shares whatever they leave alone."""
    for key, value in changes.items():
        name, within = key[0], key[1:]
        table = {**table, name: patched(table[name], {within: value}) if within else value}
    return table


def differences(old_json: str, new_json: str) -> list[tuple[str, object, object]]:
    """Each setting's key, with its old and its new value. None is unset."""
    old, new = (dict(_leaves(_comparable(each), "")) for each in (old_json, new_json))
    was, now = (stored_settings.reel_files(document(each)) for each in (old_json, new_json))
    for name in filter(was.__contains__, now):  # One that comes or goes is told by the list.
        old.update(_leaves(was[name], f"{name} "))
        new.update(_leaves(now[name], f"{name} "))
    # An array's first table is told by its keys.
    return [(k, old.get(k), new.get(k)) for k in old | new if old.get(k, []) != new.get(k, [])]


def changes_since(logged: str, as_json: str, how: str) -> Configured:
    """What the journal must be told, given the settings that it last recorded."""
    logged = logged or as_json
    # An earlier release wrote fewer settings.
    known, written = (dict(_leaves(each, "")) for each in (_comparable(logged), document(logged)))
    upgraded = not known.keys() <= written.keys()

    def cause(key: str, old: object, new: object) -> str:
        if upgraded and old == formats.FORMER_DEFAULTS.get(key, ...):
            defaults = dict(_leaves(stored_settings.read(stored_settings.to_json(Config())), ""))
            return "this release's default" if new == defaults.get(key) else how
        return how

    changes = (
        f"{key}: {_written(old)} to {_written(new)} ({cause(key, old, new)})"
        for key, old, new in differences(logged, as_json)
    )
    return Configured(as_json, tuple(changes))


def _comparable(as_json: str) -> Document:
    """In the current format, so that an upgrade is not taken for a change."""
    try:
        stored = stored_settings.read(as_json)
    except formats.UnknownFormat:  # Going back to an older release must not stop the cabinet.
        stored = document(as_json)
    return stored_settings.applied(stored_settings.without_designs(stored))


def source(files: SettingsFiles) -> Path:
    return files.saved_as if files.saved_as and files.saved_as.exists() else files.in_force


def text_of(files: SettingsFiles, config: Config) -> str:
    """The file in force or, for settings that came from none, one that says the same."""
    if (path := source(files)).exists():
        return read_verbatim(path, loader.MAX_BYTES)
    return _as_toml(stored_settings.to_json(config))


def _matches(text: str, path: Path, as_json: str) -> bool:
    with suppress(Refusal):
        config, problems = loader.parse(text, path)
        if config and not problems:
            return _comparable(stored_settings.to_json(config)) == _comparable(as_json)
    return False


def text_that_ran(text: str, path: Path, as_json: str) -> str:
    """This file if the cabinet was running on it, and otherwise one that says what it ran on."""
    return text if not as_json or _matches(text, path, as_json) else _as_toml(as_json)


def _as_toml(as_json: str) -> str:
    """In their own format, so that the release which stored them can read this too."""
    import tomlkit

    return tomlkit.dumps(stated(stored_settings.without_designs(document(as_json))))


def proposed(files: SettingsFiles, config: Config, changes: Changes) -> Proposal:
    """The file with those changes, and its comments kept, if a cabinet may run on it."""
    assert files.saved_as
    path = Path(os.path.realpath(files.saved_as))
    old = text_of(files, config)
    if not _matches(old, path, stored_settings.to_json(config)):
        raise Refusal(_EDITED_BY_HAND)  # A save would put that edit in force unseen.
    text = _edited(old, _with_standard_switches(changes, config))
    if len(text.encode()) > loader.MAX_BYTES:  # The cabinet would not start on it.
        raise Refusal(
            "Not saved: {path} would be too long to read. Shorten its comments.", path=path
        )
    saved = approval.approved_text(text, path)
    if saved.machine.max_return > config.machine.max_return:
        raise Refusal("The highest return can be raised only in the settings file.")
    playing = {(each.folder, each.name): each for each in config.games.reels.designs}
    if any(
        playing.get((each.folder, each.name), each) != each for each in saved.games.reels.designs
    ):
        raise Refusal(_EDITED_BY_HAND)
    if saved.machine.catalogue != config.machine.catalogue:
        appearance.check_own_words(saved, path)
    new_theme = saved.machine.theme != config.machine.theme
    faults = appearance.theme_faults(saved, path) if new_theme else ()
    if problems := [*appearance.undrawable(saved, path), *faults]:
        raise ConfigError(path, problems)
    return Proposal(old, text, saved)


def save(files: SettingsFiles, config: Config, changes: Changes, disk: Disk) -> Config:
    """Write what is `proposed`."""
    assert files.saved_as
    path = Path(os.path.realpath(files.saved_as))
    try:
        old, text, saved = proposed(files, config, changes)
    except ConfigError as error:
        key, problem = error.problems[0]
        raise Refusal("Not saved: {key} {problem}", key=key, problem=problem) from None
    try:
        with disk.writing():
            _replace(path, old, text)
    except OSError as error:
        if not (path.exists() and path.read_bytes() == text.encode()):  # It may have landed.
            message = phrase("Not saved: {path} cannot be written ({cause}).")
            raise Refusal(message, path=path, cause=error.strerror) from None
    return saved


def _replace(path: Path, old: str, new: str) -> None:
    """A file in an older format is on the disk under another name before it is replaced."""
    mode = path.stat().st_mode if path.exists() else None
    if path.exists() and (number := formats.of(syntax.loads(old))) < formats.current():
        write_durably(path.with_name(f"{path.name}.format-{number}"), old.encode(), mode)
    write_durably(path, new.encode(), mode)


def _with_standard_switches(changes: Changes, config: Config) -> Changes:
    """A file with no [switches] has the standard ones, which a table of one would take away."""
    if config.switches != Config().switches or all(key[0] != "switches" for key in changes):
        return changes
    standard = stated(json.decode(json.encode(config.switches)))
    return {**{("switches", name): wire for name, wire in standard.items()}, **changes}


def _edited(text: str, changes: Changes) -> str:
    from cabinet.config.rewrite import rewritten

    wanted = syntax.loads(text)
    label = {name: formats.current() for name in wanted if (spelling(name),) == formats.FORMAT}
    formats.upgrade(wanted)
    for key, value in changes.items():
        _keep_what_a_name_implied(wanted, key)
        put(wanted, key, value)
    return rewritten(text, stated(label | wanted if label else formats.labelled(wanted)))


def _keep_what_a_name_implied(written: Document, key: KeyPath) -> None:
    """Such as the royal flush of pays = "9/6", which would go with the name."""
    name, tables = get(written, key), dict(all_fields(Config))
    if isinstance(name, str) and (table := tables[".".join(key[:-1])].table):
        for other, value in table.spelt_out(key[-1], name).items():
            if get(written, (*key[:-1], other)) is None:
                put(written, (*key[:-1], other), value)


def _leaves(table: Document, path: str) -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{path}{key}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            for number, row in enumerate(value, 1):
                yield from _leaves(row, f"{row_key(path + key, number)}.")
        else:
            yield path + key, value


def _written(value: object) -> str:
    return "unset" if value is None else json.format(json.encode(value), indent=0).decode()
