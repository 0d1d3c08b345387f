"""`cabinet hint`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from cabinet.cli import options, report, streams, study
from cabinet.errors import Refusal
from cabinet.games.video_poker.game import VideoPoker
from cabinet.games.video_poker.variants import MAX_BET, VARIANTS
from cabinet.odds.notation import read_hand
from cabinet.odds.solvers.draws import Holds

MAX_LINE = 1000

_COLUMNS = ("cards", "hand", "hold", "ev")
_FORMATS: report.Formats = {"hold": lambda cards: " ".join(cards) or "none", "ev": "{:.6f}".format}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "hand", nargs="*", help="five cards, such as As Td 2c 10h 7s; or one hand a line on stdin"
    )
    study.add_terms(parser)
    report.add_format(parser)
    parser.set_defaults(game=VideoPoker.name)


def run(args: Namespace) -> int:
    game, bets = study.chosen(args, options.settings(args))
    variant = VARIANTS[bets[0].variant]
    holds = Holds(variant.name, game.rules.paytable(variant.name).per_coin(MAX_BET))

    def answer(cards: list[str]) -> report.Row:
        hold, value = holds.best(cards)
        return {"cards": cards, "hand": variant.hand(cards), "hold": hold, "ev": value}

    piped = args.hand in ([], ["-"])
    rows = map(answer, _read_hands() if piped else [read_hand(" ".join(args.hand))])
    if args.format == "json":
        for row in rows:
            report.print_json(row)
    elif piped and sys.stdin.isatty():
        options.say("Type five cards a line, and Ctrl-D to finish.")
        for row in rows:
            report.print_rows(args.format, _COLUMNS, [row], _FORMATS)
    else:
        report.print_rows(args.format, _COLUMNS, rows, _FORMATS)
    return 0


def _read_hands() -> Iterator[list[str]]:
    for number, line in enumerate(streams.input_lines(MAX_LINE), 1):
        try:
            if len(line) > MAX_LINE:
                raise Refusal(f"It is over {MAX_LINE:,} characters long. Give one hand a line.")
            if "\0" in line:
                raise Refusal("It is not UTF-8 text. Save the file again as UTF-8.")
            if any(map(str.isalnum, written := line.partition("#")[0])):
                yield read_hand(written)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from None
