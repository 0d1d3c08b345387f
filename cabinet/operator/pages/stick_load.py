"""Choosing settings on the stick, and seeing each difference before any is made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from cabinet.config import stored_settings
from cabinet.config.model import Config
from cabinet.config.schema import Field, all_fields
from cabinet.errors import Refusal
from cabinet.front.view import Paragraphs
from cabinet.machine.events import Note
from cabinet.notation import dates
from cabinet.operator import settings
from cabinet.operator.context import Restart
from cabinet.operator.menu import LONGEST_NOTE, Item, Menu, MenuPage, button
from cabinet.operator.news import News
from cabinet.operator.pages import setup, stick_job, titles
from cabinet.operator.settings import ActiveSettings
from cabinet.operator.stick import loading
from cabinet.operator.stick.loading import Candidate, Preview
from cabinet.operator.stick.search import Listing
from cabinet.places import SettingsFiles
from cabinet.translation import phrase, tr
from cabinet.user_text import shortened

_TITLE = phrase("Load settings")
_LONGEST_VALUE = 20  # In a column. The note has all of it.
_ROW_NUMBER = re.compile(r"\[(\d+)\]")


@dataclass(eq=False)
class _Choices:
    candidate: Candidate
    taken: frozenset[str] = frozenset()  # The groups of wiring that come from the file too.


async def begin(menu: Menu) -> None:
    def found(listing: Listing[Candidate]) -> stick_job.Outcome:
        if not listing.found:
            return stick_job.nothing(
                tr("There is no .toml file of settings on the stick."), listing
            )
        return partial(_files, listing)

    await stick_job.run(menu, _TITLE, loading.find, found)


def _files(listing: Listing[Candidate], menu: Menu) -> MenuPage:
    def choose(each: Candidate) -> None:
        if each.fault:
            raise Refusal(each.fault)
        menu.push(partial(_review, _Choices(each)))

    def row(each: Candidate) -> Item:
        saved = datetime.fromtimestamp(
            max(0, each.file.modified_s), menu.context.system.now().tzinfo
        )
        return Item(
            each.file.path.name,
            tr("Unreadable") if each.fault else each.whose,
            (dates.year_to_minute(saved, menu.context.locale),),
            note=f"{each.file.name}. {tr(stick_job.SAFE)}",
            mood="bad" if each.fault else "",
            on_select=partial(choose, each),
        )

    rows, heads = [*map(row, listing.found)], (tr("File"), tr("Whose"), tr("Saved"))
    return stick_job.choice(tr("Choose the settings"), rows, listing.complete, heads)


def _previewed(
    choices: _Choices, taken: frozenset[str], files: SettingsFiles, config: Config
) -> Preview:
    return loading.preview(choices.candidate, taken, files, config)


def _review(choices: _Choices, menu: Menu) -> MenuPage:
    context, title = menu.context, tr("Load these settings?")
    fresh = menu.lookups.get(
        _previewed, choices, choices.taken, context.files, context.settings.saved
    )
    if (preview := fresh or menu.lookups.last_known(_previewed)) is None:
        return MenuPage(title, note=tr("One moment..."))

    def switch(group: str) -> None:
        choices.taken ^= {group}

    switches = [
        Item(
            tr("{group}: load too", group=tr(group)),
            titles.on_off(group in choices.taken),
            note=tr("The file differs from this cabinet here. Off, this cabinet's own is kept."),
            mood="changed" if group in choices.taken else "",
            on_select=partial(switch, group),
        )
        for group in preview.groups
    ]
    if preview.config is None:
        note = tr("Nothing has been changed.")
        return MenuPage(
            tr("These cannot be loaded"), switches, note, figure=stick_job.faults(preview.faults)
        )
    changes = list(_differences(menu, preview.config))
    if preview.limit_kept:
        label, note = (
            setup.field_at(settings.MAX_RETURN).title,
            tr("Only the settings file can raise it."),
        )
        switches.append(Item(label, tr("Not raised"), note=note))
    if not (changes or switches):
        return MenuPage(title, figure=Paragraphs((tr("They are the same as this cabinet's."),)))
    load = partial(_load, menu, choices.candidate, preview) if fresh and changes else None
    return MenuPage(
        title,
        [*switches, *changes],
        tr("A game in progress keeps the terms that it began with."),
        (tr("Setting"), tr("Was"), tr("Now")),
        buttons={2: button("confirm", phrase("Load"), load, money=True)},
    )


def _differences(menu: Menu, new: Config) -> Iterator[Item]:
    known, as_json = dict(all_fields(Config)), stored_settings.to_json(new)
    for key, old, now in settings.differences(menu.context.settings.as_json, as_json):
        if key in known and key.startswith("games."):  # A pay that is left out is the usual one.
            old = setup.applying(setup.saved(menu), _path(key))
            now = setup.applying(settings.document(as_json), _path(key))
        label, field = _described(key, known)
        later = tr(setup.AT_NEXT_START) if setup.waits_for_a_start(_path(key)) else ""
        for place, *values in _by_place(field, old, now):
            was, becomes = (
                setup.in_words(menu, each, field.unit if field else "") for each in values
            )
            note = " ".join(
                filter(None, (later, tr("{key}: {old} to {new}", key=key, old=was, new=becomes)))
            )
            yield Item(
                f"{label}: {place}" if place else label,
                shortened(was, _LONGEST_VALUE),
                (shortened(becomes, _LONGEST_VALUE),),
                note=note[:LONGEST_NOTE],
                mood="changed" if later else "",
            )


def _path(key: str) -> tuple[str, ...]:
    return tuple(_ROW_NUMBER.sub("", key).split("."))


def _described(key: str, known: dict[str, Field]) -> tuple[str, Field | None]:
    """A title of its last parts, and the setting itself or the one that it is an entry of."""
    parts, words, field = key.split("."), [], None
    for count, part in enumerate(parts, 1):
        found = known.get(".".join(_path(key)[:count]))
        field = found or field
        words.append(" ".join((found.title, *_ROW_NUMBER.findall(part))) if found else part)
    if parts[0] == "games":  # A row has little room, and the note gives the whole key.
        words = [words[at] for at in range(len(parts))[-2:] if parts[at] != "pays"]
    return ": ".join(words[-3:]), field


def _by_place(field: Field | None, old: object, new: object) -> list[tuple[str, object, object]]:
    """A paytable is shown by the pays that differ."""
    places = field.places if field else []
    old, new = (list(each) if isinstance(each, tuple) else each for each in (old, new))
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) == len(places):
        return [each for each in zip(places, old, new, strict=True) if each[1] != each[2]]
    return [("", old, new)] if old != new else []


async def _load(menu: Menu, candidate: Candidate, preview: Preview) -> None:
    context, active = menu.context, menu.context.settings

    def write_file() -> ActiveSettings | None:
        """None if the settings make no sense with the devices that the cabinet started with."""
        config = settings.save(context.files, active.saved, preview.changes, context.disk)
        if any(settings.running(config, context.tests.wired).problems()):
            return None
        return settings.in_force(config, context.tests.wired, active.policy.devices)

    context.require_storage()
    loaded = await menu.in_background(write_file)
    context.send(Note("settings-loaded", candidate.file.name))
    if loaded is None:
        line = phrase("The settings are now those of {name}.", name=candidate.file.path.name)
        context.restart = Restart(tr("Starting again"), lambda _: News(phrase("Loaded"), (line,)))
        return
    context.adopt(loaded)
    menu.unsaved.clear()
    keys = (key for key, _, _ in settings.differences(active.as_json, loaded.as_json))
    later = any(setup.waits_for_a_start(_path(key)) for key in keys)
    message = tr("Loaded. Some of them take effect at the next start.") if later else tr("Loaded.")
    stick_job.back_to_stick(menu, message)
