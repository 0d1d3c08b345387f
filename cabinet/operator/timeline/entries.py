"""From records to entries: a coin's pulses, a payout's coins and a game's money are one each."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cabinet.journal.lines import JournalLine
from cabinet.machine.books import POSTINGS, GameSummary, read_summary
from cabinet.machine.tilts import TILTS
from cabinet.operator.timeline import standing
from cabinet.operator.timeline.standing import Tilts

IN_PLAY = "in-play"  # What a game had staked and won by the time that something else happened.
COINS = ("coin", "test-coin")
PAID_OUT = ("payout", "test-payout", "overpay")  # These and the next are counted out in ones.
TICKETS_OUT = ("ticket-out", "ticket-test", "ticket-overpay")
_OF_A_GAME = frozenset(("stake", "raise", "win", "bonus", "ticket-win", "guest"))
_DIFFERENCES = ("difference", "ticket-difference")
# These stop nothing, but each may be a coin that earned nothing.
_UNCREDITED = frozenset(("pulse-ignored", "serial-noise", "acceptor-restarted")).union(
    ("coin-unlisted", "coin-unvalued", "coin-fraud", "coin-error")
)


class Entry(NamedTuple):
    line: JournalLine  # The last of its records.
    kind: str
    amount: int
    credit: int | None  # Real money on the meter after it, or None if lost records hide that.
    tilts: Tilts  # Those in force after it.
    pieces: int = 0  # Its pulses, or its tickets.
    summary: GameSummary | None = None
    previous: JournalLine | None = None  # Of a start: the last record before the cabinet was off.


class Folding:
    """One day's records, from how things stood before the first."""

    def __init__(
        self,
        credit_after: Callable[[int], int | None],
        previous: JournalLine | None,
        tilts: Tilts,
        settings: str,
    ) -> None:
        self._credit_after, self._previous, self._tilts = credit_after, previous, tilts
        self._credit = credit_after(previous.seq if previous else 0)
        self._pulses = standing.pulses_under(settings)
        self._entries: dict[int, Entry] = {}  # By the number of each one's last record.
        self._trains: dict[str, Entry] = {}  # Each device's newest coin.
        self._in_play: Entry | None = None  # Not listed unless something interrupts the game.
        self._mended = False  # By a recovery or a restore, since the last start.

    def entries(self, lines: Iterable[JournalLine]) -> list[Entry]:
        for line in lines:
            self._take(line)
            self._previous = line
        self._list_game_so_far()
        return list(self._entries.values())

    def _take(self, line: JournalLine) -> None:
        record, kind = line.record, line.record.kind
        posting = None if record.free else POSTINGS.get(kind)
        moved = posting.sign * record.cents if posting else 0
        if self._credit is not None:
            self._credit += moved
        if kind in _OF_A_GAME:
            if kind == "stake":
                self._tilts = ()
            if moved:
                so_far = self._in_play.amount if self._in_play else 0
                self._in_play = Entry(line, IN_PLAY, so_far + moved, self._credit, self._tilts)
        elif kind == "game":
            self._end_game(line)
        elif kind == "settings":  # The events before it say what changed.
            self._pulses = standing.pulses_under(record.detail)
        elif kind in _DIFFERENCES and not (record.cents or record.tickets):
            return  # The count was exact.
        elif not (record.free or kind == "period"):  # An event says that a period closed.
            self._list_game_so_far()
            if kind in COINS:
                self._take_coin(line)
            elif kind in PAID_OUT or kind in TICKETS_OUT:
                self._count_out(line)
            else:
                self._take_event(line)

    def _end_game(self, line: JournalLine) -> None:
        summary, net, self._in_play = read_summary(line.record.detail), 0, None
        if not line.record.free:
            self._credit, net = summary.credit_after, summary.win + summary.bonus - summary.stake
        self._entries[line.seq] = Entry(line, "game", net, self._credit, self._tilts, 0, summary)

    def _take_coin(self, line: JournalLine) -> None:
        """Other things may happen between two pulses. The coin then stands where its last did."""
        record, pulse = line.record, self._pulses.get(line.record.subject)
        cents, pulses = record.cents, 0
        if pulse and pulse.cents == cents:
            train, pulses = self._trains.get(record.subject), 1
            if (
                train
                and train.pieces
                and train.kind == record.kind
                and 0 <= line.at_ms - train.line.at_ms <= pulse.within_ms
            ):
                del self._entries[train.line.seq]
                cents, pulses = train.amount + cents, train.pieces + 1
        coin = Entry(line, record.kind, cents, self._credit, self._tilts, pulses)
        self._entries[line.seq] = self._trains[record.subject] = coin

    def _count_out(self, line: JournalLine) -> None:
        record, before = line.record, self._entries.get(line.seq - 1)
        cents, tickets = record.cents, record.tickets
        # Coins that the attendant vouched for stay apart from those that were sensed.
        alike = before and (tickets or before.line.record.detail == record.detail)
        if before and before.kind == record.kind and alike:
            del self._entries[before.line.seq]
            cents, tickets = before.amount + cents, before.pieces + tickets
        self._entries[line.seq] = Entry(
            line, record.kind, cents, self._credit, self._tilts, tickets
        )

    def _take_event(self, line: JournalLine) -> None:
        record, name = line.record, line.record.subject
        kind: str = record.kind
        self._tilts = standing.tilts_after(self._tilts, record)
        if kind == "opening":
            self._credit = record.cents
        elif kind == "gap":
            self._credit = self._credit_after(line.seq)
            self._trains.clear()
        elif kind == "event" and (name in TILTS or name in _UNCREDITED):
            kind = "fault"
        self._mended |= kind in ("opening", "gap")
        previous = None
        if (kind, name) == ("event", "started") and self._previous:
            # After a recovery or a restore, nothing says when the cabinet was last on.
            ran_until_then = record.detail or self._previous.record.subject == "stopped"
            previous = self._previous if ran_until_then and not self._mended else None
            self._mended = False
        self._entries[line.seq] = Entry(
            line, kind, record.cents, self._credit, self._tilts, previous=previous
        )

    def _list_game_so_far(self) -> None:
        if self._in_play:
            self._entries[self._in_play.line.seq], self._in_play = self._in_play, None
