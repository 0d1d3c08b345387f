"""Skilled players at the real rules, to set beside the theory."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import Any

from cabinet.games.base import Bonus, Finish, Game, Stake, TableView, Win
from cabinet.games.black.game import Black
from cabinet.games.chance import Chance
from cabinet.games.slot import SlotView
from cabinet.games.video_poker.game import COLUMN_ACTIONS, VideoPokerView
from cabinet.model import Value
from cabinet.odds import advice, figures
from cabinet.odds.autoplay import Autoplayer
from cabinet.odds.cache import Cache
from cabinet.odds.model import CREDIT, Bet

ERRORS_ALLOWED = 4  # Chance alone strays further about once in 16,000 runs.


class Round(Value, frozen=True):
    staked: int  # In coins.
    paid: int


class Comparison(Value, frozen=True):
    """`net` is the player's gain a game, in coins, and `error` is its standard error."""

    games: int
    fraction: float
    hit_rate: float
    net: float
    error: float
    expected_fraction: float | None
    expected_net: float
    exact: bool  # If not, what is expected is only a ceiling.

    @property
    def agrees(self) -> bool:
        gap = self.net - self.expected_net
        return (abs(gap) if self.exact else gap) <= ERRORS_ALLOWED * self.error + 1e-9


def rounds(game: Game[Any, Any], bet: Bet, chance: Chance) -> Iterator[Round]:
    """Game after game, by a player who is shown only the view."""
    game, player = advice.counted(game), Autoplayer(chance.source, thrifty=False)
    table, staked, paid = game.table_type(), 0, 0
    coin_cents = getattr(game.rules, "coin_cents", None) or game.stake_range()[0]
    while True:
        view = game.view(table)
        for action in player.presses(game, view) or _opening(view, bet):
            move = game.play(table, action, CREDIT, chance)
            table = move.table
            for entry in move.entries:
                match entry:
                    case Stake(cents):
                        staked += cents
                    case Win(cents) | Bonus(cents):
                        paid += cents
                    case Finish():
                        yield Round(staked // coin_cents, paid // coin_cents)
                        staked = paid = 0


def compare(bet: Bet, played: Iterable[Round], cache: Cache) -> Comparison:
    games = staked = paid = hits = squares = 0
    for each in played:
        games += 1
        staked += each.staked
        paid += each.paid
        hits += each.paid > 0
        squares += (each.paid - each.staked) ** 2
    odds, net = bet.solve(cache), (paid - staked) / games
    # Theory's spread covers a run that has met no jackpot, and the run's own one that has.
    variance = max(squares / games - net**2, odds.variance * odds.stake**2)
    measured = games, paid / staked, hits / games, net, sqrt(variance / games)
    if bet.game == Black.name:
        return Comparison(*measured, None, cache.solved(figures.black_perfect_counting)[0], False)
    return Comparison(*measured, odds.fraction, odds.net, bet.exact)


def _opening(view: TableView, bet: Bet) -> Sequence[str]:
    """The presses that start a round at that bet."""
    match view:
        case SlotView():
            return str(bet.name), "deal"
        case VideoPokerView() if view.variant != bet.variant:
            return ["variant"]
        case VideoPokerView():
            return COLUMN_ACTIONS[int(bet.name) - 1], "deal"
    return ["deal"]
