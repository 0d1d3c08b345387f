import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from msgspec.structs import asdict

from cabinet.cli import game_options, options, output, streams
from cabinet.cli.streams import say
from cabinet.errors import Refusal
from cabinet.odds.analyser import Hint
from cabinet.translation import phrase, tr

MAX_LINE = 1000

_COLUMNS = ("cards", "hand", "hold", "ev")
_FORMATS: output.Formats = {
    "hand": tr,
    "hold": lambda cards: " ".join(cards) or tr("none"),
    "ev": "{:.6f}".format,
}


def add_arguments(parser: ArgumentParser) -> None:
    purpose = tr("five cards, such as As Td 2c 10h 7s; or one hand a line on stdin")
    parser.add_argument("hand", nargs="*", help=purpose)
    game_options.add_variant_and_pays(parser)
    output.add_format(parser)
    parser.set_defaults(game="video-poker")


def run(args: Namespace) -> None:
    bet = game_options.chosen(args, options.settings(args))[0]
    hinter = bet.game.analyser().hinter(bet.variant)
    piped = args.hand in ([], ["-"])
    rows = map(asdict, _piped_hints(hinter) if piped else [hinter(" ".join(args.hand))])
    if args.format == "json":
        for row in rows:
            output.print_json(row)
    elif piped and sys.stdin.isatty():
        say(tr("Type five cards a line, and Ctrl-D to finish."))
        for row in rows:
            output.print_rows(args.format, _COLUMNS, [row], _FORMATS)
    else:
        output.print_rows(args.format, _COLUMNS, rows, _FORMATS)


def _piped_hints(hinter: Callable[[str], Hint]) -> Iterator[Hint]:
    for number, line in enumerate(streams.input_lines(MAX_LINE), 1):
        try:
            if len(line) > MAX_LINE:
                message = phrase("It is over {most:,} characters long. Give one hand a line.")
                raise Refusal(message, most=MAX_LINE)
            if "\0" in line:
                raise Refusal("It is not UTF-8 text. Save the file again as UTF-8.")
            if any(map(str.isalnum, written := line.partition("#")[0])):
                yield hinter(written)
        except Refusal as refusal:
            raise Refusal("Line {n}: {refusal}", n=number, refusal=refusal) from None
