"""Proving a journal: every meter rebuilt from the records, and compared with the stored one."""

from collections import deque
from collections.abc import Iterator

from msgspec import json, structs

from cabinet.journal import days, posting, stretches, tallies
from cabinet.journal.errors import RECORDS_OUT_OF_STEP, Corrupt
from cabinet.journal.folder import Folder
from cabinet.journal.lines import JournalLine
from cabinet.journal.opening import reading
from cabinet.journal.reader import Reader
from cabinet.journal.schema import INDEXED_LOGS
from cabinet.journal.tallies import Tally
from cabinet.machine.books import METERS, Books, Ledger, Period, Totals
from cabinet.machine.prize_book import PrizeBook
from cabinet.machine.ticket_book import TicketBook
from cabinet.model import Value
from cabinet.translation import phrase

CHECKING = phrase("Checking every record")


class MeterCheck(Value, frozen=True):
    meter: str
    stored: int
    rebuilt: int


def audit(folder: Folder) -> list[MeterCheck]:
    """Raises `Damaged` if the journal is not even whole enough to compare."""
    with reading(folder) as reader:
        return check_meters(reader)


def check_meters(reader: Reader) -> list[MeterCheck]:
    _check_file(reader)
    stored, rebuilt = dict(_figures(reader.state().books)), dict(_figures(_rebuilt(reader)))
    meters = stored | rebuilt
    return [MeterCheck(name, stored.get(name, 0), rebuilt.get(name, 0)) for name in meters]


def require_sound(reader: Reader) -> None:
    for check in check_meters(reader):
        if check.stored != check.rebuilt:
            raise Corrupt(f"{check.meter} disagrees with the records")


def _rebuilt(reader: Reader) -> Books:
    books, currency, wrong_period = Books(), "", None
    for line in _checked_against_days(reader):
        record = line.record
        if record.kind == "opening":  # A recovery has dealt with all that came before.
            wrong_period = None
        elif record.kind == "period":
            closed = json.decode(record.detail, type=Period)
            if _moved(closed) != _moved(books.this_period):
                wrong_period = record.subject
        books, currency = _posted(books, currency, line, reader), line.currency
    if wrong_period:
        raise Corrupt(f"the totals of period {wrong_period} disagree with its records")
    return books


def _checked_against_days(reader: Reader) -> Iterator[JournalLine]:
    """Pass on every line of a journal, and check its daily totals against them."""
    stored, today = reader.db.execute(f"{days.SELECT} ORDER BY first"), None
    disagreement = Corrupt("its daily totals disagree with its records")
    for batch in _every_line(reader):
        *closed, today = days.extended(today, batch)
        if any(day != days.from_row(stored.fetchone()) for day in closed):
            raise disagreement
        yield from batch
    if today != reader.snapshot.head.today or stored.fetchone():
        raise disagreement


def _every_line(reader: Reader) -> Iterator[list[JournalLine]]:
    """With none left out, of the journal or of any log."""
    seq = 0
    newest: dict[str, int] = {}
    for found in stretches.worked(CHECKING, reader, reader.days(), tallies.tallied):
        for line in found.lines:
            if line.first != seq + 1:
                raise Corrupt(f"record {seq + 1} is missing")
            seq = line.seq
        for log, (first, previous) in found.follows.items():
            if previous != newest.get(log, 0):
                raise tallies.out_of_its_log(first)
        newest |= found.newest
        if found.lines:
            yield found.lines
    if (seq, newest) != (reader.snapshot.head.seq, reader.snapshot.head.newest):
        raise Corrupt(RECORDS_OUT_OF_STEP)


def _posted(books: Books, currency: str, line: JournalLine, reader: Reader) -> Books:
    if not isinstance(line, Tally):
        return posting.post_line(books, currency, line)
    if books.cash.uncashable:  # How much of it is left depends on their order.
        for each in reader.between(line.first, line.seq):
            books, currency = posting.post_line(books, currency, each), each.currency
        return books
    books = posting.post_line(books, currency, line)
    for account, games in line.expected.items():
        books = books.with_games(account, games)
    return books


def _check_file(reader: Reader) -> None:
    """SQLite's own check of the indexes is slow, and reading each log through its index does it."""
    (verdict,) = reader.db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Corrupt(" ".join(verdict.split()))
    for log in INDEXED_LOGS:
        deque(reader.log(log), maxlen=0)


def _moved(period: Period) -> dict[tuple[str, str], int]:
    parts = {"": period, **period.earlier}.items()
    return {(part, name): n for part, each in parts for name, n in _period_figures(each) if n}


def _figures(books: Books) -> Iterator[tuple[str, int]]:
    yield "records", books.seq
    yield from _currency_figures(books)
    for currency, earlier in books.earlier.items():
        yield from ((f"earlier.{currency}.{name}", n) for name, n in _currency_figures(earlier))


def _currency_figures(books: Books) -> Iterator[tuple[str, int]]:
    yield from _ledger_figures(books.cash)
    yield from (("in_box", books.till.box), ("in_hopper", books.till.hopper))
    yield from books.till.meters.items()
    if (tickets := books.tickets) != TicketBook():
        yield from (("ticket_cents", tickets.ticket_cents), ("tickets_owed", tickets.owed))
        yield "in_dispenser", tickets.held
        yield from tickets.meters.items()
    yield from _prize_figures(books.prizes)
    yield "period", books.period
    yield from _period_figures(books.this_period)
    for account, totals in books.expected_totals.items():
        yield from ((f"theory.{account}.{name}", n) for name, n in structs.asdict(totals).items())
    if books.free != Ledger():
        yield from ((f"free_play.{name}", value) for name, value in _ledger_figures(books.free))


def _prize_figures(prizes: PrizeBook) -> Iterator[tuple[str, int]]:
    yield from prizes.meters.items()
    yield from ((f"prize.{name}.won", count) for name, count in prizes.won.items())
    yield from ((f"prize.{name}.taken", count) for name, count in prizes.taken.items())
    if prizes.waiting:
        yield f"prize.{prizes.waiting}.waiting", 1


def _period_figures(totals: Totals) -> Iterator[tuple[str, int]]:
    yield from ((f"period.prize.{name}", count) for name, count in totals.prizes.items())
    for account, meters in {"": totals.meters, **totals.accounts}.items():
        scope = f"period.{account}".rstrip(".")
        yield from ((f"{scope}.{name}", value) for name, value in meters.items())


def _ledger_figures(ledger: Ledger) -> Iterator[tuple[str, int]]:
    yield "credit", ledger.credit
    yield "uncashable", ledger.uncashable
    yield from (dict.fromkeys(METERS, 0) | ledger.meters).items()
    for account, meters in ledger.accounts.items():
        yield from ((f"{account}.{name}", value) for name, value in meters.items())
