"""The journal as rows for people. Amounts are cents, in the currency that their row names."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import json

from cabinet.journal.lines import JournalLine
from cabinet.machine.books import (
    COUNTERS,
    GAME_METERS,
    METERS,
    TILL_METERS,
    Books,
    Ledger,
    Period,
    Totals,
    read_summary,
)
from cabinet.machine.state import State
from cabinet.model import Document
from cabinet.rules.game import game_and_variant

_GAME_AMOUNTS = ("stake", "win", "bonus", "credit_before", "credit_after")
HISTORY = ("seq", "time", "game", "variant", "free", *_GAME_AMOUNTS, "cards", "choices", "result")
BONUSES = ("seq", "time", "game", "ante", "amount")
EVENTS = ("seq", "time", "event", "amount", "detail")
TOTALS = (*METERS, *TILL_METERS, "takings")
TABLE_METERS = ("money_in", "money_out", "hand_paid", "takings", "wagered", "won", "games_played")
AMOUNTS = {*_GAME_AMOUNTS, "ante", "amount", *TOTALS}.difference(COUNTERS)


def lifetime(ledger: Ledger) -> dict[str, int]:
    return dict.fromkeys(METERS, 0) | ledger.meters


def takings(meters: Mapping[str, int]) -> int:
    paid = sum(meters.get(name, 0) for name in ("money_out", "overpaid", "hand_paid"))
    return meters.get("money_in", 0) - paid


def totals(meters: Mapping[str, int]) -> dict[str, int]:
    return {**dict.fromkeys(TOTALS, 0), **meters, "takings": takings(meters)}


def meters(state: State, within: Mapping[str, Totals] | None = None) -> Document:
    """The lifetime meters with the balances and the open period, or just those `within` a span."""
    if within is None:
        rows = {currency: _balances(books) for currency, books in state.books_by_currency.items()}
    else:
        spanned = {state.currency: Totals()} | {c: t for c, t in within.items() if t.meters}
        rows = {currency: _metered(each) for currency, each in spanned.items()}
    present, *earlier = ({**row, "currency": currency} for currency, row in rows.items())
    return {**present, "earlier_currencies": earlier}


def _metered(metered: Totals) -> Document:
    games: dict[str, dict[str, int]] = {}
    variants = {}
    for account, figures in metered.accounts.items():
        game, variant = game_and_variant(account)
        sums = games.setdefault(game, dict.fromkeys(GAME_METERS, 0))
        for name, value in figures.items():
            sums[name] += value
        if variant:
            variants[variant] = dict.fromkeys(GAME_METERS, 0) | figures
    return {**totals(metered.meters), "games": games, "variants": variants}


def _balances(books: Books) -> Document:
    return {
        "credit": books.cash.credit,
        **_metered(books.lifetime),
        "in_box": books.till.box,
        "in_hopper": books.till.hopper,
        "free_play": {name: books.free.meter(name) for name in GAME_METERS},
        "period": {"number": books.period, **totals(books.this_period.meters)},
    }


def periods(lines: Iterable[JournalLine]) -> Iterator[Document]:
    """A period in which the currency changed has a row for each."""
    for line in lines:
        for currency, part in period_parts(line).items():
            row = {**_stamp(line), "period": int(line.record.subject), **totals(part.meters)}
            yield row | {"currency": currency}


def period_parts(line: JournalLine) -> dict[str, Totals]:
    closed = json.decode(line.record.detail, type=Period)
    return {**closed.earlier, line.currency: closed}


def history(lines: Iterable[JournalLine]) -> Iterator[Document]:
    for line in lines:
        game, variant = game_and_variant(line.record.subject)
        summary = read_summary(line.record.detail)
        yield {
            **_stamp(line),
            "game": game,
            "variant": variant,
            "free": line.record.free,
            **{name: getattr(summary, name) for name in _GAME_AMOUNTS},
            "cards": summary.cards.split(),
            "choices": summary.choices.split(),
            "result": summary.result,
        }


def bonuses(lines: Iterable[JournalLine]) -> Iterator[Document]:
    for line in lines:
        bonus = line.record
        yield {**_stamp(line), "game": bonus.subject, "ante": bonus.ante, "amount": bonus.cents}


def events(lines: Iterable[JournalLine]) -> Iterator[Document]:
    for line in lines:
        record = line.record
        name = record.subject if record.kind in ("event", "opening") else record.kind
        yield {**_stamp(line), "event": name, "amount": record.cents, "detail": _detail(line)}


def _detail(line: JournalLine) -> str:
    """In English, like the details that the journal stores."""
    record = line.record
    if record.kind == "currency":
        return f"{record.detail} to {record.subject}"
    if record.kind != "gap":
        return record.detail
    if line.gap and line.gap.restored:
        return "all that happened after the backup was made"
    if line.gap and line.gap.inherited:
        return "an earlier gap, which no meter counts"
    return f"record {line.seq}" if line.first == line.seq else f"records {line.first} to {line.seq}"


def _stamp(line: JournalLine) -> Document:
    time = line.time.isoformat(timespec="seconds")
    return {"seq": line.seq, "time": time, "currency": line.currency}
