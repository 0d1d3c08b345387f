"""A closed period's statement, from which the operator pays the venue."""

from functools import partial
from typing import NamedTuple

from cabinet.front.view import Mood
from cabinet.journal import identity
from cabinet.journal.folder import Folder
from cabinet.journal.identity import Identity
from cabinet.journal.opening import reading
from cabinet.operator.menu import LONGEST_NOTE, Handler, Item, Menu, MenuPage, button
from cabinet.operator.pages import logs, stick
from cabinet.operator.statement import figures, words
from cabinet.operator.statement.figures import Statement
from cabinet.translation import phrase, tr

_MOODS: dict[str, Mood] = {"": "", "total": "", "share": "good", "short": "bad"}


class _Found(NamedTuple):
    statement: Statement
    whose: Identity
    earlier: int | None  # The periods beside it.
    later: int | None


def page(menu: Menu, number: int | None = None, ends_visit: bool = False) -> MenuPage:
    """By default, of the last period. As a visit ends, its buttons back up and leave the menu."""
    if menu.context.state.books.period == 1:
        return MenuPage(tr("Statement"), note=tr(figures.NONE_YET))
    if (found := menu.lookups.get(_read, menu.context.folder, number)) is None:
        return MenuPage(tr("Statement"))
    statement, notation = found.statement, menu.context.state.notation
    lines = [
        line
        for part in statement.parts
        for section in words.sections(statement, part, notation)
        for line in section
    ]
    items = logs.gap_rows(statement.notes)
    if statement.may_be_paid:
        items.append(
            Item(tr("The share may have been paid already"), tr("Check first"), mood="bad")
        )
    items += [Item(label, value, mood=_MOODS[stress]) for label, value, stress in lines]
    start, end = words.span(statement, notation)
    span = tr("From {start} to {end}.", start=start.value, end=end.value)
    note = " ".join((span, f"{found.whose.signature}.", *words.terms(statement)))

    def go_to(other: int | None) -> Handler | None:
        return partial(menu.swap, partial(page, number=other)) if other else None

    buttons = {
        2: button("earlier", phrase("Earlier"), go_to(found.earlier)),
        3: button("later", phrase("Later"), go_to(found.later)),
    }
    if ends_visit:
        buttons = {
            2: button("back-up", phrase("Back up"), partial(stick.back_up_to_stick, menu)),
            4: button("resume", phrase("Exit"), menu.close),
        }
    title = tr("Statement for period {number}", number=statement.period)
    return MenuPage(title, items, note[:LONGEST_NOTE], buttons=buttons)


def _read(folder: Folder, number: int | None) -> _Found:
    with reading(folder) as reader:
        statement, numbers = figures.of(reader, number), figures.numbers(reader)
        earlier = max((each for each in numbers if each < statement.period), default=None)
        later = min((each for each in numbers if each > statement.period), default=None)
        return _Found(statement, identity.of(folder, reader), earlier, later)
