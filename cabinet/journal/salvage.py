"""All that can still be read in a damaged folder, and passes its checksum."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple, cast
from zlib import crc32

from msgspec import DecodeError, json, msgpack
from msgspec.structs import replace

from cabinet.games.registry import GAMES
from cabinet.journal import (
    days,
    format1,
    game_tables,
    lines,
    schema,
    snapshot,
    upgrade,
    witness,
    writing,
)
from cabinet.journal.contents import Contents
from cabinet.journal.days import Day
from cabinet.journal.errors import Corrupt, Undecodable
from cabinet.journal.folder import Damaged, Folder
from cabinet.journal.lines import JournalLine, Row
from cabinet.journal.opening import connected
from cabinet.journal.raw_pages import RawPages, Values
from cabinet.journal.sealing_key import SealingKey
from cabinet.journal.snapshot import SettingsFile
from cabinet.machine.state import RECORDING, State
from cabinet.model import Value
from cabinet.translation import phrase

_WIDTHS = {1: len(format1.COLUMNS), 2: len(schema.COLUMNS.split())}
_BODY_COLUMNS = 3  # The state's row and each day's: a number, a body and a checksum.
_MAY_LAG = phrase("the only copy of the balances may be from some seconds before the power failed")
_LOOSE_PAGE = phrase("a page of the journal")

Lines = Callable[[], Iterator[JournalLine]]


class Balances(Value, frozen=True):
    """A state that was found, with as many of its tables as can be read."""

    source: str  # A phrase, as each doubt is. A recovery stores them in English, and shows them.
    state: State
    waiting_win: int | None = 0  # None if it cannot be known.
    playable: bool = False  # Whether the game in progress still has its table and recording.
    doubts: tuple[str, ...] = ()  # Why its credit must be confirmed before it is believed.
    metered: bool = True  # Whether its meters count records that are lost.
    short: bool = False  # Whether they had already missed some, before this damage.
    final: bool = False  # Whether SQLite says that nothing was committed after it.
    today: Day | None = None
    settings_file: SettingsFile | None = None


class Salvage(NamedTuple):
    balances: Balances | None
    lines: Iterator[JournalLine]  # In order, and in the present format.
    days: list[Day]
    last_record: int | None  # Where the records end, if SQLite can still say.


class _StateCopy(NamedTuple):
    source: str
    version: int
    body: bytes
    may_lag: bool = False  # True of a running cabinet's, unless it was surely the last written.
    final: bool = False


def open_pages(folder: Folder) -> RawPages:
    """A rescued journal is the one that was in use, whatever has taken its place."""
    if folder.rescued.exists():
        return RawPages(folder.rescued, folder.rescued.with_name(f"{folder.rescued.name}-wal"))
    return RawPages(folder.journal, folder.wal)


def newest_balances(folder: Folder) -> Balances | None:
    """Without reading the records."""
    key = SealingKey.read(folder.key)
    copy = _newest([*_by_sqlite(folder)[0], *_witnessed(folder)], key)
    return _opened(copy, key) if copy else None


def salvage(folder: Folder, pages: RawPages) -> Salvage:
    key, (stored, last_record) = SealingKey.read(folder.key), _by_sqlite(folder)
    version = max(reversed(_WIDTHS), key=lambda each: pages.widths[_WIDTHS[each]])
    read: Lines = partial(_format1_lines if version == 1 else _lines, pages)
    bodies = list(_bodies(pages))
    states = (body for body in bodies if body.startswith(b"{"))
    loose = [_StateCopy(_LOOSE_PAGE, version, body, may_lag=True) for body in states]
    copy = _newest([*stored, *_witnessed(folder), *loose], key)
    balances = _opened(copy, key, read if copy.version == version else _no_lines) if copy else None
    state = json.decode(copy.body) if copy and copy.version == version else {}
    found = upgrade.upgraded(Contents(state, read), version).lines()
    closed = [days.decode(body) for body in bodies if body.startswith(b"[")]
    today = [balances.today] if balances and balances.today else []
    return Salvage(balances, _with_unwritten(found, folder), [*closed, *today], last_record)


def _by_sqlite(folder: Folder) -> tuple[list[_StateCopy], int | None]:
    """The stored state, and the number of the last record. Another's database is refused."""
    copies, last = [], None
    if folder.rescued.exists():
        with suppress(Damaged), connected(folder) as (db, _):
            schema.format_of(db, folder.journal)
        opening = closing(sqlite3.connect(f"{folder.rescued.as_uri()}?immutable=1", uri=True))
        with suppress(Corrupt, sqlite3.DatabaseError), opening as db:
            body = snapshot.read_body(db)
            copies.append(_StateCopy(phrase("the rescued journal"), schema.VERSION, body))
    elif not folder.is_new:
        with suppress(Damaged), connected(folder) as (db, _):
            version = schema.format_of(db, folder.journal)
            with suppress(Corrupt):
                source = phrase("the journal's stored meters")
                copies.append(_StateCopy(source, version, snapshot.read_body(db), final=True))
            last = writing.newest(db)
    return copies, last


def _witnessed(folder: Folder) -> list[_StateCopy]:
    found = witness.read(folder.witness)
    if found is None or found.version > schema.VERSION:
        return []
    return [_StateCopy(phrase("the witness file"), found.version, found.body, not found.since_boot)]


def _newest(copies: list[_StateCopy], key: SealingKey | None) -> _StateCopy | None:
    """Of equals the first is taken, so they stand in the order of how far each can be trusted."""
    ages = {}
    for copy in copies:
        with suppress(Undecodable):
            if (state := _opened(copy, key).state).books.balance:
                ages[copy] = (state.books.seq, state.revision)
    return max(ages, key=ages.__getitem__, default=None)


def _no_lines() -> Iterator[JournalLine]:
    return iter(())


def _opened(copy: _StateCopy, key: SealingKey | None, read: Lines = _no_lines) -> Balances:
    stored: dict[str, game_tables.Versioned] | None
    if copy.version == schema.VERSION:
        found = snapshot.decode(copy.body)
        stored = found.tables(key)
        balances = Balances(
            copy.source,
            found.public,
            found.waiting_win,
            short=found.head.unmetered,
            today=found.head.today,
            settings_file=found.settings_file,
        )
    else:
        contents = upgrade.upgraded(Contents(json.decode(copy.body), read), copy.version)
        state, stored = upgrade.state_of(contents)
        balances = Balances(
            copy.source, state, None if state.round else 0, metered=contents.metered
        )
    readable, unreadable = game_tables.decoded(stored or {})
    state = replace(balances.state, tables=balances.state.tables | readable)
    if state.game in readable and RECORDING not in unreadable:
        balances = replace(balances, playable=True, waiting_win=state.waiting_win(GAMES))
    doubts: tuple[str, ...] = ()
    if copy.may_lag and state.running:
        doubts = (_MAY_LAG,)
    elif balances.waiting_win is None:
        doubts = (phrase("the game in progress cannot be read, and a win may have been waiting"),)
    return replace(balances, state=state, doubts=doubts, final=copy.final)


def _bodies(pages: RawPages) -> Iterator[bytes]:
    for _, copies in pages.rows(_BODY_COLUMNS):
        for _, body, crc in copies:
            if isinstance(body, str) and crc32(body.encode()) == crc:
                yield body.encode()


def _lines(pages: RawPages) -> Iterator[JournalLine]:
    for _, copies in pages.rows(_WIDTHS[2]):
        if row := next(filter(lines.is_sound, copies), None):
            yield lines.to_line(cast(Row, row))


def _format1_lines(pages: RawPages) -> Iterator[JournalLine]:
    """Each checksum continued the last, which is either as stored or as it should have been."""
    previous: dict[int, set[int]] = {0: {0}}
    for seq, copies in pages.rows(_WIDTHS[1]):
        before = previous.pop(seq - 1, set())
        computed = [(format1.checksum(row, crc), row) for row in copies for crc in before]
        sound: Values | None = next((row for crc, row in computed if crc == row[-1]), None)
        if sound:
            previous[seq] = {cast(int, sound[-1])}
            yield format1.to_line(cast(format1.Row, sound))
        else:
            written = (row[-1] for row in copies if isinstance(row[-1], int))
            previous[seq] = {*written, *(crc for crc, _ in computed[: len(copies)])}


def _with_unwritten(found: Iterator[JournalLine], folder: Folder) -> Iterator[JournalLine]:
    last = 0
    for line in found:
        last = line.seq
        yield line
    try:
        rows = msgpack.decode(folder.unwritten.read_bytes(), type=list[list[object]])
    except (FileNotFoundError, DecodeError, UnicodeError):
        return
    sound = (lines.to_line(cast(Row, row)) for row in rows if row and lines.is_sound(row))
    yield from (line for line in sound if line.seq > last)
