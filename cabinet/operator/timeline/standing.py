"""How things stood after a record, found without reading all that came before it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import json

from cabinet.journal import days
from cabinet.journal.days import Day
from cabinet.journal.reader import Reader
from cabinet.machine.books import Record, implied_credit, read_summary
from cabinet.machine.state import BILLS
from cabinet.machine.tilts import TILTS

_PULSE_TABLES = {"coin": "pulse_acceptor", BILLS: "bill_validator"}
_USUAL_GAP_MS = {"coin": 250, BILLS: 500}  # Release 0.1.0 had no such setting.
_STORAGE_TILTS = ("disk-full", "disk-failing")  # No state holds these, so a restart ends them.

Tilts = tuple[str, ...]


class Pulse(NamedTuple):
    cents: int
    within_ms: int  # Of the one before, if they are of one coin.


class CreditFinder:
    """Adds up the daily totals, from whichever end of the journal no gap or recovery hides."""

    def __init__(self, reader: Reader, every_day: Sequence[Day]) -> None:
        self._reader, self._days = reader, every_day
        self._breaks = [line.seq for line in reader.log("gaps")]
        self._moved = [implied_credit(day.totals.meters) for day in every_day]

    def after(self, seq: int, at: int) -> int | None:
        """`at` is the place of that record's day, or of the day that begins just after it."""
        day = self._days[at]
        if self._breaks and self._breaks[0] <= seq < self._breaks[-1]:
            return None
        if seq < day.first:
            rest_of_day = self._moved[at]
        else:
            later = days.totals_of(self._reader.between(seq + 1, day.last))
            rest_of_day = implied_credit(later.meters)
        if self._breaks and seq < self._breaks[0]:
            return sum(self._moved[: at + 1]) - rest_of_day
        return self._reader.state().books.cash.credit - sum(self._moved[at + 1 :]) - rest_of_day


def tilts_at(reader: Reader, seq: int) -> Tilts:
    """Nothing is staked in a tilt, so only the events since the last stake can matter."""
    stake = reader.last_of(("stake",), seq)
    tilts: Tilts = ()
    for line in reader.log("events", after=stake.seq if stake else 0, before=seq + 1):
        tilts = tilts_after(tilts, line.record)
    return tilts


def tilts_after(tilts: Tilts, record: Record) -> Tilts:
    name = record.subject
    if record.kind in ("gap", "opening"):
        return ()  # Their ends may be among what was lost.
    if record.kind != "event":
        return tilts
    if name in TILTS:
        return tilts if name in tilts else (*tilts, name)
    ended: Iterable[str] = ()
    if name == "tilt-reset":
        ended = (record.detail,)
    elif name == "restored":
        ended = tilts
    elif name == "started":
        ended = _STORAGE_TILTS
    elif (cleared := name.removesuffix("-cleared")) in TILTS and not TILTS[cleared].latches:
        ended = (cleared,)
    return tuple(each for each in tilts if each not in ended)


def settings_at(reader: Reader, seq: int) -> str:
    """As JSON. Today's stand in for any that are lost, or that come later on the first day."""
    newest = reader.state().settings
    if newest > seq and (line := reader.last_of(("game", "settings"), seq)):
        record = line.record
        if record.kind == "settings":
            return record.detail
        return reader.settings(read_summary(record.detail).settings) or reader.settings(newest)
    return reader.settings(newest)


def pulses_under(settings: str) -> Mapping[str, Pulse]:
    """The devices whose every pulse is a record. Any other makes one record for a coin."""
    document = json.decode(settings or "{}")
    return {
        device: Pulse(
            table["pulse_cents"],
            table.get("train_gap_ms", _USUAL_GAP_MS[device]) + table["max_pulse_ms"],
        )
        for device, key in _PULSE_TABLES.items()
        if (table := document.get(key)) and table.get("pulse_cents")
    }
