"""`cabinet simulate`"""

from argparse import ArgumentParser, Namespace
from itertools import islice
from random import Random

from tqdm import tqdm

from cabinet import places
from cabinet.cli import odds, options, report, study
from cabinet.odds import simulation
from cabinet.odds.cache import Cache
from cabinet.rules.chance import Chance

_FORMATS: report.Formats = {
    **odds.FORMATS,
    "games": "{:,}".format,
    "expected_return": odds.FORMATS["return"],
    "expected_net": odds.FORMATS["net"],
    "error": "{:.4f}".format,
}


def add_arguments(parser: ArgumentParser) -> None:
    study.add_game(parser, required=True)
    parser.add_argument(
        "--games",
        "-n",
        type=options.whole_number(1, 10**9),
        default=10_000,
        metavar="N",
        help="how many to play (default: 10,000)",
    )
    parser.add_argument("--bet", metavar="B", help="1 to 5, or 0-up to 3-up (default: the last)")
    study.add_terms(parser)
    options.add_seed(parser, "deal the same cards each time")
    report.add_format(parser)


def run(args: Namespace) -> int:
    bets = study.chosen(args, options.settings(args))
    choices = {str(bet.name).replace(" ", "-"): bet for bet in bets if not bet.on_request}
    bet = choices[study.named("bet", args.bet or [*choices][-1], choices)]
    rounds = simulation.rounds(bet, Chance(Random(args.seed)))
    wanted = islice(rounds, args.games)
    played = tqdm(wanted, bet.account_title, args.games, leave=False, disable=None, unit="game")
    with Cache(places.cache()) as cache:
        result = simulation.compare(bet, played, cache)
    row = {
        **odds.names(bet),
        "bet": result.expected.bet,
        "games": result.games,
        "return": result.fraction,
        "expected_return": result.expected.fraction,
        "hit_rate": result.hit_rate,
        "net": result.net,
        "expected_net": result.expected.net,
        "error": result.error,
        "exact": result.expected.exact,
        "agrees": result.agrees,
    }
    report.print_rows(args.format, list(row), [row], _FORMATS)
    if not result.expected.exact:
        options.say("This game's expected figures are ceilings, which this player need not reach.")
    if not result.agrees:
        options.say("Play is too far from theory to be luck. Run `cabinet rng-test`.")
    return not result.agrees
