"""Takings by day, a fortnight at a time."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from cabinet.front.view import Bar, Chart
from cabinet.journal import days
from cabinet.journal.days import Span
from cabinet.journal.folder import Folder
from cabinet.journal.queries import Missing
from cabinet.journal.reader import reading
from cabinet.machine.books import Totals
from cabinet.model import money
from cabinet.operator import gap_notes, reports
from cabinet.operator.menu import Item, Menu, Sheet, key
from cabinet.operator.pages import logs

TITLE = "Takings by day"
CHART_DAYS = 14


class _Found(NamedTuple):
    days: list[days.Day]
    gaps: list[Missing]


def by_day(menu: Menu, pages_back: int = 0) -> Sheet:
    desk = menu.desk
    last = desk.system.now().date() - timedelta(CHART_DAYS * pages_back)
    dates = [last - timedelta(back) for back in range(CHART_DAYS)]
    earlier, later = (partial(by_day, pages_back=pages_back + by) for by in (1, -1))
    keys = {
        2: key("earlier", "Earlier", partial(menu.swap, earlier)),
        3: key("later", "Later", partial(menu.swap, later) if pages_back else None),
    }
    if (found := desk.ask(_read, desk.folder, Span(dates[-1], last))) is None:
        return Sheet(TITLE, keys=keys)
    currency = desk.state.currency or desk.terms.policy.currency
    nothing, items, bars = {currency: Totals()}, [], []
    for day in dates:
        moved = (
            each for each in found.days if days.date_of(each.day) == day and each.totals.meters
        )
        parts = days.totals(moved) or nothing
        items.append(
            _row(day, parts, [g for g in found.gaps if g.span.first <= day <= g.span.last])
        )
        meters = parts.get(currency, Totals()).meters  # The chart's scale has one currency.
        taken = meters.get("money_in", 0)
        bars.append(Bar(f"{day.day}", taken, taken - reports.takings(meters)))
    total = days.totals(each for each in found.days if each.totals.meters) or nothing
    caption = f"{logs.takings(total)} in {CHART_DAYS} days"
    if any(each.gap.totals is None for each in found.gaps):
        caption += ", with records missing"
    chart = Chart(caption, tuple(reversed(bars)), CHART_DAYS - 1 - menu.selected)
    return Sheet(TITLE, items, figure=chart, keys=keys)


def _row(day: date, parts: Mapping[str, Totals], gaps: list[Missing]) -> Item:
    flows, games, lost = [], 0, False
    for currency, each in parts.items():
        taken, kept = each.meters.get("money_in", 0), reports.takings(each.meters)
        flows.append(f"{money(taken, currency)} in, {money(taken - kept, currency)} out")
        games, lost = games + each.meters.get("games_played", 0), lost or kept < 0
    note, value = f"{day:%A %-d %B %Y}: {', '.join(flows)}, {games:,} games.", logs.takings(parts)
    undated = [each for each in gaps if each.gap.totals is None]
    if gaps:
        note += f" {gap_notes.words((undated or gaps)[0])}"
    if undated:
        value += " (partial)"
    return Item(f"{day:%a %-d %b}", value, note=note, mood="bad" if lost or undated else "")


def _read(folder: Folder, span: Span) -> _Found:
    with reading(folder) as reader:
        return _Found(reader.days(span), reader.gaps(span))
