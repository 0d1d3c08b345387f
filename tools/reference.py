"""Writes docs/configuration.md from the model that validates the file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import json

from cabinet.config.devices import Input, Output
from cabinet.config.model import Config
from cabinet.config.schema import Field, fields
from cabinet.model import Settings
from cabinet.operator.settings import LIVE

PAGE = Path(__file__).parents[1] / "docs" / "configuration.md"
_INTRODUCTION = f"""\
# Configuration

<!-- `make reference` writes this page from cabinet/config/model.py. -->

The settings are one TOML file. `cabinet check` names the file in force and reports every mistake
in it. A setting that is left out has its default, and a device is fitted if its table is there.
Money is whole cents. Keys may be in any letter case, with `-` or `_`.

The [operator's menu](operating.md#changing-settings) edits the same file. What it saves under
{", ".join(f"`[{name}]`" for name in LIVE)} applies between games. Everything
else, and any edit by hand, applies at the next start.

## Wires

An *input* or *output* below is an inline table, such as `{{ pin = 17, active = "low" }}`.

| Key | Holds | Default | Meaning |
|---|---|---|---|
"""


def page() -> str:
    wires = (
        _row(field, field.default, f"{kind.__name__.lower()} ")
        for kind in (Input, Output)
        for field in fields(kind)
    )
    return _INTRODUCTION + "".join(f"{line}\n" for line in (*wires, *_tables(Config, None, "")))


def _tables(kind: type[Settings], defaults: Settings | None, path: str) -> Iterator[str]:
    own = [(f, getattr(defaults, f.name) if defaults else f.default) for f in fields(kind)]
    if rows := [_row(f, default) for f, default in own if f.table in (None, Input, Output)]:
        yield from ("", f"## `[{path[:-1]}]`", "")
        if kind.__module__.startswith("cabinet.config") and kind.__doc__:
            yield from (" ".join(kind.__doc__.split()), "")
        yield from ("| Key | Holds | Default | Meaning |", "|---|---|---|---|", *rows)
    for field, default in own:
        if field.table and field.table not in (Input, Output):
            yield from _tables(field.table, default, f"{path}{field.key}.")


def _row(field: Field, default: Any, prefix: str = "") -> str:
    holds = f"an {field.table.__name__.lower()}" if field.table else field.expected
    holds += f" ({field.unit})" if field.unit else ""
    if field.required or default is None:
        written = "required" if field.required else "none"
    elif isinstance(default, Input):
        written = f"`{{ pin = {default.pin} }}` if the table is left out"
    else:
        written = f"`{json.format(json.encode(default), indent=0).decode()}`"
    return f"| {prefix}`{field.key}` | {holds} | {written} | {field.description} |"


if __name__ == "__main__":
    PAGE.write_text(page())
