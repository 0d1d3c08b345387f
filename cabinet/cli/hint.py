import csv
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from itertools import chain

import msgspec

from cabinet import places, progress
from cabinet.cli import game_options, options, output, streams
from cabinet.cli.streams import say
from cabinet.errors import Refusal
from cabinet.odds.analyser import Hinter, Hints
from cabinet.odds.cache import Cache
from cabinet.translation import phrase, tr

MAX_LINE = 1000


def add_arguments(parser: ArgumentParser) -> None:
    purpose = tr("five cards, such as As Td 2c 10h Jk; or one hand a line on stdin")
    parser.add_argument("hand", nargs="*", help=purpose)
    purpose = tr("list all 32 holds, with the chance of each final hand")
    parser.add_argument("--all", action="store_true", help=purpose)
    purpose = tr("play by the chart of `cabinet strategy`, without its exceptions")
    parser.add_argument("--chart", action="store_true", help=purpose)
    game_options.add_variant_and_pays(parser)
    output.add_format(parser)
    parser.set_defaults(game="video-poker")


def run(args: Namespace) -> None:
    bet = game_options.chosen(args, options.settings(args))[0]
    with Cache(places.cache()) as cache, progress.solving(bet.account_title):
        hinter = bet.game.analyser().hinter(bet.variant, cache if args.chart else None)
    piped = args.hand in ([], ["-"])
    batches = _piped(hinter) if piped else _hinted(hinter, [hinter.tidied(" ".join(args.hand))])
    if args.all:
        batches = (_with_every_hold(hinter, each, args.format) for each in batches)
    if args.format == "json":
        _print_json(batches)
    elif piped and sys.stdin.isatty():
        say(tr("Type five cards a line, and Ctrl-D to finish."))
        for each in batches:
            _PRINTERS[args.format]([each])
    else:
        _PRINTERS[args.format](batches)


def _piped(hinter: Hinter) -> Iterator[Hints]:
    """Every hand before a bad line is answered."""
    before = 0
    for lines in streams.input_batches(MAX_LINE):
        if lines and max(map(len, lines)) <= MAX_LINE and (hints := hinter.hints(lines)):
            yield hints
        else:
            tidy = []
            for number, line in enumerate(lines, before + 1):
                try:
                    tidy += _tidied(hinter, line)
                except Refusal as refusal:
                    yield from _hinted(hinter, tidy)
                    raise Refusal("Line {n}: {refusal}", n=number, refusal=refusal) from None
            yield from _hinted(hinter, tidy)
        before += len(lines)


def _tidied(hinter: Hinter, line: str) -> list[str]:
    if len(line) > MAX_LINE:
        message = phrase("It is over {most:,} characters long. Give one hand a line.")
        raise Refusal(message, most=MAX_LINE)
    if "\0" in line:
        raise Refusal("It is not UTF-8 text. Save the file again as UTF-8.")
    written = line.partition("#")[0]
    return [hinter.tidied(written)] if any(map(str.isalnum, written)) else []


def _hinted(hinter: Hinter, tidy: list[str]) -> Iterator[Hints]:
    if tidy and (hints := hinter.hints(tidy)):
        yield hints


def _with_every_hold(hinter: Hinter, hints: Hints, form: str) -> Hints:
    """In JSON they are one more key. Otherwise each is a row, with a column for each chance."""
    holds = list(map(hinter.every_hold, hints["cards"]))
    if form == "json":
        return hints | {"holds": holds}
    rows = list(chain.from_iterable(holds))
    cards = [each for each, its in zip(hints["cards"], holds, strict=True) for _ in its]
    figures = {key: [row[key] for row in rows] for key in ("hold", "ev")}
    chances = {hand: [row["chances"][hand] for row in rows] for hand in rows[0]["chances"]}
    if "line" in hints:  # It goes beside the hold that the chart plays.
        played = zip(hints["hold"], hints["line"], holds, strict=True)
        figures["line"] = [
            line if row["hold"] == hold else "" for hold, line, its in played for row in its
        ]
    return {"cards": cards} | figures | chances


def _print_json(batches: Iterable[Hints]) -> None:
    encoder, row = msgspec.json.Encoder(enc_hook=str), None
    for hints in batches:
        row = row or msgspec.defstruct("Hint", list(hints), gc=False)
        sys.stdout.write(encoder.encode_lines(map(row, *hints.values())).decode())
        sys.stdout.flush()


def _print_csv(batches: Iterable[Hints]) -> None:
    writer, hints = csv.writer(sys.stdout, lineterminator="\n"), None
    for number, hints in enumerate(batches):
        if not number:
            writer.writerow(hints)
        cells = _spaced(hints)
        if len(cells) > len(_COLUMNS):
            writer.writerows(zip(*cells.values(), strict=True))
        else:  # Nothing needs quotes, and the writer would take longer than all the rest.
            cells["ev"] = msgspec.json.encode(cells["ev"]).decode().strip("[]").split(",")
            print("\n".join(map(",".join, zip(*cells.values(), strict=True))))
    if hints is None:
        writer.writerow(_COLUMNS)


def _print_table(batches: Iterable[Hints]) -> None:
    cells: dict[str, list[str]] = {}
    for hints in batches:
        for name, values in _spaced(hints).items():
            cells.setdefault(name, []).extend(_shown(name, values))
    numeric = cells.keys() - {*_COLUMNS[:-1], "line"}
    output.print_columns(cells or dict.fromkeys(_COLUMNS, ()), numeric)


def _spaced(hints: Hints) -> Hints:
    return hints | {name: list(map(" ".join, hints[name])) for name in ("cards", "hold")}


def _shown(name: str, values: list[str]) -> Iterable[str]:
    match name:
        case "cards" | "hand":
            return values
        case "hold":
            nothing = tr("none")
            return [each or nothing for each in values]
        case "line":
            return map(tr, values)
        case "ev":
            return map("{:.6f}".format, values)
    return (f"{chance:.3%}" if chance else "" for chance in values)


_COLUMNS = ("cards", "hand", "hold", "ev")
_PRINTERS = {"csv": _print_csv, "table": _print_table}
