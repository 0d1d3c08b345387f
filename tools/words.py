"""Brings the template and the catalogues in assets/languages up to date with the source."""

import ast
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import Any, get_args

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po
from msgspec.inspect import LiteralType

from cabinet import languages, print_templates
from cabinet.building import sheet
from cabinet.config import reel_file
from cabinet.config.devices import Input, Output
from cabinet.config.model import Config
from cabinet.config.schema import all_fields
from cabinet.games.registry import GAMES
from cabinet.machine.books import METERS, TILL_METERS, Kind
from cabinet.machine.tilts import TILTS
from cabinet.odds.par_sheet import page
from cabinet.operator.pages import diagnostics, titles
from cabinet.operator.reports import COUNTS

ROOT = Path(__file__).parents[1]
# Commands speak English, as their options do.
_COMMANDS_ONLY = (
    *("cli/", "building/", "odds/par_sheet/", "odds/randomness", "app/cannot_start_page"),
    *("simulator/player", "simulator/script", "simulator/stacking", "simulator/camera"),
    "operator/route_statements",
    *(f"journal/{name}" for name in ("recovery", "owed_", "roll_forward", "salvage")),
    *("languages/", "theme/", "wiring-sheet"),
    *("config/reel_file", "config/reel_checks", "config/reel_machines", "ui/strip_sheets"),
)
_HEADER = "# Every phrase that the TRACS cabinet's screen can show."
_DATE = datetime(2027, 1, 1)  # Fixed, so that the template changes only with its words.
_HEADERS: dict[str, Any] = {
    **dict.fromkeys(("version", "msgid_bugs_address", "last_translator", "language_team"), "none"),
    **dict.fromkeys(("creation_date", "revision_date"), _DATE),
}
REFUSALS = ("Refusal", "Foreign", "Undecodable", "UnknownFormat")

# Where each function has its text. Babel takes two as a plural, so a setting needs two passes.
_PASSES: tuple[dict[str, tuple[int, ...]], ...] = (
    {"tr": (1,), "phrase": (1,), "tr_plural": (1, 2), "setting": (1,)},
    {"setting": (2,)},
    dict.fromkeys(REFUSALS, (1,)),
)


def template() -> Catalog:
    catalogue = Catalog(project="tracs-cabinet")
    for path in sorted((ROOT / "cabinet").rglob("*.py")):
        for line, texts in _calls(path.read_bytes()):
            catalogue.add(texts, locations=[(str(path.relative_to(ROOT)), line)])
    for key, text in _settings_words():
        catalogue.add(text, auto_comments=[f"The setting {key}"])
    for name in sorted(_names()):
        catalogue.add(titles.spelt_out(name), auto_comments=[f"The menu's title for {name}"])
    for design in reel_file.shipped_designs():
        for text in (design.tagline, *(each.title for each in design.paying)):
            catalogue.add(text, auto_comments=[f"In the reel slot {design.title}"])
    for path in (sheet.TEMPLATE, page.TEMPLATE):
        source = path.read_text("utf-8")
        for marked in print_templates.PHRASE.finditer(source):
            where = (str(path.relative_to(ROOT)), source.count("\n", 0, marked.start()) + 1)
            catalogue.add(print_templates.LINE_BREAK.sub("\n", marked[1]), locations=[where])
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "5% of" for a place.
    return catalogue


def screen_template() -> Catalog:
    """The phrases that the cabinet's own screen can show. Lines are left out, as they move."""
    shown = Catalog(project="tracs-cabinet", header_comment=_HEADER, fuzzy=False, **_HEADERS)
    for message in template():
        files = dict.fromkeys(file.split("/", 1)[-1] for file, _ in message.locations)
        places = [(file, 0) for file in files if not file.startswith(_COMMANDS_ONLY)]
        if message.id and (places or message.auto_comments):
            shown.add(message.id, locations=places, auto_comments=message.auto_comments[:1])
            shown[message.id].flags.clear()
    return shown


def updated(file: Path, wanted: Catalog) -> Catalog:
    """Its translations, of the phrases that are now wanted."""
    with file.open("rb") as source:
        words = read_po(source)
    words.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    return words


def write(file: Path, words: Catalog) -> None:
    for message in words:
        message.flags.clear()
    with file.open("wb") as output:
        write_po(output, words, width=100, ignore_obsolete=True, include_lineno=False)


def _calls(source: bytes) -> Iterator[tuple[int, str | tuple[str, ...]]]:
    """The line and the texts of each. Under Python 3.11, Babel must be shown inside f-strings."""
    pieces = [(0, source)]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FormattedValue):
            pieces.append((node.lineno - 1, ast.unparse(node.value).encode()))
    for (above, code), keywords in product(pieces, _PASSES):
        if not any(name.encode() in code for name in keywords):
            continue
        for line, texts, *_ in extract("python", BytesIO(code), keywords):
            yield above + line, texts


def _settings_words() -> Iterator[tuple[str, str]]:
    """The model also has the words that pass through a wrapper, and titles made from keys."""
    for key, field in all_fields(Config):
        texts = (field.english_title, field.meta.description, field.unit, *field.places)
        yield from ((key, text) for text in texts if text)


def _names() -> set[str]:
    """Every name that the menu may spell out."""
    names = {*METERS, *TILL_METERS, *COUNTS, *get_args(Kind), *TILTS, *diagnostics.SOUNDS}
    names |= {f"{tilt}-cleared" for tilt in TILTS}
    names = names.union(*(game.actions for game in GAMES.values()))
    for key, field in all_fields(Config):
        if key.startswith(("switches.", "lamps.", "keys.")) and key.count(".") == 1:
            names.add(field.key)
        elif field.table in (Input, Output):
            names.add(key)
        elif isinstance(field.kind, LiteralType):
            names |= {value for value in field.kind.values if isinstance(value, str)}
    for path in (ROOT / "cabinet").rglob("*.py"):
        names.update(_events(ast.parse(path.read_bytes())))
    return names


def _events(tree: ast.AST) -> Iterator[str]:
    """The names under which a module writes to the event log."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.Call(ast.Name("Note" | "CountingLog"), [name, *_])
                | ast.Call(ast.Attribute(attr="log", value=ast.Name("builder")), [name, *_])
                | ast.Call(ast.Name("Record"), [ast.Constant("event" | "opening"), _, name, *_])
            ):
                choices = (name.body, name.orelse) if isinstance(name, ast.IfExp) else (name,)
                yield from (str(each.value) for each in choices if isinstance(each, ast.Constant))


if __name__ == "__main__":
    write(languages.TEMPLATE, wanted := screen_template())
    for file in sorted(languages.SHIPPED.glob("*.po")):
        write(file, words := updated(file, wanted))
        missing = sum(not all(message.string or [""]) for message in words if message.id)
        print(f"{file.name}: {missing} of {len(wanted)} phrases are not translated")
