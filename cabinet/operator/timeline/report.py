"""The timeline's rows. Their words are English phrases, like those of the event log."""

from collections.abc import Iterator
from datetime import datetime, time

from cabinet.journal.days import DateRange
from cabinet.journal.lines import JournalLine
from cabinet.machine.books import GameSummary
from cabinet.machine.state import State
from cabinet.model import Document
from cabinet.operator import reports
from cabinet.operator.timeline import meanings
from cabinet.operator.timeline.entries import COINS, IN_PLAY, PAID_OUT, TICKETS_OUT, Entry
from cabinet.operator.timeline.reading import Timeline
from cabinet.translation import phrase, tr

TABLE = ("time", "kind", "amount", "credit", "name", "tilts", "detail")
COLUMNS = ("seq", *TABLE, "stake", "win", "free")


def row(entry: Entry) -> Document:
    line, summary = entry.line, entry.summary
    return {
        "seq": line.seq,
        "time": line.iso_time,
        "kind": entry.kind,
        "amount": entry.amount,
        "credit": entry.credit,
        "name": line.record.subject,
        "tilts": entry.tilts,
        "detail": "; ".join(filter(None, (detail(entry), meanings.of(line.record)))),
        "stake": summary.stake if summary else None,
        "win": summary.win + summary.bonus if summary else None,
        "free": line.record.free,
        "currency": line.currency,
    }


def detail(entry: Entry) -> str:
    record = entry.line.record
    if entry.summary:
        return _game_detail(entry.summary, record.free)
    if entry.kind == IN_PLAY:
        return phrase("the game was not over yet")
    if entry.kind in COINS:
        if entry.pieces > 1:
            return phrase("{count} pulses", count=entry.pieces)
        return phrase("1 pulse") if entry.pieces else ""
    if entry.kind in TICKETS_OUT:
        return reports.tickets_in_words(entry.pieces)
    if entry.kind in PAID_OUT:
        return record.detail
    if entry.kind == "opening":
        return ""
    if entry.previous:
        return _time_off(entry, entry.previous)
    return reports.event_detail(entry.line)


def notes(timeline: Timeline, span: DateRange, state: State) -> Iterator[str]:
    """What the rows of a short span cannot show: it may lie wholly in a tilt or a power cut."""
    ends = []
    if span.from_time != time.min:
        ends.append((datetime.combine(span.first, span.from_time), True))
    if span.to_time != time.max:
        ends.append((datetime.combine(span.last, span.to_time), False))
    said = None
    for moment, is_start in ends:
        before, after = timeline.either_side(moment)
        if before and is_start:
            yield _standing(before, state)
        if after and after.previous and after != said:
            said = after
            text = phrase("The cabinet started at {time}: {detail}.")
            yield tr(text, time=_written(after.line), detail=tr(detail(after)))


def _game_detail(summary: GameSummary, free: bool) -> str:
    """With whatever kept its win off the credit meter."""
    tickets = reports.tickets_in_words(summary.tickets) if summary.tickets else ""
    return "; ".join(filter(None, (summary.result, tickets, summary.prize, "free" if free else "")))


def _standing(entry: Entry, state: State) -> str:
    known = entry.credit is not None
    credit = state.money(entry.credit or 0, entry.line.currency) if known else tr("unknown")
    text = phrase("The entry before these, at {time}, left the credit at {credit}.")
    words = tr(text, time=_written(entry.line), credit=credit)
    if entry.tilts:
        words += " " + tr("Play was stopped by: {tilts}.", tilts=", ".join(entry.tilts))
    return words


def _time_off(start: Entry, previous: JournalLine) -> str:
    """A power cut leaves no record, so only the last one before it is known."""
    if start.line.record.detail:
        return phrase("it lost power or crashed at {time} or later", time=_written(previous))
    return phrase("it had been off since {time}", time=_written(previous))


def _written(line: JournalLine) -> str:
    return f"{line.time:%Y-%m-%d %H:%M:%S}"
