"""The journal as rows for people. Amounts are cents."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import json

from cabinet.journal.schema import Line
from cabinet.machine.books import GAME_METERS, METERS, TILL_METERS, Ledger, Totals, read_story
from cabinet.machine.state import State

Row = dict[str, Any]

_TOLD = ("stake", "win", "bonus", "credit_before", "credit_after", "cards", "choices", "result")
HISTORY = ("seq", "time", "game", "variant", "free", *_TOLD)
BONUSES = ("seq", "time", "game", "ante", "amount")
EVENTS = ("seq", "time", "event", "amount", "detail")
TOTALS = (*METERS, *TILL_METERS, "takings")
BRIEF = ("money_in", "money_out", "hand_paid", "takings", "wagered", "won", "games_played")


def lifetime(ledger: Ledger) -> dict[str, int]:
    return dict.fromkeys(METERS, 0) | ledger.meters


def takings(meters: Mapping[str, int]) -> int:
    paid = sum(meters.get(name, 0) for name in ("money_out", "overpaid", "hand_paid"))
    return meters.get("money_in", 0) - paid


def totals(meters: Mapping[str, int]) -> dict[str, int]:
    return {**dict.fromkeys(TOTALS, 0), **meters, "takings": takings(meters)}


def meters(state: State, within: Totals | None = None) -> Row:
    """The lifetime meters with the balances and the open period, or just those `within` a span."""
    books = state.books
    metered = books.lifetime if within is None else within
    games: dict[str, dict[str, int]] = {}
    for account, figures in metered.accounts.items():
        game = games.setdefault(account.partition("/")[0], dict.fromkeys(GAME_METERS, 0))
        for name, value in figures.items():
            game[name] += value
    variants = {
        account.partition("/")[2]: dict.fromkeys(GAME_METERS, 0) | figures
        for account, figures in metered.accounts.items()
        if "/" in account
    }
    row = {**totals(metered.meters), "games": games, "variants": variants}
    if within is not None:
        return row
    return {
        "credit": books.cash.credit,
        **row,
        "in_box": books.till.box,
        "in_hopper": books.till.hopper,
        "free_play": {name: books.free.meter(name) for name in GAME_METERS},
        "period": {"number": books.period, **totals(books.this_period.meters)},
    }


def periods(lines: Iterable[Line]) -> Iterator[Row]:
    for line in lines:
        closed = json.decode(line.record.detail, type=Totals)
        yield {**_stamp(line), "period": int(line.record.subject), **totals(closed.meters)}


def history(lines: Iterable[Line]) -> Iterator[Row]:
    for line in lines:
        game, _, variant = line.record.subject.partition("/")
        story = read_story(line.record.detail)
        yield {
            **_stamp(line),
            "game": game,
            "variant": variant,
            "free": line.record.free,
            **{name: getattr(story, name) for name in _TOLD},
            "cards": story.cards.split(),
            "choices": story.choices.split(),
        }


def bonuses(lines: Iterable[Line]) -> Iterator[Row]:
    for line in lines:
        bonus = line.record
        yield {
            **_stamp(line),
            "game": bonus.subject,
            "ante": int(bonus.detail),
            "amount": bonus.cents,
        }


def events(lines: Iterable[Line]) -> Iterator[Row]:
    for line in lines:
        record = line.record
        name = record.subject if record.kind in ("event", "opening") else record.kind
        yield {**_stamp(line), "event": name, "amount": record.cents, "detail": record.detail}


def _stamp(line: Line) -> Row:
    return {"seq": line.seq, "time": line.time.isoformat(timespec="seconds")}
