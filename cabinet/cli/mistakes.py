"""`cabinet mistakes`: worked out from the history, under the pays that each game had."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import islice

from cabinet import progress
from cabinet.cli import dates, logs, output, printing, progress_bar, source
from cabinet.cli.streams import say
from cabinet.games.registry import GAMES
from cabinet.journal.identity import Identity
from cabinet.journal.lines import JournalLine
from cabinet.journal.reader import Reader
from cabinet.model import Document
from cabinet.notation import Notation
from cabinet.operator import gap_notes
from cabinet.operator.past_rounds import PastRounds, game_of, newest_first
from cabinet.operator.report_tables import READING, ReportTable, with_progress
from cabinet.translation import tr

add_arguments = logs.add_arguments

_TABLE = ("time", "variant", "free", "stake", "cards", "hold", "best", "cost", "exception", "chart")
_FINER = 3  # More decimals than money has, since a close call costs far less than a cent.
_CSV = ("seq", "game", *_TABLE, "line", "ev", "best_ev", "currency")


def run(args: Namespace) -> None:
    span, capped = dates.span(args), args.format == "table" and args.last is None
    with source.opened(args) as (reader, whose, _), progress_bar.beside(args.format):
        review = _Review(reader)
        rows: Iterable[Document]
        if last := logs.TABLE_ROWS if capped else args.last:
            with progress.task(READING):
                rows = list(islice(review.mistakes(newest_first(reader, span)), last + capped))
            more, rows = len(rows) > last, rows[:last][::-1]
            if more:
                say(tr("The newest {n}. For more, use --last N or --format csv.", n=last))
        else:
            rows = review.mistakes(with_progress(reader, reader.log("games", span=span)))
        output.print_bom(args)
        _print(args.format, rows, whose, reader.state().notation)
        notes = [*gap_notes.for_days(reader, span), *review.notes()]
    output.print_notes(notes)


class _Review:
    def __init__(self, reader: Reader) -> None:
        self._past, self._left_out = PastRounds(reader), 0
        self._teachers = {name: game.teacher() for name, game in GAMES.items()}

    def mistakes(self, lines: Iterable[JournalLine]) -> Iterator[Document]:
        for line in lines:
            if not (teacher := self._teachers.get(game_of(line))):
                continue
            if not (played := self._past.at(line)):
                self._left_out += 1
            elif mistake := teacher.mistake(played):
                yield {
                    "seq": line.seq,
                    "time": line.iso_time,
                    "currency": line.currency,
                    "game": played.game.name,
                    "variant": played.variant,
                    "free": line.record.free,
                    "stake": played.stake,
                    **mistake,
                }

    def notes(self) -> Iterator[str]:
        if self._left_out:
            yield tr("Games left out, since their pays are not on record: {n}", n=self._left_out)


def _print(form: str, rows: Iterable[Document], whose: Identity, notation: Notation) -> None:
    def cards(held: list[str]) -> str:
        return " ".join(held) or tr("none")

    def cost(row: Document) -> str:
        return notation.format(row["currency"]).written(round(row["cost"] * 10**_FINER), _FINER)

    formats: output.Formats = {"hold": cards, "best": cards, "chart": tr}
    amounts: output.Formats = {
        "stake": lambda row: notation.money(row["stake"], row["currency"]),
        "cost": cost,
    }
    found = ReportTable(_TABLE if form == "table" else _CSV, rows)
    printing.print_signed(
        form, found, whose, {**formats, **printing.local_dates(notation)}, amounts
    )
