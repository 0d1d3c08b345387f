"""Text that people have written."""

from collections.abc import Iterable
from pathlib import Path

from cabinet.errors import Refusal


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(max_bytes + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    if len(text) > max_bytes:
        raise Refusal(
            f"{path} is over the limit of {max_bytes // 1024:,} KiB. Is it the right file?"
        )
    return text


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What a misspelt word was probably meant to be."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, list(known), n=1)), None)


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """A message for a word that is none of those known."""
    names = sorted(known)
    guess = nearest(word, names)
    remedy = f'Did you mean "{guess}"?' if guess else f"Use one of: {', '.join(names)}."
    return f'There is no {what} "{word[:40]}". {remedy}'
