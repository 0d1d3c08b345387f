"""A backup is one file: the journal at one moment, with its backend and its settings."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from msgspec import json

from cabinet.errors import Refusal
from cabinet.games.contest import ContestTable
from cabinet.games.registry import GAMES
from cabinet.journal import recovery, schema, store, witness
from cabinet.journal.audit import audit
from cabinet.journal.folder import Damaged, Folder, sync, write_durably
from cabinet.journal.reader import STORE_ERRORS, reading
from cabinet.machine.books import Record
from cabinet.machine.state import OUT_OF_SERVICE, State
from cabinet.model import Value, money

SPARE_BYTES = 4 * store.RESERVE_BYTES  # A backup must never be what fills the cabinet's disk.


class Restored(Value, frozen=True):
    state: State
    archive: Path | None


def back_up(folder: Folder, path: Path, settings: str) -> None:
    """Safe while the cabinet runs. The file appears whole or not at all."""
    if path.exists():
        raise Refusal(f"{path} exists already. Give the backup another name.")
    draft = path.with_name(f".{path.name}.new")
    with reading(folder) as reader:
        reader.sound_state(None)
        (size,) = reader.db.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(path.parent).free < size + SPARE_BYTES:
                raise Refusal(f"{path.parent} has no room for a backup. Free some space.")
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as copy:
                reader.db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                with copy:
                    copy.execute("CREATE TABLE backup (backend TEXT, settings TEXT, crc INTEGER)")
                    label = (folder.backend, settings)
                    copy.execute("INSERT INTO backup VALUES (?, ?, ?)", (*label, _seal(label)))
            sync(draft)
            draft.replace(path)
            sync(path.parent)
        except (OSError, sqlite3.Error) as error:
            with suppress(OSError):
                draft.unlink()
            raise Refusal(f"{path} cannot be written ({error}). Choose another place.") from None


def restore(
    folder: Folder, backup: Path, now: datetime, credit: int | None, settings_path: Path | None
) -> Restored:
    """Nothing is touched until the whole backup has been audited and the credit is confirmed."""
    if not backup.is_file():
        raise Refusal(f"There is no file {backup}. Name one that `cabinet backup` wrote.")
    with folder.claim(), TemporaryDirectory(prefix=".restore-", dir=folder.path) as scratch:
        if settings_path and not os.access(settings_path.parent, os.W_OK):
            raise Refusal(f"{settings_path} cannot be written. Check it, or use --keep-settings.")
        copy = Folder(Path(scratch))
        backend, settings, state = _verified(backup, copy)
        folder.check_backend(backend)
        current = None if folder.is_new else recovery.salvage(folder).state
        state, records = _reopened(state, current, _confirmed(credit, state, current), backup.name)
        with closing(sqlite3.connect(copy.journal, isolation_level=None)) as db:
            lines = schema.stamped(records, state.books.seq - len(records) + 1, now.astimezone())
            store.append(db, json.encode(state), lines)
        kept = [path for path in (settings_path,) if path and path.exists()]
        archive = recovery.put_away(folder, now, *kept) if kept or not folder.is_new else None
        folder.condemn("a restore was interrupted")  # Locked until the last step.
        for path in recovery.journal_files(folder):
            path.unlink()
        copy.journal.replace(folder.journal)
        witness.write(folder.witness, json.encode(state), durably=True)
        folder.assign(backend)
        if settings_path:
            write_durably(settings_path, settings.encode())
        folder.damage.unlink()
        sync(folder.path)
    return Restored(state, archive)


def _seal(label: tuple[str | None, str]) -> int:
    return crc32(json.encode(label))


def _verified(backup: Path, copy: Folder) -> tuple[str, str, State]:
    shutil.copyfile(backup, copy.journal)
    try:
        with closing(sqlite3.connect(copy.journal)) as db:
            backend, settings, crc = db.execute("SELECT * FROM backup").fetchone()
            if crc != _seal((backend, settings)):
                raise Damaged(copy, "its settings fail their checksum")
            db.execute("DROP TABLE backup")
            state = schema.read_state(db)
        if wrong := [each.meter for each in audit(copy) if each.stored != each.rebuilt]:
            raise Damaged(copy, f"{wrong[0]} disagrees with its records")
    except (Damaged, *STORE_ERRORS) as error:
        cause = error.cause if isinstance(error, Damaged) else error
        raise Refusal(
            f"{backup} is not a sound backup: {cause}. Nothing was changed. Try an older one."
        ) from None
    return backend, settings, state


def _confirmed(credit: int | None, backed_up: State, current: State | None) -> int:
    """The backup's credit may have been played or paid since, so it is never believed."""
    if credit is not None:
        return credit
    if current and not (current.books.cash.credit or current.round or backed_up.books.cash.credit):
        return 0
    then, now = _standing(backed_up), _standing(current) if current else "unknown"
    raise Refusal(
        f"The backup is sound. Its credit was {then}, and the cabinet's last was {now}. Find out "
        "what the player is owed now, then run this again with --credit CENTS (0 for nothing)."
    )


def _standing(state: State) -> str:
    """All that bears on what a player is owed."""
    amount, besides = partial(money, currency=state.currency), []
    if service := state.books.cash.uncashable:
        besides.append(f"{amount(service)} of service credit, which cannot be cashed")
    if state.round and not state.free_play:
        game = GAMES[state.game](GAMES[state.game].rules_type())
        waiting = game.view(state.table(game)).win - state.round.win
        stake = amount(state.round.stake)
        besides.append(f"a game in progress: {stake} staked, {amount(waiting)} won and uncollected")
    return amount(state.cashable) + f" (besides {'; and '.join(besides)})" * bool(besides)


def _reopened(
    state: State, current: State | None, credit: int, name: str
) -> tuple[State, list[Record]]:
    """The backup's meters and high scores, with no game, payout or device count left open."""
    cash, books = state.books.cash, state.books
    records = [Record("event", 0, "restored", f"from {name}")]
    if cash.uncashable:
        records.append(Record("revoke", cash.uncashable, detail="on a restore"))
    if credit != state.cashable:
        records.append(Record("correction", credit - state.cashable, detail="on a restore"))
    for record in records:
        books = books.post(record)
    scores = {
        game: type(table)(board=table.board.signed())
        for game, table in state.tables.items()
        if isinstance(table, ContestTable)
    }
    return State(
        revision=max(state.revision, current.revision if current else 0) + 1,
        books=books,
        currency=state.currency,
        free_play=state.free_play,
        tables=scores,
        tilts=tuple(t for t in (current.tilts if current else ()) if t.name == OUT_OF_SERVICE),
        settings=state.settings,
    ), records
