"""The way out of a locked folder: archive it, and make a journal of all that can be read."""

from contextlib import closing
from datetime import datetime
from itertools import takewhile
from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from cabinet import progress
from cabinet.errors import Refusal
from cabinet.journal import audit, opening, replacement, salvage, schema, snapshot, writing
from cabinet.journal.errors import Undecodable
from cabinet.journal.folder import Damaged, Folder
from cabinet.journal.gaps import GapMarker
from cabinet.journal.lines import Gap, gap_record, opening_record, stamped
from cabinet.journal.owed_after_recovery import OwedAfterRecovery
from cabinet.journal.replacement import Replacement
from cabinet.journal.roll_forward import OPERATOR, RollForward
from cabinet.journal.salvage import Balances
from cabinet.journal.sealing_key import SealingKey
from cabinet.journal.snapshot import JournalHead
from cabinet.machine.books import Record
from cabinet.machine.state import State
from cabinet.model import Value
from cabinet.translation import phrase, tr

_GAPS_NAMED = 5
_WIN_KEPT = phrase(
    "It will be kept, so leave it out of the credit. If it has since been collected or lost, add "
    "--drop-game."
)
_GAME_ENDS = phrase("The game, with {stake} staked, will end and add nothing to the credit.")
_CREDIT_NEEDED = phrase(
    "{known} Find out what the player is owed, then run this again with --credit CENTS (0 for "
    "nothing)."
)


class Recovery(Value, frozen=True):
    cause: str
    source: str
    state: State
    archive: Path
    notes: tuple[str, ...]  # What was lost, and what became of the game and the payout.


def recover(
    folder: Folder,
    now: datetime,
    credit: int | None = None,
    *,
    drop_game: bool = False,
    currency: str = "$",
) -> Recovery | None:
    """None if the journal is sound.

    `credit` overrules the credit that can be salvaged. `currency` is used only if none can be.
    """
    if not folder.path.is_dir():
        raise Refusal("There is no folder {path}. Name the cabinet's own with --data.", path=folder)
    with folder.claim():
        plan = replacement.finish(folder)
        if not (plan and plan.cause):
            if (cause := _damage(folder, drop_game)) is None:
                return None
            plan = Replacement(replacement.archive_name(folder, now), cause=cause)
            plan = _rebuild(folder, plan, now.astimezone(), credit, drop_game, currency)
        state = opening.check_startable(folder)
    return Recovery(plan.cause, tr(plan.source), state, folder.archive / plan.archive, plan.notes)


def _damage(folder: Folder, drop_game: bool) -> str | None:
    """What is wrong, if anything. Damage locks the folder, whether or not it is then recovered."""
    key = SealingKey.read(folder.key) or SealingKey()
    try:
        with opening.reading(folder, key) as found:
            audit.require_sound(found)
            opening.unsealed(found, key)
            schema.check_writable(folder.journal)
    except Damaged as damage:
        salvage.newest_balances(folder)  # Which refuses another program's file.
        return folder.mark_damaged(damage.cause).cause
    except Undecodable:
        if not drop_game:
            raise
        return "its state or a game's table cannot be read by this release"
    return None


def _rebuild(
    folder: Folder,
    plan: Replacement,
    now: datetime,
    credit: int | None,
    drop_game: bool,
    currency: str,
) -> Replacement:
    key = SealingKey.read(folder.key) or SealingKey()
    with replacement.drafting(folder) as draft:
        with closing(salvage.open_pages(folder)) as pages, writing.open_draft(draft) as db:
            found, lines, days, last_record = salvage.salvage(folder, pages)
            end = found.state.books.seq if found else 0
            if found and found.final:  # Any later record is from a commit that was torn.
                lines = takewhile(lambda line: line.seq <= end, lines)
            currency = (found and found.state.currency) or currency
            marker = GapMarker(days, end if found and found.metered else 0, currency, now)
            roll_forward = RollForward(found)
            # With no state at all, nobody knows how many records there were: one gap says so.
            marked = marker.marked(lines, end if found else 1)
            marked = progress.counted(phrase("Saving the records"), marked, end, attrgetter("seq"))
            head = writing.create(db, roll_forward.following(marked))
            found = roll_forward.balances(last_record)
            if not found.state.currency:
                found = replace(found, state=replace(found.state, currency=currency))
            if credit is None and (found.doubts or (drop_game and found.state.round)):
                raise _ask_for_credit(folder, found, drop_game)
            plan = replace(plan, source=found.source)
            first = _opening_records(found, plan, head)
            owed = OwedAfterRecovery(_opened(found, len(first)), credit, drop_game)
            state = replace(owed.state, revision=owed.state.revision + 1)
            records = (*first, *owed.records)
            head = writing.extend(db, head, stamped(records, state, now))
        plan = replace(plan, notes=(_losses(marker.lost, found), *owed.notes))
        newest = snapshot.taken(state, head, key, found.settings_file)
        replacement.put_in_place(folder, newest, key, plan)
    return plan


def _opening_records(found: Balances, plan: Replacement, head: JournalHead) -> tuple[Record, ...]:
    source, archive = f"balances from {plan.source}", f"archived in {plan.archive}"
    notes = (plan.cause, source, *found.doubts, archive)
    forgotten = found.short and not head.unmetered
    return (
        *([gap_record(Gap(1, None, metered=False, inherited=True))] if forgotten else []),
        opening_record(found.state.books),
        Record("event", 0, "recovered", "; ".join(filter(None, notes))),
    )


def _opened(found: Balances, records: int) -> Balances:
    """As it stands after the opening records."""
    books = replace(found.state.books, seq=found.state.books.seq + records)
    return replace(found, state=replace(found.state, books=books))


def _ask_for_credit(folder: Folder, found: Balances, drop_game: bool) -> Refusal:
    state, amount = found.state, found.state.money
    why = "; ".join(map(tr, found.doubts)) or tr("the game in progress is to be dropped")
    words = [tr("In {folder}, {why}.", folder=folder, why=why)]
    if found.source != OPERATOR:
        words.append(tr("The last credit known was {cents} cents.", cents=state.books.cash.credit))
    if service := state.books.cash.uncashable:
        words.append(tr("Of that, {amount} was service credit.", amount=amount(service)))
    if payout := state.payout:
        words.append(tr("Of that, {amount} was being paid out.", amount=amount(payout.cents)))
    if found.waiting_win:
        words.append(tr("A win of {win} was waiting besides.", win=amount(found.waiting_win)))
    if found.waiting_win and not drop_game:
        words.append(tr(_WIN_KEPT))
    elif state.round and not state.free_play:
        words.append(tr(_GAME_ENDS, stake=amount(state.round.stake)))
    return Refusal(_CREDIT_NEEDED, known=" ".join(words))


def _losses(lost: list[range], found: Balances) -> str:
    if found.source == OPERATOR:
        return tr("No record could be read. The meters begin again.")
    if not lost:
        return tr("Every record that was found is kept, and none is missing.")
    named = [
        f"{run[0]:,}" if len(run) == 1 else tr("{first:,} to {last:,}", first=run[0], last=run[-1])
        for run in lost[:_GAPS_NAMED]
    ]
    if more := lost[_GAPS_NAMED:]:
        named.append(tr("and {count:,} more", count=sum(map(len, more))))
    runs = ", ".join(named)
    return tr("Lost, and marked as gaps: records {runs}. All the others are kept.", runs=runs)
