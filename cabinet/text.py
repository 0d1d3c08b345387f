"""Text that people have written."""

from collections.abc import Iterable
from pathlib import Path

from cabinet.errors import Refusal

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
        if len(content) <= max_bytes:
            return content.decode()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    raise Refusal(f"{path} is over the limit of {max_bytes // 1024:,} KiB. Is it the right file?")


def shortened(word: str) -> str:
    """For a message, with escapes for characters that would not show or would work the terminal."""
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in word[:QUOTED])
    return shown if len(word) <= QUOTED else f"{shown}..."


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What a misspelt word was probably meant to be."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[: 2 * QUOTED], list(known), n=1)), None)


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A message for a word that is none of those known."""
    names = sorted(known)
    guess = nearest(word, names)
    remedy = f'Did you mean "{guess}"?' if guess else f"Use one of: {', '.join(names)}."
    return f'There is no {what} "{shortened(word)}". {remedy}'
