"""The logs, newest first and a batch at a time, and the recall of a game from one of them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple

from cabinet.front.view import Replay
from cabinet.games.registry import GAMES
from cabinet.journal.folder import Folder
from cabinet.journal.lines import Line
from cabinet.journal.queries import NEWEST
from cabinet.journal.reader import reading
from cabinet.machine.books import MILLION, Totals, read_summary
from cabinet.model import money
from cabinet.operator import gap_notes, reports
from cabinet.operator.menu import Builder, Do, Item, Menu, Sheet, key
from cabinet.operator.pages import pays
from cabinet.operator.recall import recall
from cabinet.rules.game import game_and_variant

BATCH = 40
DEVIATIONS = 2.576  # Chance alone stays within this many 99 times in 100.
_CHOICES = {"deal": "Deal", "continue": "Next turn", "bet-more": "Bet one more"}

Describe = Callable[[Sequence[Line], int], Item]


class _Batch(NamedTuple):
    lines: list[Line]
    gap_notes: list[str]


def gap_rows(notes: Sequence[str]) -> list[Item]:
    """The row that heads a page whose figures lack some records."""
    if not notes:
        return []
    return [Item("Some records are missing", note=" ".join(notes)[:300], mood="bad")]


def games() -> Builder:
    def describe(lines: Sequence[Line], at: int) -> Item:
        record, summary = lines[at].record, read_summary(lines[at].record.detail)
        return Item(
            f"{_when(lines[at])}  ·  {pays.account_title(record.subject)}",
            money(summary.stake, lines[at].currency),
            (money(summary.win + summary.bonus, lines[at].currency),),
            f"{summary.result}. Free play" if record.free else summary.result,
            opens=partial(_game, lines, at, -1),
        )

    return _log("Recall", "games", ("Game", "Stake", "Paid"), describe)


def events() -> Builder:
    def describe(lines: Sequence[Line], at: int) -> Item:
        (row,) = reports.events(lines[at : at + 1])
        detail = "" if lines[at].record.kind == "opening" else row["detail"]
        amount = row["amount"]
        value = money(amount, row["currency"]) if amount else detail.partition(":")[0]
        label = f"{_when(lines[at])}  ·  {row['event'].replace('-', ' ').capitalize()}"
        return Item(label, value[:44], note=f"Record {row['seq']:,}. {detail}"[:300])

    return _log("Event log", "events", (), describe)


def bonuses() -> Builder:
    def describe(lines: Sequence[Line], at: int) -> Item:
        record = lines[at].record
        label = f"{_when(lines[at])}  ·  {pays.account_title(record.subject)}"
        return Item(label, money(record.cents, lines[at].currency))

    return _log("Bonus log", "bonuses", (), describe, _bonus_rates)


def periods(details: Callable[[str, Mapping[str, Totals]], Builder]) -> Builder:
    def describe(lines: Sequence[Line], at: int) -> Item:
        title, parts = f"Period {lines[at].record.subject}", reports.period_parts(lines[at])
        return Item(title, _when(lines[at]), (takings(parts),), opens=details(title, parts))

    return _log("Closed periods", "periods", ("Period", "Closed", "Takings"), describe)


def takings(parts: Mapping[str, Totals]) -> str:
    """In each currency, since they cannot be added."""
    return ", ".join(money(reports.takings(each.meters), sign) for sign, each in parts.items())


def _log(
    title: str,
    name: str,
    heads: tuple[str, ...],
    describe: Describe,
    summary: Callable[[Menu], list[Item]] = lambda _: [],
) -> Builder:
    def page(befores: tuple[int, ...], menu: Menu) -> Sheet:
        """`befores` are where each batch so far began, so that Later can go back."""
        found = menu.desk.ask(_read, menu.desk.folder, name, befores[-1])
        if found is None:
            return Sheet(title, heads=heads)
        lines = found.lines[:BATCH]
        items = gap_rows(found.gap_notes) + summary(menu)
        items += (describe(lines, at) for at in range(len(lines)))
        if len(found.lines) > BATCH:
            earlier = partial(page, (*befores, lines[-1].seq))
            items.append(Item("Earlier", do=partial(menu.swap, earlier)))
        if len(befores) > 1:
            items.append(Item("Later", do=partial(menu.swap, partial(page, befores[:-1]))))
        return Sheet(title, items, "Newest first." if lines else "There are none yet.", heads)

    return partial(page, (NEWEST,))


def _read(folder: Folder, name: str, before: int) -> _Batch:
    with reading(folder) as reader:
        lines = list(reader.log(name, BATCH + 1, before=before))[::-1]
        return _Batch(lines, gap_notes.for_days(reader))


def _when(line: Line) -> str:
    return f"{line.time:%d %b %H:%M}"


def _bonus_rates(menu: Menu) -> list[Item]:
    totals = menu.desk.state.books.expected_totals.items()
    with_bonus = [each for account, each in totals if GAMES[game_and_variant(account)[0]].has_bonus]
    games, bonuses = sum(e.games for e in with_bonus), sum(e.bonuses for e in with_bonus)
    expected = sum(each.bonus_ppm for each in with_bonus) / MILLION
    spread = DEVIATIONS * sqrt(expected * (1 - expected / max(1, games)))
    likely = f"{max(0, expected - spread):,.0f} to {expected + spread:,.0f}"

    def rate(count: float) -> str:
        return f" (1 in {games / count:,.2f})" if count else ""

    note = f"Over {games:,} spins. Chance alone gives {likely}, 99 times in 100."
    return [
        Item("Observed", f"{bonuses:,}{rate(bonuses)}", note=note, mood="good"),
        Item("Expected", f"{expected:,.1f}{rate(expected)}", note=note, mood="good"),
    ]


def _game(lines: Sequence[Line], at: int, step: int, menu: Menu) -> Sheet:
    desk, line = menu.desk, lines[at]
    record, summary = line.record, read_summary(line.record.detail)
    moments = desk.ask(recall, desk.folder, record)
    amount = partial(money, currency=line.currency)

    def to(at: int, step: int) -> Do | None:
        page = partial(_game, lines, at, step)
        return partial(menu.swap, page, afresh=False) if 0 <= at < len(lines) else None

    items = [
        Item("Played", f"{_when(line)}, free" if record.free else _when(line)),
        Item("Credit before", amount(summary.credit_before)),
        Item("Stake", amount(summary.stake)),
        Item("Win", amount(summary.win), mood="good" if summary.win else ""),
        *([Item("Bonus", amount(summary.bonus), mood="good")] if summary.bonus else []),
        Item("Credit after", amount(summary.credit_after)),
    ]
    keys = {
        0: key("earlier", "Older game", to(at + 1, -1)),
        1: key("later", "Newer game", to(at - 1, -1)),
        2: key("previous", "Step back", to(at, step - 1) if moments else None),
        3: key("next", "Step on", to(at, step + 1) if moments else None),
    }
    note, replay = f"{summary.result}.", Replay(game_and_variant(record.subject)[0])
    if moments:
        moment = moments[step % len(moments)]
        choice = _CHOICES.get(moment.action, moment.action.replace("-", " ").capitalize())
        choice = re.sub(r"(?<=\w)(\d)$", r" \1", choice)
        caption = f"Step {step % len(moments) + 1} of {len(moments)}: {choice}"
        replay = Replay(replay.game, moment.table, caption, line.currency)
        items.append(Item("Credit at this step", amount(moment.credit)))
    elif moments is not None and summary.choices:
        note += f" Its settings are not in this journal. {summary.cards}; {summary.choices}"[:300]
    title = pays.account_title(record.subject)
    return Sheet(title, items, note, figure=replay, keys=keys, browsing=False)
