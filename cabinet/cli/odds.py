from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

from cabinet import places, progress
from cabinet.cli import game_options, options, output, reel_options, stock
from cabinet.cli.streams import say
from cabinet.model import Document
from cabinet.odds.cache import Cache
from cabinet.odds.guard import percent
from cabinet.odds.model import Bet, Odds
from cabinet.odds.spins import SpinOdds
from cabinet.translation import tr

_BET = ("game", "variant", "bet")
FORMATS: output.Formats = {
    **dict.fromkeys(("return", "expected_return", "share"), "{:.4%}".format),
    **dict.fromkeys(("net", "expected_net"), "{:+.4f}".format),
    **dict.fromkeys(("variance", "error"), "{:.4f}".format),
    "hit_rate": "{:.2%}".format,
    "chance": "{:.8f}".format,
    **dict.fromkeys(("one_in", "free_spins_one_in", "mean_spins"), "{:,.1f}".format),
    **dict.fromkeys(("games", "top_prize"), "{:,}".format),
    "pays": lambda coins: str(round(coins, 2)),
    "prize": tr,
}


def add_arguments(parser: ArgumentParser) -> None:
    game_options.add_game(parser)
    game_options.add_variant_and_pays(parser)
    purpose = tr("for video poker: how many hands are drawn to one deal")
    parser.add_argument("--hands", type=options.whole_number(1, 100), metavar="N", help=purpose)
    parser.add_argument("--prizes", action="store_true", help=tr("list how often each prize comes"))
    output.add_format(parser)


def run(args: Namespace) -> None:
    config = reel_options.settings(args)
    if args.hands and not (args.game or args.variant):
        args.game = game_options.WITH_VARIANTS
    bets = game_options.chosen_or_all(args, config)
    # One variant at a time, so that a game and a bet name one row.
    first = {bet.game: bet.variant for bet in reversed(bets)}
    others = [bet for bet in bets if bet.variant != first[bet.game]]
    bets = [bet for bet in bets if bet.variant == first[bet.game]]
    if args.hands:
        bets = [bet.game.analyser().with_hands(bet, args.hands) for bet in bets]
    for game, variant in () if args.game or args.variant else first.items():
        game_options.say_table(game, variant)
    with Cache(places.cache()) as cache:
        solved = solve(bets, cache)
    if args.prizes:
        print_prizes(args.format, solved)
    else:
        columns: tuple[str, ...] = (
            *_BET,
            "return",
            "exact",
            "hit_rate",
            "variance",
            "net",
            "measured",
        )
        rows = [_summary(*each) for each in solved]
        if config.event:
            for row, each in zip(rows, solved, strict=True):
                row |= stock.figures(config.event.prizes, *each)
        columns += ("guests",) if config.event else ()
        marked = {name: partial(_marked, name) for name in ("hit_rate", "variance")}
        output.print_rows(args.format, columns, rows, FORMATS, marked)
        if args.format == "table":
            _print_reel_slots([row for row in rows if "top_prize" in row])
        if config.event and args.format == "table":
            stock.print_table(rows)
    if not all(bet.exact or bet.measurement for bet, _ in solved):
        say(tr("A return that is neither exact nor measured is one that no player can beat."))
    for bet, odds in solved:
        if note := bet.measurement_note(odds):
            say(note)
        say_estimates(odds)
    for game, unshown in groupby(others, attrgetter("game")):
        variants = ", ".join(dict.fromkeys(bet.variant for bet in unshown))
        title = tr(game.title).capitalize()
        say(tr("{game} also offers --variant {variants}.", game=title, variants=variants))
    limit = config.return_limit
    if any(percent(odds) > limit for _, odds in solved):
        say(tr("The cabinet would refuse to offer a return over its limit of {n:g}%.", n=limit))


def solve(bets: Sequence[Bet], cache: Cache) -> list[tuple[Bet, Odds]]:
    solved = []
    for bet in bets:
        with progress.solving(bet.account_title):
            solved.append((bet, bet.solve(cache)))
    return solved


def say_estimates(odds: Odds) -> None:
    if isinstance(odds, SpinOdds):
        for note in odds.estimate_notes():
            say(note)


def print_prizes(form: str, solved: Sequence[tuple[Bet, Odds]]) -> None:
    rows = ({**names(bet), **prize} for bet, odds in solved if bet.exact for prize in _prizes(odds))
    output.print_rows(form, (*_BET, "prize", "pays", "chance", "one_in", "share"), rows, FORMATS)


def names(bet: Bet) -> Document:
    return dict(zip(_BET, (bet.game.name, bet.variant or None, bet.name), strict=True))


def _summary(bet: Bet, odds: Odds) -> Document:
    figures = {"hit_rate": odds.hit_rate, "variance": odds.variance, "net": odds.net}
    return {
        **names(bet),
        "return": odds.fraction,
        "exact": bet.exact,
        **(figures if bet.exact else dict.fromkeys(figures)),
        "measured": bet.measurement is not None,
        "prizes": list(_prizes(odds)) if bet.exact else [],
        **(_of_reels(odds) if isinstance(odds, SpinOdds) else {}),
    }


def _of_reels(odds: SpinOdds) -> Document:
    free = odds.free_spins
    return {
        "estimated": odds.estimated,
        "hit_rate_error": odds.hits.error,
        "variance_error": odds.spread.error,
        "top_prize": odds.top.coins,
        "top_prize_at_most": odds.top.at_most,
        "top_prize_chance": odds.top.chance,
        "free_spins_chance": free.part.ways if free else 0,
        "free_spins_length": free.length if free else 0,
        "free_spins_share": free.part.share if free else 0,
    }


def _marked(name: str, row: Document) -> str:
    """An estimate has ~ before it."""
    if row[name] is None:
        return ""
    return ("~" if name in row.get("estimated", ()) else "") + FORMATS[name](row[name])


def _print_reel_slots(summaries: Sequence[Document]) -> None:
    columns = ("game", "top_prize", "one_in", "free_spins_one_in", "mean_spins", "share")
    rows = [
        {
            **each,
            "one_in": _one_in(each["top_prize_chance"]),
            "free_spins_one_in": _one_in(each["free_spins_chance"]),
            "mean_spins": each["free_spins_length"] or None,
            "share": each["free_spins_share"] or None,
        }
        for each in summaries
    ]
    if rows:
        print()
        marked = {"top_prize": partial(_marked, "top_prize")}
        output.print_rows("table", columns, rows, FORMATS, marked)


def _one_in(chance: float | None) -> float | None:
    return 1 / chance if chance else None


def _prizes(odds: Odds) -> Iterator[Document]:
    for line in odds.lines:
        chance = odds.chance(line)
        yield {
            "prize": line.name,
            "pays": line.pays,
            "chance": chance,
            "one_in": _one_in(chance),
            "share": odds.share(line),
        }
