"""The books that some lines lead to, even where records between them are lost."""

from msgspec.structs import replace

from cabinet.journal.lines import JournalLine
from cabinet.machine.books import Books, Ledger, Record


def post_line(books: Books, currency: str, line: JournalLine) -> Books:
    """`currency` is that of the books so far. The record of its change may be one that is lost."""
    record = line.record
    if currency not in ("", line.currency) and record.kind != "currency":
        books = books.exchanged(currency, line.currency)
    if record.kind == "period":
        books = replace(books, period=int(record.subject))
    for each, times in line.counts:
        books = books.post(each, times)
    return books if books.seq == line.seq else replace(books, seq=line.seq)


def balanced(books: Books, credit: int) -> Books:
    """With that credit, and none in any other currency. Corrections make up for lost records."""
    earlier = {currency: balanced(each, 0) for currency, each in books.earlier.items()}
    free, owed = _corrected(books.free, max(0, books.free.credit)), books.tickets.owed
    tickets = books.tickets.post("ticket-correction", -owed) if owed < 0 else books.tickets
    cash = _corrected(books.cash, credit)
    return replace(books, cash=cash, free=free, earlier=earlier, tickets=tickets)


def _corrected(ledger: Ledger, credit: int) -> Ledger:
    if credit != ledger.credit:
        ledger = ledger.post(Record("correction", credit - ledger.credit))
    return replace(ledger, uncashable=min(max(0, ledger.uncashable), credit))
