import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from cabinet import places, progress
from cabinet.cli import fit_reels, game_options, odds, options, output, reel_options
from cabinet.cli.streams import say
from cabinet.config import reel_file
from cabinet.errors import Refusal
from cabinet.model import Document
from cabinet.odds import fitting
from cabinet.odds.cache import Cache
from cabinet.odds.fitting import Fitted
from cabinet.odds.spins import SpinOdds
from cabinet.translation import phrase, tr
from cabinet.user_text import shortened

_COLUMNS = ("game", "variant", "bet", "return", "measured", "setting", "value")


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser, required=True)
    purpose = tr("the most that best play may get back, such as 95 or 92.5")
    parser.add_argument(
        "--return", dest="target", type=_percent, required=True, metavar="PERCENT", help=purpose
    )
    game_options.add_variant_and_pays(parser)
    output.add_format(parser)
    places_to_write = parser.add_mutually_exclusive_group()
    purpose = tr("for a reel file: write the new file here, not to stdout")
    places_to_write.add_argument("--output", "-o", type=Path, metavar="FILE", help=purpose)
    purpose = tr("for a reel file: change its pays in the file itself")
    places_to_write.add_argument("--in-place", "-i", action="store_true", help=purpose)


def run(args: Namespace) -> None:
    config = reel_options.settings(args)
    if path := reel_options.file_named(args, config):
        text = fit_reels.read(path)
        game = reel_options.from_file(reel_file.parse(text, path), path, config)
        game, variant = game_options.as_asked(args, game)
    elif args.output or args.in_place:
        raise Refusal("--output and --in-place are for a reel file. Name one, or leave them out.")
    else:
        game, variant = game_options.chosen_game(args, config)
    fitting.check_target(args.target, config.machine.max_return)
    if not (args.variant or args.pays):
        variant = ""  # All that are on offer, or the rest would go on returning what they did.
    with Cache(places.cache()) as cache, progress.solving(tr(game.title)):
        found = list(game.analyser().fit(variant, args.target, cache))
    if path and isinstance(solved := found[0].odds, SpinOdds):
        fit_reels.give_file(args, path, text, solved.design)
        say(tr("{game} now returns {figure:.2%}.", game=tr(game.title), figure=solved.fraction))
        if args.format != "table":
            settings = fit_reels.file_settings(solved.design)
            output.print_rows(args.format, _COLUMNS, _rows(found[0], settings))
    elif args.format == "table":
        _print_settings(found)
        say(tr("Put these in {file}, in place of the same keys.", file=options.settings_path(args)))
    else:
        rows = (row for each in found for row in _rows(each, _settings(each)))
        output.print_rows(args.format, _COLUMNS, rows)
    for each in found:
        if note := each.bet.measurement_note(each.odds):
            say(note)


def _settings(fitted: Fitted) -> Document:
    """By each one's whole key."""
    table = f"games.{fitted.bet.game.settings_key}"
    if isinstance(fitted.odds, SpinOdds):
        return {f"{table}.pays.{fitted.bet.game.name}": fit_reels.pays_of(fitted.odds.design)}
    return {".".join((table, *key)): value for key, value in fitted.settings.items()}


def _rows(fitted: Fitted, settings: Document) -> Iterator[Document]:
    for key, value in settings.items():
        yield {
            **odds.names(fitted.bet),
            "return": fitted.odds.fraction,
            "measured": fitted.bet.measurement is not None,
            "setting": key,
            "value": value,
        }


def _print_settings(found: Sequence[Fitted]) -> None:
    if found and isinstance(solved := found[0].odds, SpinOdds):
        fit_reels.print_settings(solved.design, _comment(found[0]))
        return
    tables = (
        "\n".join((f"[{table}]", *(line for _, line in lines)))
        for table, lines in groupby(_lines(found), itemgetter(0))
    )
    print("\n\n".join(tables))


def _lines(found: Sequence[Fitted]) -> Iterator[tuple[str, str]]:
    """Each line of TOML, after the name of its table."""
    for each in found:
        comment = f"  # {_comment(each)}"
        for (*path, key), value in each.settings.items():
            table = ".".join(("games", each.bet.game.settings_key, *path))
            if value is None:
                yield table, "# " + tr("Delete the line that sets {key}.", key=key)
            else:
                yield table, f"{key} = {value}{comment}"
            comment = ""


def _comment(fitted: Fitted) -> str:
    return tr("{bet}: {figure:.2%}", bet=fitted.bet.label, figure=fitted.odds.fraction)


def _percent(word: str) -> float:
    """With a decimal point or a decimal comma, and with or without its sign."""
    if figure := re.fullmatch(r"\s*([0-9]{1,9}(?:[.,][0-9]{1,9})?)\s*%?\s*", word):
        return float(figure[1].replace(",", "."))
    message = phrase('"{word}" should be a percentage, such as 95 or 92.5')
    raise ArgumentTypeError(tr(message, word=shortened(word)))
