"""The chance of winning each trip game."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cabinet.games.trip.game import Straight, Trip
from cabinet.games.trip.scoring import SCORINGS, TURNS
from cabinet.odds import randomness
from cabinet.odds.cache import Cache, Figures
from cabinet.odds.contest import ContestAnalyser
from cabinet.odds.model import Bet, Odds
from cabinet.rules import tracs
from cabinet.rules.chance import Chance
from cabinet.rules.offers import DEAL
from cabinet.translation import phrase, tr

if TYPE_CHECKING:
    from cabinet.games.trip.solver import Skill

_SAMPLES_A_TRIP = 5  # A trip deals most of a deck, so fewer are played.


class TripAnalyser(ContestAnalyser[Trip]):
    def bets(self) -> Iterator[Bet]:
        yield self.bet(partial(self.win_chance, "best"))

    def win_chance(self, skill: "Skill", cache: Cache) -> float:
        return cache.solved(_win_chance, self.game.name, skill)[0]

    def par_note(self, odds: Odds, cache: Cache) -> str:
        chance = self.win_chance("full-deck", cache)
        return tr(
            "Pays are coins, for an entry of {entry:g}. A player who wagers well, but picks tracks "
            "by the full deck's odds without counting, wins {chance:.2%} of games and is returned "
            "{fraction:.2%}.",
            entry=odds.stake,
            chance=chance,
            fraction=self.odds(chance).fraction,
        )

    def fairness(self, chance: Chance, samples: int) -> Iterator[randomness.Check]:
        if isinstance(self.game, Straight):  # The other two deal by the same code.
            presses = [DEAL, *["left", "continue"] * (TURNS - 1), "left"]
            count = samples // _SAMPLES_A_TRIP
            trips = (randomness.played_out(self.game, presses, chance) for _ in range(count))
            deals = [randomness.cards_of(trip)[:-1] for trip in trips]  # The last is never turned.
            yield from randomness.check_deck(phrase("TRACS deal"), deals, tracs.DECK)


def _win_chance(game: str, skill: "Skill") -> Figures:
    from cabinet.games.trip.solver import SolvedTrip

    return [SolvedTrip(SCORINGS[game], skill).value()]
