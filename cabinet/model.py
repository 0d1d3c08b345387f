"""The bases of the cabinet's data: frozen values, and the settings that an operator may change."""

from collections.abc import Iterator
from typing import Any

from msgspec import Meta, Struct


class Value(Struct, frozen=True):
    """Immutable, compared by content, and storable as JSON."""


class Settings(Struct, frozen=True, kw_only=True):
    """One table of the configuration file. Each field is annotated with `setting`."""

    def problems(self) -> Iterator[tuple[str, str]]:
        """Mistakes that no single field shows, each as a key and what to do about it."""
        return iter(())


def setting(title: str, description: str, *, unit: str = "", **limits: Any) -> Meta:
    """Declare a setting once, for validation, the operator's menu and the reference page."""
    return Meta(title=title, description=description, extra={"unit": unit}, **limits)


def money(cents: int, currency: str) -> str:
    """An amount as players read it, such as $1,234.50."""
    whole, fraction = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{currency}{whole:,}.{fraction:02}"
