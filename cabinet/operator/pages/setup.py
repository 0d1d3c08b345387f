"""Pages of settings, made from the model that validates them. Changes wait in the menu's draft."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import inspect

from cabinet.config.devices import Input, Output
from cabinet.config.model import Config
from cabinet.config.schema import Field, bare, fields
from cabinet.front.view import Mood
from cabinet.model import Document, Settings
from cabinet.operator import settings
from cabinet.operator.menu import Item, Menu, Sheet, key
from cabinet.operator.pages import dialogs, pays
from cabinet.operator.settings import LIVE, MAX_RETURN, Key
from cabinet.words import tr

WITH_THE_GAMES = ("start_game", "free_play", "free_play_cents", "max_return")
AT_NEXT_START = "It takes effect at the next start."
_HOLD = "Hold Less or More to go faster."
_REPEATS_A_GEAR = 15  # A key that is held moves by tens after this many, and then by hundreds.
_NEW_TOKEN_CENTS = 25

Put = Callable[[Any], None]


def games(menu: Menu) -> Sheet:
    items = (
        *(item(menu, ("machine", name)) for name in WITH_THE_GAMES),
        *contents(menu, ("games",)),
        item(menu, ("trainer",)),
    )
    return sheet(menu, "Games", items)


def sheet(menu: Menu, title: str, items: Iterable[Item], path: Key = ()) -> Sheet:
    figure = pays.returns(menu, drafted(menu), path)
    return Sheet(title, tuple(items), figure=figure, review=review)


def saved(menu: Menu) -> dict[str, Any]:
    return settings.document(menu.desk.terms.snapshot)


def drafted(menu: Menu) -> dict[str, Any]:
    return settings.patched(saved(menu), menu.draft)


def change(menu: Menu, path: Key, value: Any) -> None:
    unset = [(*path[:-1], key) for key in _parent(drafted(menu), path).superseded_by(path[-1])]
    for each, wanted in {path: value, **dict.fromkeys(unset)}.items():
        menu.draft[each] = wanted
        if wanted == settings.lookup(saved(menu), each):
            del menu.draft[each]


def contents(menu: Menu, path: Key) -> Iterator[Item]:
    """A row for each setting of a table, leaving out its wiring."""
    values = settings.lookup(drafted(menu), path)
    for field in fields(_table_type(path)):
        if _is_setting(field) and (values[field.key] is not None or not field.table):
            yield item(menu, (*path, field.key))


def item(menu: Menu, path: Key) -> Item:
    field, title = _field(path), _title(path)
    value = settings.lookup(drafted(menu), path)
    note = " ".join(filter(None, (field.description, AT_NEXT_START * (path[0] not in LIVE))))
    mood: Mood = "changed" if any(each[: len(path)] == path for each in menu.draft) else ""
    if field.table:
        shown = _shown(menu, value["enabled"], "") if "enabled" in value else ""
        return Item(title, shown, note=note, mood=mood, opens=partial(_table, path))
    kind = field.kind
    if path == MAX_RETURN:
        kind = inspect.FloatType(ge=1, le=menu.desk.terms.saved.machine.max_return)
        note += " Only the settings file can raise it."
    row = Item(title, _shown(menu, value, field.unit), note=note, mood=mood)
    if isinstance(kind, inspect.VarTupleType):
        return replace(row, opens=partial(_list, path, kind))
    if isinstance(kind, inspect.DictType):
        return replace(row, opens=partial(_named, path, bare(kind.value_type)))
    return _editable(menu, row, kind, field.unit, value, partial(change, menu, path))


def review(menu: Menu) -> Sheet:
    later = any(path[0] not in LIVE for path in menu.draft)

    def discard() -> None:
        menu.draft.clear()
        menu.done("The changes are undone.")()

    def save() -> None:
        menu.run(menu.desk.saving(menu.draft), saved_, menu.desk.adopt)

    def saved_(_: object) -> None:
        menu.draft.clear()
        menu.done(f"Saved. {AT_NEXT_START * later}".strip())()

    items = [row for path in menu.draft for row in _differences(menu, path)]
    keys = {
        2: key("discard", "Undo all", discard),
        3: key("confirm", "Save", save, money=True),
    }
    note = "A game in progress keeps the terms that it began with."
    heads = ("Setting", "Was", "Now")
    return Sheet("Save changes", items, AT_NEXT_START if later else note, heads, keys=keys)


def _differences(menu: Menu, path: Key) -> Iterator[Item]:
    old, new = settings.lookup(saved(menu), path), menu.draft[path]
    name = ": ".join(_title(path[:end]) for end in range(max(1, len(path) - 1), len(path) + 1))
    shown = partial(_shown, menu, unit=_field(path).unit)
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) > 1:
        for label, was, now in zip(_places(path, len(new)), old, new, strict=True):
            if was != now:
                yield Item(f"{name}: {label}", shown(was), (shown(now),))
    else:
        yield Item(name, shown(old), (shown(new),))


def _table_type(path: Key) -> type[Settings]:
    table = _field(path).table if path else Config
    assert table
    return table


def _field(path: Key) -> Field:
    return next(field for field in fields(_table_type(path[:-1])) if field.key == path[-1])


def _title(path: Key) -> str:
    return tr(_table_type(path[:-1]).titles.get(path[-1], "")) or _field(path).title


def _places(path: Key, count: int) -> list[str]:
    return _field(path).places or [tr("Number {number}", number=n) for n in range(1, count + 1)]


def _parent(document: Document, path: Key) -> Settings:
    """The table that holds a setting. Edits are not held to their limits until they are saved."""
    table, values = _table_type(path[:-1]), settings.lookup(document, path[:-1])
    return table(**{field.name: values[field.key] for field in fields(table)})


def _effective(document: Document, path: Key) -> Any:
    return settings.lookup(document, path) or _parent(document, path).stand_in(path[-1])


def _is_setting(field: Field) -> bool:
    """Pins and keys are wiring, which is learnt by pressing."""
    if field.table:
        return field.table not in (Input, Output) and any(map(_is_setting, fields(field.table)))
    kind = field.kind
    return not (
        isinstance(kind, inspect.VarTupleType) and isinstance(bare(kind.item_type), inspect.StrType)
    )


def _table(path: Key, menu: Menu) -> Sheet:
    return sheet(menu, _title(path), contents(menu, path), path)


def _list(path: Key, kind: inspect.VarTupleType, menu: Menu) -> Sheet:
    field, document = _field(path), drafted(menu)
    values, before = (list(_effective(each, path)) for each in (document, saved(menu)))
    put = partial(change, menu, path)
    items, note = [], field.description if field.unit == "cents" else _HOLD
    for at, label in enumerate(_places(path, len(values))):
        mood: Mood = "" if values[at : at + 1] == before[at : at + 1] else "changed"
        row = Item(label, _shown(menu, values[at], field.unit), note=note, mood=mood)
        put_one = partial(_put_at, put, values, at)
        items.append(_editable(menu, row, bare(kind.item_type), field.unit, values[at], put_one))
    if len(values) < (kind.max_length or 0):
        items.append(Item("Add one", do=partial(put, [*values, values[-1]])))
    if len(values) > (kind.min_length or 0):
        items.append(Item("Remove the last", do=partial(put, values[:-1])))
    return sheet(menu, f"{_title(path[:-1])}: {_title(path)}", items, path)


def _put_at(put: Put, values: Sequence[Any], at: int, value: Any) -> None:
    put([*values[:at], value, *values[at + 1 :]])


def _named(path: Key, kind: inspect.Type, menu: Menu) -> Sheet:
    values, put = settings.lookup(drafted(menu), path), partial(change, menu, path)

    def put_one(name: str, cents: int) -> None:
        put({**values, name: cents})

    def add(name: str) -> None:
        put_one(name, _NEW_TOKEN_CENTS)
        menu.back()

    items = [
        _editable(menu, Item(name, menu.desk.money(n)), kind, "cents", n, partial(put_one, name))
        for name, n in values.items()
    ]
    asking = partial(dialogs.text, "Its id", _field(path).description, "", 6, add)
    items.append(Item("Add one", do=dialogs.opener(menu, asking)))
    if values:
        items.append(Item("Remove the last", do=partial(put, dict(list(values.items())[:-1]))))
    return sheet(menu, _title(path), items)


def _editable(menu: Menu, row: Item, kind: Any, unit: str, value: Any, put: Put) -> Item:
    def accept(entered: object) -> None:
        put(entered)
        menu.back()

    def cycle(by: int) -> None:
        put(kind.values[(kind.values.index(value) + by) % len(kind.values)])

    def nudge(by: int) -> None:
        if isinstance(kind, inspect.FloatType):
            moved = round(value + by / 10, 1)
        else:
            size = 10 ** min(2, menu.repeats // _REPEATS_A_GEAR, len(str(kind.le)) - 2)
            moved = (value // size + 1 if by > 0 else (value - 1) // size) * size
        put(min(kind.le, max(kind.ge, moved)))

    if isinstance(kind, inspect.BoolType):
        return replace(row, do=partial(put, not value))
    if isinstance(kind, inspect.LiteralType):
        return replace(row, value=row.value.replace("-", " ").capitalize(), adjust=cycle)
    if isinstance(kind, inspect.StrType):
        asking = partial(dialogs.text, row.label, row.note, value, kind.max_length or 40, accept)
    elif unit == "cents":
        limits = (kind.ge, kind.le)
        asking = partial(dialogs.figure, row.label, row.note, value, limits, accept, cents=True)
    else:
        return replace(row, adjust=nudge)
    return replace(row, do=dialogs.opener(menu, asking))


def _shown(menu: Menu, value: Any, unit: str) -> str:
    match value:
        case bool():
            return "On" if value else "Off"
        case int() if unit == "cents":
            return menu.desk.money(value)
        case int() | float():
            return f"{value:,.10g}" + (unit if unit == "%" else f" {unit}").rstrip()
        case list() if value:
            return ", ".join(_shown(menu, each, unit * (unit == "cents")) for each in value)
        case {"pin": pin}:
            return f"GPIO {pin}"
        case dict() if value:
            return ", ".join(f"{name} {menu.desk.money(n)}" for name, n in value.items())
    return str(value or "None")
