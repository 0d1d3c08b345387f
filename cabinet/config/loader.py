"""Reading a configuration file, and reporting every mistake in it at once."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import NODEFAULT, inspect

from cabinet import characters
from cabinet.config import formats, syntax
from cabinet.config.devices import Input, Output
from cabinet.config.document import spelling
from cabinet.config.model import Config
from cabinet.config.schema import Field, fields
from cabinet.errors import Refusal
from cabinet.model import Settings
from cabinet.text import nearest, read_text, shortened

MAX_BYTES = 256 * 1024
MAX_PROBLEMS = 50  # Reported at once. Each unknown key costs a search for the nearest.
_NEVER_QUOTED = (inspect.BoolType, inspect.IntType, inspect.FloatType)
_INVALID: Any = object()

Problem = tuple[str, str]
SettingsT = TypeVar("SettingsT", bound=Settings)


class ConfigError(Refusal):
    def __init__(self, source: Path, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        lines = [f"{source}: {key} {what}" for key, what in self.problems[:MAX_PROBLEMS]]
        if more := len(self.problems) - len(lines):
            lines.append(f"{source}: and {more:,} more. Correct these, and check it again.")
        super().__init__("\n".join(lines))


def load(path: Path) -> Config:
    config, problems = parse(read_text(path, MAX_BYTES), path)
    if config is None or problems:
        raise ConfigError(path, problems)
    return config


def parse(text: str, source: Path) -> tuple[Config | None, list[Problem]]:
    """The configuration, with defaults in place of any mistakes, and those mistakes."""
    try:
        document = syntax.checked_loads(text)
        formats.upgrade(document)
    except syntax.NotReadable as error:
        raise Refusal(f"{source}: {error}") from None
    except formats.UnknownFormat as error:
        return None, [("format", str(error))]
    reader = _Reader()
    config = reader.table(Config, document, "")
    if config is _INVALID:
        return None, reader.problems
    return config, [*reader.problems, *_shared_pins({**dict(wires(config)), **reader.wires})]


def wires(settings: Settings, path: str = "") -> Iterator[tuple[str, Input | Output]]:
    """Every pin in use, with its key."""
    for field in fields(type(settings)):
        value = getattr(settings, field.name)
        if isinstance(value, Input | Output):
            yield path + field.key, value
        elif isinstance(value, Settings):
            yield from wires(value, f"{path}{field.key}.")


class _Reader:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.wires: dict[str, Input | Output] = {}

    def table(self, kind: type[SettingsT], written: Mapping[str, Any], path: str) -> SettingsT:
        known = {spelling(field.key): field for field in fields(kind)}
        values: dict[str, Any] = {}
        for key, value in written.items():
            if (field := known.get(spelling(key))) is None:
                reported = len(self.problems) < MAX_PROBLEMS
                what = _unknown(key, kind) if reported else "is not a setting."
                self.problems.append((path + shortened(key), what))
            elif field.name in values:
                self.problems.append((path + shortened(key), "is given twice. Keep one."))
            else:
                values[field.name] = self._value(field, value, path + field.key)
        for field in known.values():
            if field.required and field.name not in values:
                self.problems.append((path + field.key, f"is missing. Add {field.expected}."))
                values[field.name] = _INVALID
        sound = {name: value for name, value in values.items() if value is not _INVALID}
        if any(f.default is NODEFAULT and f.name not in sound for f in known.values()):
            return _INVALID  # type: ignore[no-any-return]
        settings = kind(**sound)
        # A default that stands in for a mistake must not be blamed for a second one.
        blamed = [key for key, _ in self.problems[:MAX_PROBLEMS]]
        self.problems += (
            (path + key, what)
            for key, what in settings.problems()
            if not any(mistake.startswith(path + key) for mistake in blamed)
        )
        if isinstance(settings, Input | Output):
            self.wires[path.rstrip(".")] = settings
        return settings

    def _value(self, field: Field, value: Any, key: str) -> Any:
        if field.table and isinstance(value, dict):
            return self.table(field.table, value, f"{key}.")
        if isinstance(value, str):
            value = value.strip()
            if isinstance(field.kind, inspect.LiteralType):
                value = spelling(value).replace("_", "-")
        try:
            value = msgspec.convert(value, field.annotation)
        except msgspec.ValidationError:
            quoted = isinstance(value, str) and isinstance(field.kind, _NEVER_QUOTED)
            remedy = f"{field.expected}, with no quotes" if quoted else field.expected
            self.problems.append((key, f"{_quote(value)}. Use {remedy}."))
            return _INVALID
        # Only once its length is known to be small: composing accents takes the square of it.
        if isinstance(value, str) and (fault := _fault(value)):
            self.problems.append((key, fault))
            return _INVALID
        return value


def _fault(text: str) -> str:
    """What keeps it from being one line that people can read."""
    for character in filter(characters.is_refused, text):
        return f"has {characters.described(character)}. Delete that, or type a space."
    if text and not characters.as_drawn(text).strip():
        return f"has nothing that shows, only {characters.described(text[0])}. Type it again."
    return ""


def _quote(value: Any) -> str:
    if isinstance(value, float):
        return f"is {value}"  # JSON would call nan and inf null.
    written = "a table" if isinstance(value, dict) else msgspec.json.encode(value).decode()
    written = written if len(written) <= 60 else f"{written[:57]}..."
    return f"is a list of {len(value)}, {written}" if isinstance(value, list) else f"is {written}"


def _unknown(key: str, kind: type[Settings]) -> str:
    siblings = [field.key for field in fields(kind)]
    if guess := nearest(spelling(key), siblings):
        return f"is not a setting. Did you mean {guess}?"
    if homes := [path for path in _paths(Config, "") if path.endswith(f".{spelling(key)}")]:
        return f"is not a setting here. Did you mean {' or '.join(homes[:3])}?"
    return f"is not a setting. Delete it, or use one of: {', '.join(siblings)}."


def _paths(kind: type[Settings], path: str) -> Iterator[str]:
    for field in fields(kind):
        yield path + field.key
        if field.table:
            yield from _paths(field.table, f"{path}{field.key}.")


def _shared_pins(wired: Mapping[str, Input | Output]) -> Iterator[Problem]:
    owners: dict[int, str] = {}
    for key, wire in wired.items():
        if (owner := owners.setdefault(wire.pin, key)) != key:
            yield key, f"uses GPIO {wire.pin}, as {owner} does. Give one of them another pin."
