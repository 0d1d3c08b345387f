"""The model, described: each setting's key, kind, limits and words."""

from functools import cache
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from msgspec import NODEFAULT, Meta, inspect, structs

from cabinet.model import Settings, Value
from cabinet.words import tr


class Field(Value, frozen=True):
    name: str  # The attribute.
    key: str  # As written in the file.
    annotation: Any
    default: Any
    meta: Meta
    table: type[Settings] | None  # If it is a table of further settings.

    @property
    def title(self) -> str:
        return tr(self.meta.title or self.key.replace("_", " ").capitalize())

    @property
    def description(self) -> str:
        words = tr(self.meta.description or "")
        return words.replace("{places}", ", ".join(self.places).lower())

    @property
    def unit(self) -> str:
        return str((self.meta.extra or {}).get("unit", ""))

    @property
    def places(self) -> list[str]:
        """The name of each place in a list, if they have names."""
        return [tr(place) for place in (self.meta.extra or {}).get("places", ())]

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT

    @property
    def kind(self) -> inspect.Type:
        return bare(inspect.type_info(self.annotation))

    @property
    def expected(self) -> str:
        """What the file should hold here, in words."""
        if self.table is None:
            return _describe(self.kind)
        needed = ", ".join(f"{field.key} = ..." for field in fields(self.table) if field.required)
        return f"a table, such as {{ {needed} }}" if needed else "a table of settings"


@cache
def fields(table: type[Settings]) -> tuple[Field, ...]:
    return tuple(map(_field, structs.fields(table)))


def _field(info: structs.FieldInfo) -> Field:
    inner, meta = info.type, Meta()
    while (origin := get_origin(inner)) is Annotated or NoneType in get_args(inner):
        inner, *extras = get_args(inner)
        if origin is Annotated:
            meta = next((extra for extra in extras if extra.description), meta)
    table = inner if isinstance(inner, type) and issubclass(inner, Settings) else None
    default = info.default if info.default_factory is NODEFAULT else info.default_factory()
    return Field(info.name, info.encode_name, info.type, default, meta, table)


def bare(kind: inspect.Type) -> inspect.Type:
    if isinstance(kind, inspect.Metadata):
        return bare(kind.type)
    return bare(kind.types[0]) if isinstance(kind, inspect.UnionType) else kind


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least:,} to {most:,}"
        case inspect.FloatType(ge=least, le=most):
            return f"a number from {least:g} to {most:g}"
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(f'"{v}"' if isinstance(v, str) else str(v) for v in values)
        case inspect.StrType(min_length=least, max_length=most):
            return "text in quotes" + (f", of {least or 0} to {most} characters" if most else "")
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
            count = f"exactly {most}" if least == most else f"{least or 0} to {most}"
            return f"a list of {count}, each {_describe(bare(item))}"
        case inspect.DictType(value_type=item):
            return f"a table of names, each {_describe(bare(item))}"
    raise TypeError(f"No words for a setting of type {kind}")
