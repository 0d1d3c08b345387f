from argparse import ArgumentParser, Namespace

from cabinet import places
from cabinet.cli import game_options, odds, options, output, reel_options
from cabinet.cli.streams import say
from cabinet.errors import Refusal
from cabinet.odds import shared_play, simulation
from cabinet.odds.cache import Cache
from cabinet.translation import tr


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser, required=True)
    games, purpose = options.whole_number(1, 10**9), tr("how many to play (default: 10,000)")
    parser.add_argument("--games", "-n", type=games, default=10_000, metavar="N", help=purpose)
    purpose = tr("1 to 5, or 0-up to 3-up (default: the last)")
    parser.add_argument("--bet", metavar="B", help=purpose)
    game_options.add_variant_and_pays(parser)
    options.add_seed(parser, tr("deal the same cards each time"))
    output.add_format(parser)


def run(args: Namespace) -> None:
    bets = game_options.chosen(args, reel_options.settings(args))
    choices = {str(bet.name).replace(" ", "-"): bet for bet in bets if not bet.on_request}
    bet = choices[game_options.known_name(tr("bet"), args.bet or [*choices][-1], choices)]
    with Cache(places.cache()) as cache:
        odds.solve([bet], cache)
        played = shared_play.played(bet, args.games, args.seed)
        result = simulation.compare(bet, played, cache)
        note = bet.measurement_note(bet.solve(cache))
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
        "measured": bet.measurement is not None,
    }
    output.print_rows(args.format, list(row), [row], odds.FORMATS)
    if note:
        say(note)
        say(tr("This simulation's player is weaker, and need not reach it."))
    elif not result.expected.exact:
        say(tr("This game's expected figures are ceilings, which this player need not reach."))
    if not result.agrees:
        raise Refusal("Play is too far from theory to be luck. Run `cabinet rng-test`.")
