"""`cabinet hint`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from msgspec.structs import asdict

from cabinet.cli import options, report, streams, study
from cabinet.errors import Refusal
from cabinet.odds.analyser import Hint

MAX_LINE = 1000

_COLUMNS = ("cards", "hand", "hold", "ev")
_FORMATS: report.Formats = {"hold": lambda cards: " ".join(cards) or "none", "ev": "{:.6f}".format}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "hand", nargs="*", help="five cards, such as As Td 2c 10h 7s; or one hand a line on stdin"
    )
    study.add_terms(parser)
    report.add_format(parser)
    parser.set_defaults(game="video-poker")


def run(args: Namespace) -> int:
    bet = study.chosen(args, options.settings(args))[0]
    hinter = bet.game.analyser().hinter(bet.variant)
    piped = args.hand in ([], ["-"])
    rows = map(asdict, _piped_hints(hinter) if piped else [hinter(" ".join(args.hand))])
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


def _piped_hints(hinter: Callable[[str], Hint]) -> Iterator[Hint]:
    for number, line in enumerate(streams.input_lines(MAX_LINE), 1):
        try:
            if len(line) > MAX_LINE:
                raise Refusal(f"It is over {MAX_LINE:,} characters long. Give one hand a line.")
            if "\0" in line:
                raise Refusal("It is not UTF-8 text. Save the file again as UTF-8.")
            if any(map(str.isalnum, written := line.partition("#")[0])):
                yield hinter(written)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from None
