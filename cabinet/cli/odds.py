"""`cabinet odds`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from cabinet import places
from cabinet.cli import options, report, study
from cabinet.odds.cache import Cache
from cabinet.odds.guard import percent
from cabinet.odds.model import Bet, Odds

_BET = ("game", "variant", "bet")


def blank_or(form: str) -> Callable[[float | None], str]:
    return lambda value: "" if value is None else format(value, form)


FORMATS: report.Formats = {
    "return": blank_or(".4%"),
    "hit_rate": blank_or(".2%"),
    "variance": blank_or(".4f"),
    "net": blank_or("+.4f"),
    "chance": blank_or(".8f"),
    "one_in": blank_or(",.1f"),
    "share": blank_or(".4%"),
}


def add_arguments(parser: ArgumentParser) -> None:
    study.add_game(parser)
    study.add_terms(parser)
    parser.add_argument("--prizes", action="store_true", help="list how often each prize comes")
    report.add_format(parser)


def run(args: Namespace) -> int:
    config = options.settings(args)
    bets = study.chosen_or_all(args, config)
    # One variant at a time, so that a game and a bet name one row.
    first = {bet.game: bet.variant for bet in reversed(bets)}
    others = [bet for bet in bets if bet.variant != first[bet.game]]
    bets = [bet for bet in bets if bet.variant == first[bet.game]]
    with Cache(places.cache()) as cache:
        solved = [(bet, bet.solve(cache)) for bet in bets]
    if args.prizes:
        print_prizes(args.format, solved)
    else:
        columns = (*_BET, "return", "exact", "hit_rate", "variance", "net")
        report.print_rows(args.format, columns, (_summary(*each) for each in solved), FORMATS)
    if not all(bet.exact for bet, _ in solved):
        options.say("A return that is not exact is one that no player can beat.")
    for game, unshown in groupby(others, attrgetter("game")):
        variants = ", ".join(dict.fromkeys(bet.variant for bet in unshown))
        options.say(f"{game.title.capitalize()} also offers --variant {variants}.")
    limit = config.machine.max_return
    if any(percent(odds) > limit for _, odds in solved):
        options.say(f"The cabinet would refuse to offer a return over its limit of {limit:g}%.")
    return 0


def print_prizes(form: str, solved: Sequence[tuple[Bet, Odds]]) -> None:
    rows = ({**names(bet), **prize} for bet, odds in solved if bet.exact for prize in _prizes(odds))
    report.print_rows(form, (*_BET, "prize", "pays", "chance", "one_in", "share"), rows, FORMATS)


def names(bet: Bet) -> report.Row:
    return dict(zip(_BET, (bet.game.name, bet.variant or None, bet.name), strict=True))


def _summary(bet: Bet, odds: Odds) -> report.Row:
    figures = {"hit_rate": odds.hit_rate, "variance": odds.variance, "net": odds.net}
    return {
        **names(bet),
        "return": odds.fraction,
        "exact": bet.exact,
        **(figures if bet.exact else dict.fromkeys(figures)),
        "prizes": list(_prizes(odds)) if bet.exact else [],
    }


def _prizes(odds: Odds) -> Iterator[report.Row]:
    for line in odds.lines:
        chance = odds.chance(line)
        yield {
            "prize": str(line.name),
            "pays": line.pays,
            "chance": chance,
            "one_in": 1 / chance if chance else None,
            "share": odds.share(line),
        }
