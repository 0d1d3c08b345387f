"""Every game's bets and their odds. An analyser puts prices to a solver's chances."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from cabinet.games import tracs
from cabinet.games.base import Game
from cabinet.games.black import game as black
from cabinet.games.black.scoring import PAYS
from cabinet.games.contest import Contest
from cabinet.games.slot import UP_ACTIONS, Slot
from cabinet.games.video_poker.game import BETS, VideoPoker
from cabinet.games.video_poker.variants import MAX_BET, VARIANTS
from cabinet.odds import figures
from cabinet.odds.cache import Cache
from cabinet.odds.model import Bet, Odds, Outcome

Solve = Callable[[Cache], Odds]


def _bet(game: Game[Any, Any], name: int | str, setting: str, remedy: str, solve: Solve) -> Bet:
    return Bet(
        game=game.name,
        title=game.title,
        name=name,
        enabled=game.rules.enabled,
        setting=f"games.{game.name.replace('-', '_')}.{setting}",
        remedy=remedy,
        solve=solve,
    )


def _outcomes(
    stake: int, names: Iterable[str], pays: Iterable[int], ways: Sequence[float]
) -> tuple[Outcome, ...]:
    """A paytable's lines, then losing."""
    lines = zip((*names, "Nothing"), (*pays, 0), ways, strict=True)
    return tuple(Outcome(name, stake, coins, count) for name, coins, count in lines)


def _slot(game: Slot) -> Iterator[Bet]:
    def solve(up: int, cache: Cache) -> Odds:
        ante, chart = game.rules.antes[up], game.rules.pays.chart(up)
        names = (f"Flush of rareness {rareness}" for rareness in tracs.RARENESSES)
        flushes = _outcomes(ante, names, chart, cache.solved(figures.slot_flushes, up, chart))
        one_in = game.rules.bonus_one_in
        return Odds(flushes, Outcome("Bonus", ante, ante, 1 / one_in) if one_in else None)

    for up, name in enumerate(UP_ACTIONS):
        remedy = "Lower the pays, raise the ante or make the bonus rarer"
        yield _bet(game, name, "pays", remedy, partial(solve, up))


def _video_poker(game: VideoPoker) -> Iterator[Bet]:
    """The double-up is left out: at exactly even odds, it changes no return."""

    def solve(variant: str, coins: int, cache: Cache) -> Odds:
        pays = game.rules.paytable(variant).per_coin(coins)
        ways = cache.solved(figures.video_poker_hands, variant, pays)
        names = (prize.title for prize in VARIANTS[variant].prizes)
        return Odds(_outcomes(coins, names, (coins * each for each in pays), ways))

    for name, variant in VARIANTS.items():
        enabled = game.rules.enabled and game.rules.paytable(name).enabled
        for coins in BETS:
            remedy = "Lower the pays" + " or max_bet_royal" * (coins == MAX_BET)
            setting = f"{name.replace('-', '_')}.pays"
            bet = _bet(game, coins, setting, remedy, partial(solve, name, coins))
            yield replace(bet, variant=name, title=variant.title, enabled=enabled)


def contest_odds(game: Contest[Any], chance: float) -> Odds:
    return Odds(_outcomes(game.rules.entry, ["Win"], [game.rules.prize], [chance, 1 - chance]))


def _contest(game: Contest[Any], solve: Solve) -> Bet:
    return _bet(game, game.rules.entry, "prize", "Lower the prize or raise the entry", solve)


def _trip(game: Contest[Any]) -> Iterator[Bet]:
    def solve(cache: Cache) -> Odds:
        return contest_odds(game, *cache.solved(figures.trip_wins, game.name, "best"))

    yield _contest(game, solve)


def _poker(game: Contest[Any]) -> Iterator[Bet]:
    """Nothing bounds an expert's edge over the agents, so the bound is a win in every match."""
    yield replace(_contest(game, lambda _: contest_odds(game, 1)), exact=False)


def _black(game: black.Black) -> Iterator[Bet]:
    def first_hand(cache: Cache) -> Odds:
        chances = zip(figures.BLACK_ENDS, cache.solved(figures.black_first_hand), strict=True)
        return Odds(
            tuple(
                Outcome(f"{black.RESULTS[end]}, {chips} chips", chips, PAYS[end] * chips, chance)
                for (end, chips), chance in chances
                if chance
            )
        )

    def any_play(cache: Cache) -> Odds:
        (limit,) = cache.solved(figures.black_return_limit)
        return Odds((Outcome("Any hand", 1, limit, 1),))

    remedy = "Turn the game off"
    yield _bet(game, "first hand", "enabled", remedy, first_hand)
    yield replace(_bet(game, "any hand", "enabled", remedy, any_play), exact=False, on_request=True)


ANALYSERS: dict[str, Callable[[Any], Iterator[Bet]]] = {
    "slot": _slot,
    "video-poker": _video_poker,
    "straight": _trip,
    "wild": _trip,
    "booty": _trip,
    "black": _black,
    "poker": _poker,
}


def bets(games: Iterable[Game[Any, Any]]) -> list[Bet]:
    return [bet for game in games for bet in ANALYSERS[game.name](game)]
