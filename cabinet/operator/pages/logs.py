"""The logs, newest first and a batch at a time."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial
from math import sqrt

from cabinet.games.registry import GAMES
from cabinet.journal.lines import JournalLine
from cabinet.languages.catalogue import tr_stored
from cabinet.machine.books import HOPPER, MILLION, GameSummary, Totals, read_summary
from cabinet.machine.prize_book import PRIZE_POSTINGS
from cabinet.notation import dates
from cabinet.notation.amounts import tickets
from cabinet.operator import dispenser_words, log_batches, reports
from cabinet.operator.log_batches import Batch, Place
from cabinet.operator.menu import LONGEST_NOTE, Item, Menu, MenuPage, button
from cabinet.operator.metered_returns import DEVIATIONS
from cabinet.operator.pages import dialogs, past_game, titles
from cabinet.rules.game import game_and_variant
from cabinet.translation import number, phrase, tr


def gap_rows(notes: Sequence[str]) -> list[Item]:
    """The row that heads a page whose figures lack some records."""
    note = " ".join(notes)[:LONGEST_NOTE]
    return [Item(tr("Some records are missing"), note=note, mood="bad")] if notes else []


def takings(menu: Menu, parts: Mapping[str, Totals]) -> str:
    """In each currency, since they cannot be added."""
    money = menu.context.money
    return ", ".join(money(reports.takings(each.meters), sign) for sign, each in parts.items())


def games(menu: Menu) -> MenuPage:
    def row(line: JournalLine, batch: Batch) -> Item:
        record, summary = line.record, read_summary(line.record.detail)
        result = tr_stored(summary.result)
        return Item(
            _dated(menu, line, titles.account(menu, record.subject)),
            menu.context.money(summary.stake, line.currency),
            (paid(menu, line, summary),),
            tr("{result}. Free play", result=result) if record.free else result,
            opens=partial(past_game.page, batch.lines, batch.lines.index(line), -1),
        )

    return paged("games", tr("Recall"), (tr("Game"), tr("Stake"), tr("Paid")), row, menu)


def paid(menu: Menu, line: JournalLine, summary: GameSummary) -> str:
    """What a game paid: a prize, tickets or money."""
    if summary.prize or summary.tickets:
        return summary.prize or tickets(summary.tickets)
    return menu.context.money(summary.win + summary.bonus, line.currency)


def events(menu: Menu) -> MenuPage:
    def row(line: JournalLine, _: Batch) -> Item:
        cents, detail = line.record.cents, event_detail(menu, line)
        # The column has room for the start of the detail. The note gives all of it.
        value = menu.context.money(cents, line.currency) if cents else detail.split(":")[0]
        note = tr("Record {number:,}. {detail}", number=line.seq, detail=detail)[:LONGEST_NOTE]
        return Item(_dated(menu, line, event_title(menu, line)), value[:44], note=note)

    return paged("events", tr("Event log"), (), row, menu)


def event_title(menu: Menu, line: JournalLine) -> str:
    title = titles.of(reports.event_name(line))
    return dispenser_words.one(title) if menu.context.settings.policy.has_dispenser else title


def event_detail(menu: Menu, line: JournalLine) -> str:
    if line.record.kind == "opening":
        return ""
    stored = reports.event_detail(line)
    if line.record.kind in PRIZE_POSTINGS:  # A prize's name is the owner's own.
        return stored
    if menu.context.settings.policy.has_dispenser:
        stored = stored.replace(HOPPER, "dispenser")
    return tr_stored(stored)


def bonuses(menu: Menu) -> MenuPage:
    def row(line: JournalLine, _: Batch) -> Item:
        label = _dated(menu, line, titles.account(menu, line.record.subject))
        return Item(label, menu.context.money(line.record.cents, line.currency))

    return paged("bonuses", tr("Bonus log"), (), row, menu, _bonus_rates)


def periods(details: Callable[[str, Mapping[str, Totals], Menu], MenuPage], menu: Menu) -> MenuPage:
    def row(line: JournalLine, _: Batch) -> Item:
        title, parts = titles.period(line.record.subject), reports.period_parts(line)
        return Item(
            title,
            dates.minute(line.time, menu.context.locale),
            (takings(menu, parts),),
            opens=partial(details, title, parts),
        )

    heads = (tr("Period"), tr("Closed"), tr("Takings"))
    return paged("periods", tr("Closed periods"), heads, row, menu)


def paged(
    name: str,
    title: str,
    heads: tuple[str, ...],
    row: Callable[[JournalLine, Batch], Item],
    menu: Menu,
    summary: Callable[[Menu], list[Item]] = lambda _: [],
) -> MenuPage:
    def go_to(place: Place) -> None:
        menu.swap(partial(page, place, True))

    def jump(moment: datetime) -> None:
        menu.back()
        go_to(Place(around=moment))

    def page(place: Place, arriving: bool, menu: Menu) -> MenuPage:
        if (batch := menu.lookups.get(log_batches.read, menu.context.folder, name, place)) is None:
            return MenuPage(title, heads=heads)
        lines, top = batch.lines, gap_rows(batch.gaps) + summary(menu)
        items = top + [row(line, batch) for line in lines]
        if not lines:
            return MenuPage(title, items, tr("There are none yet."), heads)
        if arriving and place.around:
            menu.swap(partial(page, place, False), keep_lookups=True)
            menu.stack[-1].selected = len(top) + batch.nearest
        if batch.has_earlier:
            items.append(Item(tr("Earlier"), on_select=partial(go_to, Place(lines[-1].seq))))
        if batch.has_later:
            items.append(Item(tr("Later"), on_select=partial(go_to, Place(after=lines[0].seq))))
        selected = lines[min(max(0, menu.selected - len(top)), len(lines) - 1)]
        ask = partial(menu.push, dialogs.moment(tr("Go to a time"), selected.time, jump))
        buttons = {2: button("go-to-time", phrase("Go to time"), ask)}
        return MenuPage(title, items, tr("Newest first."), heads, buttons=buttons)

    return page(Place(), False, menu)


def _dated(menu: Menu, line: JournalLine, title: str) -> str:
    return f"{dates.minute(line.time, menu.context.locale)}  ·  {title}"


def _bonus_rates(menu: Menu) -> list[Item]:
    totals = menu.context.state.books.expected_totals.items()
    with_bonus = [each for account, each in totals if GAMES[game_and_variant(account)[0]].has_bonus]
    games, bonuses = sum(e.games for e in with_bonus), sum(e.bonuses for e in with_bonus)
    expected = sum(each.bonus_ppm for each in with_bonus) / MILLION
    spread = DEVIATIONS * sqrt(expected * (1 - expected / max(1, games)))
    text = phrase(
        "Over {games:,} spins. Chance alone gives {least:,.0f} to {most:,.0f}, 99 times in 100."
    )
    note = tr(text, games=games, least=max(0, expected - spread), most=expected + spread)

    def row(title: str, count: float, shown: str) -> Item:
        if count:
            shown = tr("{count} (1 in {games:,.2f})", count=shown, games=games / count)
        return Item(title, shown, note=note, mood="good")

    return [
        row(tr("Observed"), bonuses, number(bonuses)),
        row(tr("Expected"), expected, number(expected, ",.1f")),
    ]
