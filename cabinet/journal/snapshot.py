"""What each commit stores beside its records: the state, and where the records have got to."""

import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from msgspec import DecodeError, json, msgpack
from msgspec.structs import replace

from cabinet.games.registry import GAMES
from cabinet.journal import best_wins, days, game_tables
from cabinet.journal.days import Day
from cabinet.journal.errors import Corrupt, Undecodable
from cabinet.journal.lines import JournalLine, Row, log_of, to_row
from cabinet.journal.sealing_key import SealingKey
from cabinet.machine.state import State
from cabinet.model import Value
from cabinet.rules.scores import HighScores
from cabinet.translation import phrase

_TABLE_UNREADABLE = phrase(
    "The stored table of {game} is undamaged, but cannot be read ({problem}). Install the release "
    "that wrote it, or give it up with: cabinet recover --drop-game"
)
_STATE_UNREADABLE = phrase(
    "The stored state is undamaged, but cannot be read ({error}). Install the release that wrote "
    "it, or restore a backup."
)


class JournalHead(Value, frozen=True):
    """The end of the records. Reading starts from here, so it can tell when one is missing."""

    newest: dict[str, int] = {}  # The number of each log's last record.
    today: Day | None = None  # The earlier days are in a table.
    unmetered: bool = False  # Whether some gap is in no meter. It outlasts that gap's own record.
    wins: best_wins.BestWins = {}

    @property
    def seq(self) -> int:
        return self.today.last if self.today else 0


class Batch(NamedTuple):
    rows: list[Row]
    closed_days: list[Day]
    head: JournalHead


class SettingsFile(Value, frozen=True):
    """Where the cabinet was saving its settings. Paths are bytes, as they need not be UTF-8."""

    file: bytes
    data_folder: bytes

    @classmethod
    def at(cls, file: Path, data_folder: Path) -> "SettingsFile":
        home = os.path.realpath(file.parent)
        return cls(os.fsencode(Path(home, file.name)), os.fsencode(data_folder))


class Snapshot(Value, frozen=True):
    """All but `sealed` is public: anyone who may run reports can read it."""

    state: State = State()  # Without its tables.
    head: JournalHead = JournalHead()
    sealed: bytes = b""  # The tables, and the recording of the round in progress.
    scores: dict[str, HighScores] = {}
    waiting_win: int = 0  # Cents that the player has won, and that are not on the credit meter yet.
    settings_file: SettingsFile | None = None
    restored: int | None = None  # Identifies the restore that wrote it, if one did.

    @property
    def public(self) -> State:
        """The state, with only the high scores on its tables."""
        return replace(self.state, tables=game_tables.with_scores(self.scores))

    def tables(self, key: SealingKey | None) -> dict[str, game_tables.Versioned] | None:
        """As they were stored, or None if this is not their key."""
        if not self.sealed:
            return {}
        plain = key.open(self.sealed) if key else None
        return None if plain is None else _read_tables(plain)


_read_tables = msgpack.Decoder(dict[str, game_tables.Versioned]).decode


def batch(head: JournalHead, lines: Sequence[JournalLine]) -> Batch:
    """What must be stored to add these lines."""
    newest, rows = dict(head.newest), []
    for line in lines:
        back = 0
        if log := log_of(line.record.kind, line.record.free):
            back, newest[log] = line.seq - newest.get(log, 0), line.seq
        rows.append(to_row(line, back))
    touched = days.extended(head.today, lines)
    unmetered = head.unmetered or any(line.gap and not line.gap.metered for line in lines)
    today, wins = touched[-1] if touched else None, best_wins.extended(head.wins, lines)
    return Batch(rows, touched[:-1], JournalHead(newest, today, unmetered, wins))


def taken(
    state: State, head: JournalHead, key: SealingKey, settings_file: SettingsFile | None
) -> Snapshot:
    # MessagePack gives true and false one length, which the padding alone would not ensure.
    sealed = key.seal(msgpack.encode(game_tables.versioned(state.tables))) if state.tables else b""
    public = (game_tables.high_scores(state.tables), state.waiting_win(GAMES))
    return Snapshot(replace(state, tables={}), head, sealed, *public, settings_file)


def with_tables(state: State, stored: dict[str, game_tables.Versioned]) -> State:
    decoded, problems = game_tables.decoded(stored)
    for game, problem in problems.items():
        raise Undecodable(_TABLE_UNREADABLE, game=game, problem=problem)
    return replace(state, tables=decoded)


def decode(body: bytes) -> Snapshot:
    try:
        return json.decode(body, type=Snapshot)
    except DecodeError as error:
        raise undecodable(error) from None


def undecodable(error: DecodeError) -> Undecodable:
    return Undecodable(_STATE_UNREADABLE, error=error)


def read_body(db: sqlite3.Connection) -> bytes:
    """The state table's one row, in any format."""
    body, crc = db.execute("SELECT CAST(body AS BLOB), crc FROM state").fetchone() or (None, None)
    if body is None or not body.startswith(b"{"):  # A day's row has a good checksum too.
        raise Corrupt("the credit and meters are missing")
    if crc32(body) != crc:
        raise Corrupt("the stored credit and meters fail their checksum")
    return bytes(body)
