"""The journal as rows for people. Amounts are cents, in the currency that their row names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache

from cabinet.journal.lines import JournalLine
from cabinet.machine.books import (
    COUNTERS,
    GAME_METERS,
    METERS,
    REDEEMED,
    TILL_METERS,
    Books,
    Totals,
    read_period,
    read_summary,
)
from cabinet.machine.prize_book import PRIZE_METERS, PRIZE_POSTINGS, PrizeBook
from cabinet.machine.state import State
from cabinet.machine.ticket_book import TICKET_METERS, TICKET_POSTINGS, TicketBook
from cabinet.model import Document
from cabinet.rules.game import game_and_variant
from cabinet.translation import phrase

_GAME_AMOUNTS = ("stake", "win", "bonus", "credit_before", "credit_after")
HISTORY = ("seq", "time", "game", "variant", "free", *_GAME_AMOUNTS, "cards", "choices", "result")
BONUSES = ("seq", "time", "game", "ante", "amount")
EVENTS = ("seq", "time", "event", "amount", "detail")
TOTALS = (*METERS, *TILL_METERS, "takings")
TABLE_METERS = ("money_in", "money_out", "hand_paid", "takings", "wagered", "won", "games_played")
AMOUNTS = {*_GAME_AMOUNTS, "ante", "amount", "credit", *TOTALS, REDEEMED}.difference(COUNTERS)
TICKET_TOTALS = (REDEEMED, *TICKET_METERS)
TICKET_BALANCES = ("tickets_owed", "in_dispenser")
COUNTS = COUNTERS.union(TICKET_METERS, TICKET_BALANCES, PRIZE_METERS)  # All that is not money.
_IN_TABLES = ("tickets_won", "tickets_out", "tickets_hand_paid", "plays", "prizes_won")


def has_tickets(state: State) -> bool:
    """Whether it redeems, or ever has."""
    return any(books.tickets != TicketBook() for books in state.books_by_currency.values())


def has_prizes(state: State) -> bool:
    """Whether it is at an event, or ever has been."""
    every = state.books_by_currency.values()
    return bool(state.prizes) or any(books.prizes != PrizeBook() for books in every)


def prize_names(state: State) -> tuple[str, ...]:
    """Those on offer, the best first, and then any others that were ever won."""
    won = (name for books in state.books_by_currency.values() for name in books.prizes.won)
    return tuple(dict.fromkeys((*state.stock, *won)))


def prize_column(name: str) -> str:
    """The prefix keeps it apart from the meters, and keeps a spreadsheet from running it."""
    return f"prize: {name}"


def mode_meters(state: State) -> tuple[str, ...]:
    """The meters that only some cabinets have, and that the reports of others leave out."""
    tickets = TICKET_TOTALS if has_tickets(state) else ()
    return (*tickets, *PRIZE_METERS) if has_prizes(state) else tickets


def meter_columns(state: State, table: bool) -> tuple[str, ...]:
    """A table has room for the chief ones. A mode's own replace any that never moved."""
    more = mode_meters(state)
    if not table:
        return *TOTALS, *more
    if not more:
        return TABLE_METERS
    lifetimes = [totals(books.lifetime.meters) for books in state.books_by_currency.values()]
    moved = (name for name in TABLE_METERS if any(each[name] for each in lifetimes))
    return *moved, *(name for name in more if name in _IN_TABLES)


def history_columns(state: State) -> tuple[str, ...]:
    more = {"tickets": has_tickets(state), "prize": has_prizes(state)}
    return *HISTORY, *(name for name, used in more.items() if used)


def lifetime(state: State) -> dict[str, int]:
    """The players' meters."""
    moved = state.books.lifetime.meters
    return {name: moved.get(name, 0) for name in (*METERS, *mode_meters(state))}


def takings(meters: Mapping[str, int]) -> int:
    paid = sum(meters.get(name, 0) for name in ("money_out", "overpaid", "hand_paid"))
    return meters.get("money_in", 0) - paid


def totals(meters: Mapping[str, int], more: Sequence[str] = ()) -> dict[str, int]:
    """`more` are the `mode_meters`."""
    return {**dict.fromkeys((*TOTALS, *more), 0), **meters, "takings": takings(meters)}


def meters(state: State, within: Mapping[str, Totals] | None = None) -> Document:
    """The lifetime meters with the balances and the open period, or just those `within` a span."""
    more = mode_meters(state)
    if within is None:
        rows = {name: _balances(books, more) for name, books in state.books_by_currency.items()}
        if has_tickets(state):
            tickets = state.books.tickets
            rows[state.currency] |= {"tickets_owed": tickets.owed, "in_dispenser": tickets.held}
        if has_prizes(state):
            rows[state.currency] |= {
                "stock": state.stock,
                "prize": state.books.prizes.waiting or None,
            }
    else:
        spanned = {state.currency: Totals()} | {c: t for c, t in within.items() if t.meters}
        rows = {currency: _metered(each, more) for currency, each in spanned.items()}
    present, *earlier = ({**row, "currency": currency} for currency, row in rows.items())
    return {**present, "earlier_currencies": earlier}


def _metered(metered: Totals, more: Sequence[str]) -> Document:
    games: dict[str, dict[str, int]] = {}
    variants = {}
    for account, figures in metered.accounts.items():
        game, variant = game_and_variant(account)
        sums = games.setdefault(game, dict.fromkeys(GAME_METERS, 0))
        for name, value in figures.items():
            sums[name] += value
        if variant:
            variants[variant] = dict.fromkeys(GAME_METERS, 0) | figures
    return {**_counted(metered, more), "games": games, "variants": variants}


def _counted(metered: Totals, more: Sequence[str]) -> Document:
    """At an event, with how many of each prize were won."""
    prizes = {name: count for name, count in metered.prizes.items() if count}
    return {**totals(metered.meters, more), **({"prizes": prizes} if "plays" in more else {})}


def days(found: Mapping[tuple[date, str], Totals], more: Sequence[str]) -> Iterator[Document]:
    for (day, currency), metered in found.items():
        yield {"day": str(day), **_counted(metered, more), "currency": currency}


def _balances(books: Books, more: Sequence[str]) -> Document:
    return {
        "credit": books.cash.credit,
        **_metered(books.lifetime, more),
        "in_box": books.till.box,
        "in_hopper": books.till.hopper,
        "free_play": {name: books.free.meter(name) for name in GAME_METERS},
        "period": {"number": books.period, **totals(books.this_period.meters, more)},
    }


def periods(lines: Iterable[JournalLine], more: Sequence[str] = ()) -> Iterator[Document]:
    """A period in which the currency changed has a row for each."""
    for line in lines:
        for currency, part in period_parts(line).items():
            row = {**_stamp(line), "period": int(line.record.subject), **_counted(part, more)}
            yield row | {"currency": currency}


def period_parts(line: JournalLine) -> dict[str, Totals]:
    closed = read_period(line.record.detail)
    return {**closed.earlier, line.currency: closed}


def history(lines: Iterable[JournalLine], as_lists: bool = True) -> Iterator[Document]:
    """The cards and the choices are lists, or else words with spaces between."""
    names = cache(game_and_variant)
    for line in lines:
        game, variant = names(line.record.subject)
        summary = read_summary(line.record.detail)
        yield {
            "seq": line.seq,
            "time": line.iso_time,
            "currency": line.currency,
            "game": game,
            "variant": variant,
            "free": line.record.free,
            "stake": summary.stake,
            "win": summary.win,
            "bonus": summary.bonus,
            "credit_before": summary.credit_before,
            "credit_after": summary.credit_after,
            "cards": summary.cards.split() if as_lists else summary.cards,
            "choices": summary.choices.split() if as_lists else summary.choices,
            "result": summary.result,
            "tickets": summary.tickets,
            "prize": summary.prize or None,
        }


def bonuses(lines: Iterable[JournalLine]) -> Iterator[Document]:
    for line in lines:
        bonus = line.record
        yield {**_stamp(line), "game": bonus.subject, "ante": bonus.ante, "amount": bonus.cents}


def events(lines: Iterable[JournalLine]) -> Iterator[Document]:
    for line in lines:
        event = {"event": event_name(line), "amount": line.record.cents}
        yield {**_stamp(line), **event, "detail": event_detail(line)}


def event_name(line: JournalLine) -> str:
    record = line.record
    return record.subject if record.kind in ("event", "opening") else record.kind


def event_detail(line: JournalLine) -> str:
    """In English, like the details that the journal stores."""
    record = line.record
    if record.kind == "currency":
        return f"{record.detail} to {record.subject}"
    if record.kind in PRIZE_POSTINGS:
        return record.subject
    if record.kind == "redemption":
        return phrase("on, at this much a ticket") if record.cents else phrase("off")
    if record.kind == "ticket-doubt":
        return str(phrase("up to {count} uncounted, and still owed", count=record.tickets))
    if record.kind in TICKET_POSTINGS:
        return str(tickets_in_words(record.tickets))
    if record.kind != "gap":
        return record.detail
    if line.gap and line.gap.restored:
        return "all that happened after the backup was made"
    if line.gap and line.gap.inherited:
        return "an earlier gap, which no meter counts"
    return f"record {line.seq}" if line.first == line.seq else f"records {line.first} to {line.seq}"


def tickets_in_words(count: int) -> str:
    return phrase("1 ticket") if count == 1 else phrase("{n} tickets", n=count)


def _stamp(line: JournalLine) -> Document:
    return {"seq": line.seq, "time": line.iso_time, "currency": line.currency}
