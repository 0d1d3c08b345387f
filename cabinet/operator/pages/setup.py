"""Pages of settings, made from the model that validates them. Changes wait in `Menu.unsaved`."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from msgspec import inspect

from cabinet.config.devices import Input, Output
from cabinet.config.model import Config
from cabinet.config.plain_settings import KeyPath
from cabinet.config.schema import Field, bare, fields
from cabinet.errors import Refusal
from cabinet.front.view import Mood
from cabinet.games.registry import GAMES
from cabinet.machine.state import LOBBY
from cabinet.model import Document, Settings
from cabinet.operator import settings
from cabinet.operator.menu import Item, Menu, MenuPage, button
from cabinet.operator.pages import dialogs, language, pays, presets, target_return, themes, titles
from cabinet.operator.settings import (
    LIVE,
    LOCALE,
    MAX_RETURN,
    THEME,
    VENUE_SHARE,
    ActiveSettings,
    lookup,
)
from cabinet.rules import reel_rules
from cabinet.rules.game import AnyGame, GameRules
from cabinet.rules.reel_design import Design, prize_name
from cabinet.translation import number, phrase, tr

MUSIC_VOLUME = ("machine", "music_volume")
REEL_PAYS = ("games", reel_rules.KEY, "pays")
PRIZES = ("event", "prize")
AT_NEXT_START = phrase("It takes effect at the next start.")
_REPEATS_PER_SPEED = 15  # A held button moves by tens after this many, and then by hundreds.
_NEW_TOKEN_CENTS = 25

Put = Callable[[object], None]


def page(menu: Menu, title: str, items: Iterable[Item], path: KeyPath = ()) -> MenuPage:
    gauges = pays.returns(menu, edited(menu), path)
    return MenuPage(title, tuple(items), figure=gauges, review=review)


def saved(menu: Menu) -> Document:
    return settings.document(menu.context.settings.as_json)


def edited(menu: Menu) -> Document:
    return settings.patched(saved(menu), menu.unsaved)


def change(menu: Menu, path: KeyPath, value: object) -> None:
    superseded = () if value is None else _parent(edited(menu), path).superseded_by(path[-1])
    others = [(*path[:-1], key) for key in superseded]
    for each, wanted in {path: value, **dict.fromkeys(others)}.items():
        menu.unsaved[each] = wanted
        if wanted == lookup(saved(menu), each):
            del menu.unsaved[each]


def contents(menu: Menu, path: KeyPath, leave_out: Container[str] = ()) -> Iterator[Item]:
    """A row for each setting of a table, apart from its wiring and devices that are not fitted."""
    values, table = lookup(edited(menu), path), _table_type(path)
    # A game's own settings come before its many variants.
    for field in sorted(fields(table), key=lambda each: each.key in table.titles):
        absent = field.table and values[field.key] is None
        if _is_setting(field) and not absent and field.key not in leave_out:
            yield item(menu, (*path, field.key))
            if len(field.kinds) > 1 and field.places:
                yield _list_switch(menu, (*path, field.key))
            if field.default is None and field.unit == "cents" and values[field.key] is not None:
                key = (*path, field.key)
                follows = followed(edited(menu), key)
                label = tr("Use the machine's coin") if follows else tr("Remove the amount above")
                shown = in_words(menu, follows, field.unit) if follows else ""
                yield Item(label, shown, on_select=partial(unset, menu, [key]))


def item(menu: Menu, path: KeyPath) -> Item:
    field, value = field_at(path), lookup(edited(menu), path)
    title, note = field.title, field.description
    if value is None and (value := followed(edited(menu), path)):
        note = tr("It follows the machine's coin. Change it to give this game its own.")
    if waits_for_a_start(path):
        note = f"{note} {tr(AT_NEXT_START)}".lstrip()
    mood: Mood = "changed" if any(each[: len(path)] == path for each in menu.unsaved) else ""
    if field.table:
        shown = titles.on_off(value["enabled"]) if "enabled" in value else ""
        return Item(title, shown, note=note, mood=mood, opens=partial(_table, path))
    kind = field.kinds[-1 if isinstance(value, list) else 0]
    if field.names_a_game:
        machines = lookup(edited(menu), ("games", reel_rules.KEY, "machines"))
        names = (*GAMES, *map(reel_rules.machine_name, machines), LOBBY, value)
        kind = inspect.LiteralType(tuple(dict.fromkeys(names)))
    if path == MAX_RETURN:
        kind = inspect.FloatType(ge=1, le=menu.context.settings.saved.machine.max_return)
        note += " " + tr("Only the settings file can raise it.")
    row = Item(title, in_words(menu, value, field.unit), note=note, mood=mood)
    if path == THEME:
        put = partial(change, menu, path)
        return replace(row, opens=partial(themes.choice, title, tr(AT_NEXT_START), value, put))
    if path == LOCALE:
        put = partial(change, menu, path)
        return replace(row, opens=partial(language.choice, title, note, value, put))
    if path == VENUE_SHARE:
        return _share(menu, row, value, partial(change, menu, path))
    if path == MUSIC_VOLUME:
        row = replace(row, music_volume=value)
    if isinstance(kind, inspect.VarTupleType):
        return replace(row, opens=partial(_list, path, kind))
    if isinstance(kind, inspect.DictType):
        return replace(row, opens=partial(_tokens, path, bare(kind.value_type)))
    row = editable(menu, row, kind, field.unit, value, partial(change, menu, path))
    if field.names_a_game:
        named: tuple[AnyGame | Design, ...] = (*GAMES.values(), *pays.every_design(menu))
        own = {each.name: each.title for each in named} | {LOBBY: phrase("Lobby")}
        return replace(row, value=titles.of(value, own))
    return row


def review(menu: Menu) -> MenuPage:
    context, active, changes = menu.context, menu.context.settings, dict(menu.unsaved)
    later = tr(AT_NEXT_START) if any(map(waits_for_a_start, changes)) else ""

    def write_file() -> ActiveSettings:
        config = settings.save(context.files, active.saved, changes, context.disk)
        return settings.in_force(config, context.tests.wired, active.policy.devices)

    async def save() -> None:
        context.require_storage()
        context.adopt(await menu.in_background(write_file))
        menu.unsaved.clear()
        menu.back((tr("Saved.") + " " + later).strip())

    def discard() -> None:
        menu.unsaved.clear()
        menu.back(tr("The changes are undone."))

    items = [row for path in changes for row in _differences(menu, path)]
    buttons = {
        2: button("discard", phrase("Undo all"), discard),
        3: button("confirm", phrase("Save changes"), save, money=True),
    }
    note = later or tr("A game in progress keeps the terms that it began with.")
    heads = (tr("Setting"), tr("Was"), tr("Now"))
    return MenuPage(tr("Save changes"), items, note, heads, buttons=buttons)


def followed(document: Document, path: KeyPath) -> object:
    """What a setting takes from the machine's coin while it is left out. None for most."""
    table = _table_type(path[:-1])
    if not issubclass(table, GameRules):
        return None
    return table.following(document["machine"]["coin_cents"]).get(path[-1])


def applying(document: Document, path: KeyPath) -> object:
    value = lookup(document, path)
    if value is None:
        return followed(document, path) or _parent(document, path).stand_in(path[-1])
    return value


def unset(menu: Menu, paths: Iterable[KeyPath]) -> None:
    for path in paths:
        change(menu, path, None)


def waits_for_a_start(path: KeyPath) -> bool:
    return path[0] not in LIVE or path == THEME


def _differences(menu: Menu, path: KeyPath) -> Iterator[Item]:
    old, new, title = lookup(saved(menu), path), menu.unsaved[path], _long_title(path)
    shown = partial(in_words, menu, unit=field_at(path).unit)
    if path == PRIZES and isinstance(new, list):
        for was, now in zip(old, new, strict=True):
            if was != now:
                title = tr("{prize}: stock, with those won", prize=now["name"])
                yield Item(title, number(was["stock"]), (number(now["stock"]),))
    elif path == REEL_PAYS:
        yield from _reel_pay_differences(menu, cast(Document, new))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) > 1:
        for label, was, now in zip(_places(path, len(new)), old, new, strict=True):
            if was != now:
                yield Item(f"{title}: {label}", shown(was), (shown(now),))
    else:
        yield Item(title, _stated(menu, saved(menu), path), (_stated(menu, edited(menu), path),))


def _reel_pay_differences(menu: Menu, edits: Document) -> Iterator[Item]:
    rules = menu.context.settings.saved.games.reels
    for design in pays.every_design(menu):
        was, now = (design.with_pays(each.get(design.name, {})) for each in (rules.pays, edits))
        for (each, count, old), (*_, new) in zip(was.prizes, now.prizes, strict=True):
            if old != new:
                label = f"{tr(design.title)}: {tr(prize_name(each, count))}"
                yield Item(label, number(old), (number(new),))


def _stated(menu: Menu, document: Document, path: KeyPath) -> str:
    value, unit = lookup(document, path), field_at(path).unit
    if value is None and (follows := followed(document, path)):
        return tr("{amount}, the machine's", amount=in_words(menu, follows, unit))
    return in_words(menu, value, unit)


def _table_type(path: KeyPath) -> type[Settings]:
    table = field_at(path).table if path else Config
    assert table
    return table


def field_at(path: KeyPath) -> Field:
    return next(field for field in fields(_table_type(path[:-1])) if field.key == path[-1])


def _long_title(path: KeyPath) -> str:
    return f"{field_at(path[:-1]).title}: {field_at(path).title}"


def _places(path: KeyPath, count: int) -> list[str]:
    return field_at(path).places or [tr("Number {number}", number=n) for n in range(1, count + 1)]


def _parent(document: Document, path: KeyPath) -> Settings:
    """The table that holds a setting. Edits are not held to their limits until they are saved."""
    table, values = _table_type(path[:-1]), lookup(document, path[:-1])
    return table(**{field.name: values[field.key] for field in fields(table)})


def _is_setting(field: Field) -> bool:
    """Pins and keys are wiring, which is learnt by pressing."""
    if field.row_table:
        return False
    if field.table:
        return field.table not in (Input, Output) and any(map(_is_setting, fields(field.table)))
    kind = field.kind
    return not (
        isinstance(kind, inspect.VarTupleType) and isinstance(bare(kind.item_type), inspect.StrType)
    )


def _share(menu: Menu, row: Item, value: float, put: Put) -> Item:
    """It is dialled, since it may be anywhere in its range."""

    def accept(percent: float) -> None:
        if percent > 100:
            raise Refusal("It must be from {least} to {most}.", least=0, most=100)
        put(percent)
        menu.back()

    dial = dialogs.percent(row.label, row.note, value, menu.context.money_format().point, accept)
    return replace(row, on_select=partial(menu.push, dial))


def _list_switch(menu: Menu, path: KeyPath) -> Item:
    """Between one number and a list, for a setting that may be either."""
    field, value, before = field_at(path), lookup(edited(menu), path), lookup(saved(menu), path)
    listed = isinstance(value, list)
    if isinstance(before, list) != listed:
        other = before
    else:
        other = min(value) if listed else list(cast(Sequence[int], field.default))
    title, note = tr("{setting} ladder", setting=field.title), tr("Off, any win pays the same.")
    return Item(
        title, titles.on_off(listed), note=note, on_select=partial(change, menu, path, other)
    )


def _table(path: KeyPath, menu: Menu) -> MenuPage:
    fitting = target_return.rows(menu, edited(menu), path, partial(change, menu))

    def put(values: Document) -> None:
        for key, value in values.items():
            change(menu, (*path, key), value)

    usual = presets.rows(_table_type(path).presets(), lookup(edited(menu), path), put)
    return page(menu, field_at(path).title, (*contents(menu, path), *usual, *fitting), path)


def _list(path: KeyPath, kind: inspect.VarTupleType, menu: Menu) -> MenuPage:
    field, put = field_at(path), partial(change, menu, path)
    now, was = applying(edited(menu), path), applying(saved(menu), path)
    if not isinstance(now, Sequence):  # Undo all has made it one number again.
        return page(menu, _long_title(path), (item(menu, path), _list_switch(menu, path)), path)
    values = list(now)
    before = list(was) if isinstance(was, Sequence) else []  # It may have been one number.

    def put_at(at: int, value: object) -> None:
        put([*values[:at], value, *values[at + 1 :]])

    items = []
    note = field.description if field.unit == "cents" else tr("Hold Lower or Higher to go faster.")
    for at, label in enumerate(_places(path, len(values))):
        mood: Mood = "" if values[at : at + 1] == before[at : at + 1] else "changed"
        row = Item(label, in_words(menu, values[at], field.unit), note=note, mood=mood)
        put_one = partial(put_at, at)
        items.append(editable(menu, row, bare(kind.item_type), field.unit, values[at], put_one))
    if len(values) < (kind.max_length or 0):
        items.append(Item(tr("Add one"), on_select=partial(put, [*values, values[-1]])))
    if len(values) > (kind.min_length or 0):
        items.append(Item(tr("Remove the last"), on_select=partial(put, values[:-1])))
    return page(menu, _long_title(path), items, path)


def _tokens(path: KeyPath, kind: inspect.Type, menu: Menu) -> MenuPage:
    """A table of ids, each with its value in cents."""
    values, put = lookup(edited(menu), path) or {}, partial(change, menu, path)

    def put_one(name: str, cents: object) -> None:
        put({**values, name: cents})

    def add(name: str) -> None:
        put_one(name, _NEW_TOKEN_CENTS)
        menu.back()

    items = [
        editable(menu, Item(name, menu.context.money(n)), kind, "cents", n, partial(put_one, name))
        for name, n in values.items()
    ]
    items = [replace(row, note=field_at(path).description) for row in items]
    title = tr("What it sends") if path[-1] == "coins" else tr("Its id")
    dial = dialogs.text(title, field_at(path).description, "", 6, add)
    items.append(Item(tr("Add one"), on_select=partial(menu.push, dial)))
    if values:
        rest = dict(list(values.items())[:-1])
        items.append(Item(tr("Remove the last"), on_select=partial(put, rest)))
    return page(menu, field_at(path).title, items)


def editable(menu: Menu, row: Item, kind: inspect.Type, unit: str, value: object, put: Put) -> Item:
    def accept(entered: object) -> None:
        put(entered)
        menu.back()

    def cycle(choices: Sequence[object], by: int) -> None:
        put(choices[(choices.index(value) + by) % len(choices)])

    if isinstance(kind, inspect.BoolType):
        return replace(row, on_select=partial(put, not value))
    if isinstance(kind, inspect.LiteralType):
        shown = titles.of(row.value)
        return replace(row, value=shown, adjust=partial(cycle, kind.values))
    if isinstance(kind, inspect.StrType):
        dial = dialogs.text(row.label, row.note, str(value), kind.max_length or 40, accept)
        return replace(row, on_select=partial(menu.push, dial))
    assert isinstance(kind, inspect.IntType | inspect.FloatType)
    now, least, most = cast(tuple[float, float, float], (value, kind.ge, kind.le))
    if unit == "cents":
        limits = int(least), int(most)
        dial = dialogs.number(
            row.label, row.note, int(now or 0), limits, accept, money=menu.context.money_format()
        )
        return replace(row, on_select=partial(menu.push, dial))

    def nudge(by: int) -> None:
        speed = min(2, menu.repeats // _REPEATS_PER_SPEED)
        is_fraction = isinstance(kind, inspect.FloatType)
        if is_fraction and not speed:
            moved = round(now + by / 10, 1)
        else:
            size = 10 ** max(0, min(speed - is_fraction, len(str(int(most))) - 2))
            moved = (now // size + 1 if by > 0 else (now - 1) // size) * size
        put(min(most, max(least, moved)))

    return replace(row, adjust=nudge)


def in_words(menu: Menu, value: object, unit: str) -> str:
    match value:
        case bool():
            return titles.on_off(value)
        case int() if unit == "cents":
            return menu.context.money(value)
        case int() | float():
            return number(value, ",.10g") + (unit if unit == "%" else f" {tr(unit)}").rstrip()
        case list() if value:
            return ", ".join(
                in_words(menu, each, unit if unit == "cents" else "") for each in value
            )
        case {"pin": int(pin)}:
            return titles.pin(pin)
        case dict() if value:
            return ", ".join(f"{name} {menu.context.money(n)}" for name, n in value.items())
    return str(value or tr("None"))
