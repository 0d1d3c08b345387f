"""The journal as rows for people. Amounts are cents."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from msgspec import json, structs

from cabinet.journal.schema import Line
from cabinet.machine.books import GAME_METERS, METERS, Ledger, Story
from cabinet.machine.state import State

Row = dict[str, Any]

HISTORY = ("seq", "time", "game", "variant", "free", *Story.__struct_fields__)
BONUSES = ("seq", "time", "game", "ante", "amount")
EVENTS = ("seq", "time", "event", "amount", "detail")
_STORY = json.Decoder(Story)


def lifetime(ledger: Ledger) -> dict[str, int]:
    return dict.fromkeys(METERS, 0) | ledger.meters


def meters(state: State) -> Row:
    cash = state.books.cash
    games: dict[str, dict[str, int]] = {}
    for account, figures in cash.accounts.items():
        totals = games.setdefault(account.partition("/")[0], dict.fromkeys(GAME_METERS, 0))
        for name, value in figures.items():
            totals[name] += value
    variants = {
        account.partition("/")[2]: dict.fromkeys(GAME_METERS, 0) | figures
        for account, figures in cash.accounts.items()
        if "/" in account
    }
    free = {name: state.books.free.meter(name) for name in GAME_METERS}
    return {
        "credit": cash.credit,
        **lifetime(cash),
        "games": games,
        "variants": variants,
        "free_play": free,
    }


def history(lines: Iterable[Line]) -> Iterator[Row]:
    for line in lines:
        game, _, variant = line.record.subject.partition("/")
        story = _STORY.decode(line.record.detail)
        yield {
            **_stamp(line),
            "game": game,
            "variant": variant,
            "free": line.record.free,
            **structs.asdict(story),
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
    time = datetime.fromtimestamp(line.at_ms / 1000).astimezone()
    return {"seq": line.seq, "time": time.isoformat(timespec="seconds")}
