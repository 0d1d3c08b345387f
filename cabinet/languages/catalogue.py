"""Looking phrases up in the catalogues that are in use."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from gettext import NullTranslations, c2py
from itertools import product
from string import Formatter

from cabinet import translation
from cabinet.model import Value

_plural_rule = cache(c2py)


class Words(Value, frozen=True):
    """One file's translations, by their English."""

    plain: dict[str, str] = {}
    plural: dict[str, list[str]] = {}
    rule: str = "n != 1"  # Which plural form a count takes, in gettext's notation.
    faults: tuple[str, ...] = ()


@dataclass
class Catalogue(NullTranslations):
    layers: tuple[Words, ...] = ()  # The first that has a phrase gives it.
    marks: str = ".,"

    def gettext(self, message: str) -> str:
        for words in self.layers:
            if translated := words.plain.get(message):
                return translated
        return message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        for words in self.layers:
            if forms := words.plural.get(msgid1):
                return forms[min(_plural_rule(words.rule)(n), len(forms) - 1)]
        return msgid1 if n == 1 else msgid2


def in_english(translated: str) -> str:
    """Each phrase that it could be a translation of, for a script to choose by. Or else itself."""
    found = []
    for english, text in _translations():
        pieces = (piece for piece, *_ in Formatter().parse(text))
        if text == translated:
            found.append(english)
        elif (
            "{" in text
            and all(piece in translated for piece in pieces)
            and (match := _pattern(text).fullmatch(translated))
        ):
            places = match.groupdict()
            for values in product(*map(_originals, places.values())):
                found.append(_refilled(english, dict(zip(places, values, strict=True))))
    return " / ".join(dict.fromkeys(found)) or translated


def tr_stored(english: str) -> str:
    """Like `tr`, for a phrase that the journal holds with its places already filled."""
    catalogue = translation.catalogue()
    if (whole := translation.tr(english)) != english or not isinstance(catalogue, Catalogue):
        return whole
    templates = (each for words in catalogue.layers for each in words.plain if "{" in each)
    # Only templates with the same first or last word are tried, to save compiling them all.
    likely = (each for each in templates if each[:3] == english[:3] or each[-3:] == english[-3:])
    for template in sorted(likely, key=len, reverse=True):
        if found := _pattern(template).fullmatch(english):
            values = {name: tr_stored(value) for name, value in found.groupdict().items()}
            return _refilled(translation.tr(template), values)
    first, _, rest = english.partition("; ")  # A driver lists its causes so.
    return f"{tr_stored(first)}; {tr_stored(rest)}" if rest else whole


def _originals(value: str) -> list[str]:
    """What fills a place may be a translated phrase too."""
    return [value, *(english for english, text in _translations() if text == value)]


def _translations() -> Iterator[tuple[str, str]]:
    for words in getattr(translation.catalogue(), "layers", ()):
        yield from words.plain.items()
        yield from ((english, form) for english, forms in words.plural.items() for form in forms)


def _refilled(template: str, values: Mapping[str, str]) -> str:
    """With values that are text already, so no place's format applies."""
    return "".join(
        text + values.get(name or "", "") for text, name, *_ in Formatter().parse(template)
    )


@lru_cache(maxsize=128)
def _pattern(template: str) -> re.Pattern[str]:
    parts, named = [], set()
    for text, name, *_ in Formatter().parse(template):
        parts.append(re.escape(text))
        if name and name.isidentifier():
            parts.append(f"(?P={name})" if name in named else f"(?P<{name}>.+?)")
            named.add(name)
    return re.compile("".join(parts))
