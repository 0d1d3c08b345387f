"""Writes build/cabinet.pot, a gettext template of every phrase."""

import ast
from collections.abc import Iterator
from io import BytesIO
from itertools import product
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po

from cabinet import printed
from cabinet.builder import sheet
from cabinet.config.model import Config
from cabinet.config.schema import all_fields
from cabinet.odds.par_sheet import page

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "build" / "cabinet.pot"

# Where each function has its text. Babel takes two as a plural, so a setting needs two passes.
_PASSES: tuple[dict[str, tuple[int, ...]], ...] = (
    {"tr": (1,), "phrase": (1,), "tr_plural": (1, 2), "setting": (1,)},
    {"setting": (2,)},
)


def template() -> Catalog:
    catalogue = Catalog(project="tracs-cabinet")
    for path in sorted((ROOT / "cabinet").rglob("*.py")):
        for line, texts in _calls(path.read_bytes()):
            catalogue.add(texts, locations=[(str(path.relative_to(ROOT)), line)])
    for key, text in _settings_words():
        catalogue.add(text, auto_comments=[f"The setting {key}"])
    for path in (sheet.TEMPLATE, page.TEMPLATE):
        source = path.read_text("utf-8")
        for marked in printed.PHRASE.finditer(source):
            where = (str(path.relative_to(ROOT)), source.count("\n", 0, marked.start()) + 1)
            catalogue.add(printed.LINE_BREAK.sub("\n", marked[1]), locations=[where])
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "5% of" for a place.
    return catalogue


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


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    with TEMPLATE.open("wb") as output:
        write_po(output, template(), width=100)
