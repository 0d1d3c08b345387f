"""Text that people have written."""

from collections.abc import Iterable
from pathlib import Path

from cabinet.errors import Refusal
from cabinet.translation import phrase, tr

QUOTED = 40  # The most of someone's word that a message repeats.


def read_text(path: Path, max_bytes: int) -> str:
    return plain(read_verbatim(path, max_bytes))


def plain(text: str) -> str:
    """With no byte-order mark, and with each line ending in a newline."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_verbatim(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        message = phrase("{file} cannot be read: {why}. Check the name.")
        raise Refusal(message, file=path, why=error.strerror) from None
    return decoded(content, path, max_bytes)


def decoded(content: bytes, path: Path, max_bytes: int) -> str:
    try:
        if len(content) <= max_bytes:
            return content.decode()
    except UnicodeDecodeError:
        raise Refusal("{file} is not UTF-8 text. Save it again as UTF-8.", file=path) from None
    message = phrase("{file} is over the limit of {kib:,} KiB. Is it the right file?")
    raise Refusal(message, file=path, kib=max_bytes // 1024)


def shortened(word: str, most: int = QUOTED) -> str:
    """For a message, with escapes for characters that would not show or would work the terminal."""
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in word[:most])
    return shown if len(word) <= most else f"{shown}..."


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What a misspelt word was probably meant to be."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[: 2 * QUOTED], list(known), n=1)), None)


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A message for a word that is none of those known."""
    names = sorted(known)
    guess = nearest(word, names)
    text = phrase('There is no {what} "{word}". Use one of: {names}.')
    if guess:
        text = phrase('There is no {what} "{word}". Did you mean "{guess}"?')
    return tr(text, what=what, word=shortened(word), names=", ".join(names), guess=guess)
