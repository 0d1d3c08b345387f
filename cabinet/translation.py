"""Every word that people read passes through here, on its way to a gettext catalogue.

Scripts, JSON, CSV and the journal are never translated, so the rules, the odds and the machine
hold a `phrase`, which is English until whoever shows it calls `tr`.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


class _Filled(str):
    """A phrase in English, which remembers how it was put together."""

    template: str
    values: dict[str, object]


def use_catalogue(catalogue: NullTranslations) -> None:
    """Call it before anything is drawn, since art is kept once it is made."""
    global _catalogue
    _catalogue = catalogue


def tr(text: str, /, **values: object) -> str:
    """The text or phrase in the cabinet's language, with its {places} filled. Never at import."""
    if isinstance(text, _Filled):
        inner = {name: tr(v) if isinstance(v, str) else v for name, v in text.values.items()}
        return tr(text.template, **inner)
    translated = _catalogue.gettext(text) if text else ""  # "" is the key of a catalogue's header.
    return translated.format(**values) if values else translated


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `tr`, in the form that suits the count, which fills {count}."""
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def phrase(text: str, /, **values: object) -> str:
    """Marks English for a later `tr`. Pass it through `str` before it is stored or exported."""
    if not values:
        return text
    filled = _Filled(text.format(**values))
    filled.template, filled.values = text, values
    return filled
