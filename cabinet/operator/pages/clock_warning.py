"""The warning that the clock is behind the records, which would date a statement backwards."""

from dataclasses import replace
from datetime import datetime

from cabinet.errors import Refusal
from cabinet.journal import clock_check
from cabinet.journal.folder import Folder
from cabinet.journal.opening import reading
from cabinet.notation import dates
from cabinet.operator.menu import Menu, PageMaker
from cabinet.translation import tr


def words(menu: Menu) -> str:
    """Empty if the clock may be right, and until the records have been read."""
    context = menu.context
    latest = menu.lookups.get(_latest, context.folder)
    if not (latest and clock_check.is_behind(context.system.now(), latest)):
        return ""
    return tr(
        "The clock is behind the records, which reach {time}. Check Machine > Date and time.",
        time=dates.year_to_minute(latest, context.locale),
    )


def on(page: PageMaker) -> PageMaker:
    return lambda menu: replace(page(menu), warning=words(menu))


def _latest(folder: Folder) -> datetime | None:
    """The menu must open even if the journal will not."""
    try:
        with reading(folder) as reader:
            return clock_check.latest(reader)
    except (Refusal, OSError):
        return None
