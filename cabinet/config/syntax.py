"""TOML text, and the limits within which any file is read in a moment."""

import re
import tomllib

from cabinet.characters import described
from cabinet.model import Document
from cabinet.text import plain

MAX_VALUES = 5000  # A shipped profile has under 300.
MAX_DEPTH = 16  # Of a dotted key, and of brackets. tomllib takes the square of a key's parts.
MAX_WORD = 100  # Of a number or a bare key.

BOM = "\ufeff"
COMMENT = r"#[^\r\n]*"
# A string that is never closed still matches, or each of its quotes would start a new search.
STRING = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\r\n]|\\.)*+"?'
    r"|'[^'\r\n]*+'?"
)
_PROSE = re.compile(f"{COMMENT}|{STRING}")
_PIECE = re.compile(r"[^\n,=\[\]{}]+|[\s\S]")


class NotReadable(ValueError):
    """The message names the line and the remedy."""


def loads(text: str) -> Document:
    return tomllib.loads(plain(text))


def checked_loads(text: str) -> Document:
    """For text that may be anything."""
    text = plain(text)
    _check_limits(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause = str(error)[-200:]  # It may quote a key of any length.
        raise NotReadable(f"this is not TOML: {cause}. {_remedy(text, error)}") from None


def comments(text: str) -> list[str]:
    return [each for each in _PROSE.findall(text) if each.startswith("#")]


def _skeleton(text: str) -> str:
    """The same lines, with no comments and with every string empty."""
    return _PROSE.sub(lambda found: "\n" * found[0].count("\n"), text)


def _check_limits(text: str) -> None:
    line, depth, values = 1, 0, 0
    for piece in _PIECE.findall(_skeleton(text)):
        excess = ""
        if piece == "\n":
            line += 1
        elif piece in "]}":
            depth -= 1
        elif piece in "[{,=":
            depth += piece in "[{"
            values += 1
            if depth > MAX_DEPTH:
                excess = f"brackets over {MAX_DEPTH} deep"
            elif values > MAX_VALUES:
                excess = f"more than the {MAX_VALUES:,} values that a file may hold"
        elif piece.count(".") >= MAX_DEPTH:
            excess = f"a key of over {MAX_DEPTH} parts"
        elif len(piece) > MAX_WORD and any(len(word) > MAX_WORD for word in piece.split()):
            excess = f"a number or key of over {MAX_WORD} characters"
        if excess:
            raise NotReadable(
                f"this is not TOML that the cabinet reads: line {line} has {excess}. "
                "Shorten it, or check that this is the right file."
            )


def _remedy(text: str, error: tomllib.TOMLDecodeError) -> str:
    """A character that was pasted in can look just like the right one."""
    lines = _skeleton(text).split("\n")
    if number := re.search(r"at line (\d+), column \d+\)$", str(error)):
        for character in lines[int(number[1]) - 1]:
            if not (character.isalnum() or character.isascii()):
                return f"That line has {described(character)}. Type a plain one in its place."
    return "Correct that line."
