import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

from cabinet import places, progress
from cabinet.cli import game_options, odds, output, reel_options
from cabinet.odds.cache import Cache
from cabinet.odds.par_sheet import page
from cabinet.translation import tr


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser)
    game_options.add_variant_and_pays(parser)
    purpose = tr("write here, not to stdout")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help=purpose)
    formats, purpose = ("html", *output.FORMS), tr("all but html give just the prizes")
    parser.add_argument("--format", type=str.lower, choices=formats, default="html", help=purpose)


def run(args: Namespace) -> None:
    config = reel_options.settings(args)
    bets = game_options.chosen_or_all(args, config)
    with Cache(places.cache()) as cache, ExitStack() as stack:
        solved = odds.solve(bets, cache)
        if args.output:
            file = stack.enter_context(args.output.open("w", encoding="utf-8"))
            stack.enter_context(redirect_stdout(file))
        if args.format == "html":
            with progress.solving(tr("the par sheet")):
                html = page.render(config.machine.name, config.machine.max_return, bets, cache)
            # As ASCII, it reaches a file intact whatever the terminal's encoding.
            sys.stdout.write(html.encode("ascii", "xmlcharrefreplace").decode())
        else:
            odds.print_prizes(args.format, solved)
