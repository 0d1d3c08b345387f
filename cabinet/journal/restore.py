"""Putting a backup in place of a folder's journal."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from cabinet.errors import Refusal, legible
from cabinet.journal import (
    audit,
    clock_check,
    days,
    owner_files,
    replacement,
    salvage,
    settings_files,
    snapshot,
    writing,
)
from cabinet.journal.backup import Backup, continues, unpack
from cabinet.journal.folder import Folder
from cabinet.journal.lines import Gap, gap_record, opening_record, stamped
from cabinet.journal.opening import reading
from cabinet.journal.owed_after_restore import confirmed_credit
from cabinet.journal.replacement import Replacement
from cabinet.journal.salvage import Balances
from cabinet.journal.sealing_key import SealingKey
from cabinet.machine.books import Record, Totals, ticket_record
from cabinet.machine.state import OUT_OF_SERVICE, State
from cabinet.model import Value
from cabinet.translation import phrase, tr

_BOX_AS_IT_WAS = phrase(
    "The cash box is taken to hold {amount}, as it did. If it has been filled or emptied since, the"
    " next collection will show that difference."
)
_COLLECTED = phrase(
    "Period {n} is closed, with no share due again. The cash box is taken to be empty."
)
_KNOWN = phrase("The present books know what was collected since the backup, and are followed.")
_CLOCK_BEHIND = phrase(
    "The clock is behind the backup's records, which reach {time}. Set it in the menu, under "
    "Machine > Date and time."
)


class Restored(Value, frozen=True):
    state: State
    archive: Path | None
    settings_files: tuple[Path, ...]
    notes: tuple[str, ...]  # Phrases: the restored settings may bring another language.


def restore(
    folder: Folder,
    backup: Path,
    now: datetime,
    credit: int | None,
    settings_path: Path | None,
    *,
    named: bool = True,
    service_credit: int = 0,
    collected: bool = False,
) -> Restored:
    """Nothing is touched until the whole backup has been audited and the credit is confirmed.

    With no `settings_path` the settings and the owner's files are left alone. `named` is whether
    the operator chose it. `service_credit` is given besides `credit`. `collected` is the
    operator's word that the backup's open period has since been collected and closed.
    """
    with folder.claim():
        finished = replacement.finish(folder)
        with replacement.drafting(folder) as draft:
            found = unpack(backup, draft, replacement.new_files(folder))
            if found.backend:
                folder.check_backend(found.backend)
            current = salvage.newest_balances(folder)
            ran_on = (current and current.settings_file) or found.snapshot.settings_file
            files, notes = settings_files.chosen(folder, settings_path, named, ran_on)
            owner_files.check_room_for(found.files, files)
            restore_id = crc32(json.encode((found.snapshot.state, credit)), collected)
            if state := _done_already(folder, restore_id, files, found.settings):
                plan = finished or Replacement(
                    notes=(phrase("It had been restored already."), *notes)
                )
                return _result(folder, state, files, plan)
            owed = confirmed_credit(credit, found.snapshot, current)
            name = legible(backup.name)
            state, records, more = _restored_state(found, current, owed, name, collected)
            if found.latest and clock_check.is_behind(now, found.latest):
                more.insert(0, phrase(_CLOCK_BEHIND, time=f"{found.latest:%Y-%m-%d %H:%M}"))
            if service_credit:
                records.append(Record("grant", service_credit, detail="service credit"))
                state = replace(state, books=state.books.post(records[-1]))
            with writing.open_draft(draft) as db:
                lines = stamped(records, state, now.astimezone())
                head = writing.extend(db, found.snapshot.head, lines)
            replacing = not folder.is_new or any(path.exists() for path in files)
            strays = owner_files.strays(found.origin.theme, found.files, files)
            plan = Replacement(
                archive=replacement.archive_name(folder, now) if replacing else "",
                backend=found.backend,
                settings=found.settings,
                settings_files=tuple(map(os.fsencode, files)),
                notes=tuple(map(tr, (*more, *notes))),
                serial=found.origin.own_serial,
                owner_files=found.files,
                strays=tuple(map(os.fsencode, strays)),
            )
            key = SealingKey.read(folder.key) or SealingKey()
            newest = replace(snapshot.taken(state, head, key, ran_on), restored=restore_id)
            replacement.put_in_place(folder, newest, key, plan)
    return replace(_result(folder, state, files, plan), notes=(*more, *notes))


def _result(folder: Folder, state: State, files: tuple[Path, ...], plan: Replacement) -> Restored:
    archive = folder.archive / plan.archive if plan.archive else None
    return Restored(state, archive, files, plan.notes)


def _done_already(
    folder: Folder, restore_id: int, files: tuple[Path, ...], text: str
) -> State | None:
    """So that running a restore again, not knowing how far it got, does not do it twice."""
    if all(path.exists() and path.read_bytes() == text.encode() for path in files):
        with suppress(Refusal), reading(folder) as reader:
            if reader.snapshot.restored == restore_id:
                audit.require_sound(reader)
                return reader.state()
    return None


def _restored_state(
    backup: Backup, current: Balances | None, credit: int, name: str, collected: bool
) -> tuple[State, list[Record], list[str]]:
    """The backup's meters and high scores, with no game, payout or device count left open."""
    state, today = backup.snapshot.public, backup.snapshot.head.today
    replaced = current.state if current else State()
    books, records, notes = state.books, [], []

    def post(*more: Record) -> None:
        nonlocal books
        for record in more:
            records.append(record)
            books = books.post(record)

    if current is None or _lifetimes(replaced) != _lifetimes(state):
        since, until = days.dates_after(
            state.books.seq, today.day if today else None, current.today if current else None
        )
        post(gap_record(Gap(1, since, metered=False, restored=True, until=until)))
    post(Record("event", 0, "restored", f"from {name}"))
    if collected and continues(replaced, state):
        collected = False
        notes.append(_KNOWN)
    number = books.period
    if collected or number < replaced.books.period:
        post(
            Record("period", 0, str(number), json.encode(books.this_period).decode()),
            Record("event", 0, "period-closed", f"period {number}, as it was after the backup"),
        )
        again = phrase("Period {n} was closed after the backup was made, so it is closed again.")
        notes.append(phrase(_COLLECTED if collected else again, n=number))
    # No number is given to two periods, and the coins stay where they really are.
    period = replaced.books.period
    present = books.in_period(period) if books.period < period else books
    if continues(replaced, state):
        box, hopper = replaced.books.till.box, replaced.books.till.hopper
        present = replace(present, till=replace(present.till, box=box, hopper=hopper))
        present = replace(
            present, tickets=replace(present.tickets, held=replaced.books.tickets.held)
        )
    elif collected:
        present = present.emptied()
    else:
        notes.append(phrase(_BOX_AS_IT_WAS, amount=state.money(books.till.box)))
    # A prize that the backup had waiting may have been handed over since.
    stock = replaced if continues(replaced, state) else state
    prizes = replace(present.prizes, waiting=replaced.books.prizes.waiting)
    present = replace(present, prizes=replace(prizes, taken=stock.books.prizes.taken))
    notes += _prize_notes(state, replaced)
    if present != books:
        post(opening_record(present))
    if (
        current
        and (ticket_cents := replaced.books.tickets.ticket_cents) != books.tickets.ticket_cents
    ):
        post(Record("redemption", ticket_cents))  # The credit is owed on today's terms.
    if service := books.cash.uncashable:
        post(Record("revoke", service, detail="on a restore"))
    if difference := credit - books.cash.credit:
        post(Record("correction", difference, detail="on a restore"))
    # The backup's tickets may have been paid since. Only the replaced journal knows what is owed.
    was_owed, owed = books.tickets.owed, replaced.books.tickets.owed
    if owed != was_owed:
        post(ticket_record("ticket-correction", owed - was_owed))
    if batch := replaced.ticket_batch:
        post(ticket_record("ticket-doubt", batch.tickets))
    if owed:
        notes.append(phrase("Tickets owed, which wait for the attendant: {n:,}.", n=owed))
    elif was_owed:
        notes.append(
            phrase("Tickets that the backup owed, and are taken as paid: {n:,}.", n=was_owed)
        )
    restored = State(
        revision=max(state.revision, replaced.revision) + 1,
        books=books,
        currency=state.currency,
        notation=state.notation,
        free_play=state.free_play,
        tables=state.tables,
        tilts=tuple(tilt for tilt in replaced.tilts if tilt.name == OUT_OF_SERVICE),
        settings=state.settings,
        tickets_by_hand=owed > 0,
        prizes=state.prizes,
    )
    return restored, records, notes


def _prize_notes(backed_up: State, replaced: State) -> Iterator[str]:
    if waiting := replaced.books.prizes.waiting:
        yield phrase("A prize still waits to be claimed: {prize}.", prize=waiting)
    elif waited := backed_up.books.prizes.waiting:
        yield phrase(
            "The prize that the backup had waiting is taken as claimed: {prize}.", prize=waited
        )
    if backed_up.prizes and not continues(replaced, backed_up):
        yield phrase("The stock of prizes is as it was at the backup. Check it in the menu.")


def _lifetimes(state: State) -> dict[str, Totals]:
    every = state.books_by_currency
    return {currency: books.lifetime for currency, books in every.items() if books.lifetime.meters}
