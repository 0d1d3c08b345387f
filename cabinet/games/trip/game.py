"""The trip through the deck, and the three games that are played on it."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from cabinet.games.trip.rules import BootyRules, StraightRules, WildRules
from cabinet.games.trip.scoring import (
    DARE,
    PLAIN,
    SCORINGS,
    SPARE,
    TURNS,
    StraightScoring,
    Tally,
    prize_at,
    scored,
    within_reach,
)
from cabinet.rules import contest, counting, tracs
from cabinet.rules.chance import Chance, without
from cabinet.rules.contest import Contest, ContestTable, ContestView
from cabinet.rules.game import Format1Round
from cabinet.rules.moves import Move, RoundEnd
from cabinet.rules.offers import DEAL, HELP, Offer
from cabinet.translation import phrase

if TYPE_CHECKING:
    from cabinet.odds.adviser import AnyAdviser
    from cabinet.odds.analyser import AnyAnalyser
    from cabinet.ui.game_screen import AnyGameScreen

LEFT, MIDDLE, RIGHT = range(3)
SIDES = {"left": LEFT, "right": RIGHT}
OPTIONS = {"spare": SPARE, "dare": DARE}

FINISH = Offer("finish", phrase("Finish"), money=True, button=1, needs_pause=True)

_LEFT = Offer("left", phrase("Left"), money=True, button=2)
_RIGHT = Offer("right", phrase("Right"), money=True, button=4)
_CONTINUE = Offer("continue", phrase("Continue"), button=3)
_TURNED = (replace(_CONTINUE, on="arm"), _CONTINUE, HELP)
_TAKE_BACK = Offer("cancel", phrase("Take back"), button=3)
# Where a wager has the fifth button. The third has just been Continue.
_MIDDLE_HELP = replace(HELP, button=3, needs_pause=True)
_MOVES = frozenset(("left", "right", "continue", "help"))


class TripTable(ContestTable, frozen=True, kw_only=True):
    dealt: tuple[str, ...] = ()
    field: tuple[str, ...] = ()
    tally: Tally = Tally()  # Without the trick that is still on the field.
    wager: int = PLAIN
    turned: int | None = None
    choices: tuple[str, ...] = ()
    prizes: tuple[int, ...] = ()  # In cents, for each rung. Without them, any win pays `prize`.

    @property
    def turn(self) -> int:
        return len(self.dealt) // 2

    @property
    def ladder(self) -> tuple[int, ...]:
        return self.prizes or (self.prize,)

    @property
    def match(self) -> bool:
        """Whether the track that was turned has the middle card's colour."""
        return self.turned is not None and _alike(self.field[self.turned], self.field[MIDDLE])

    @property
    def shown_field(self) -> tuple[str, ...]:
        return _as_shown(self.field, self.turned)

    @property
    def shown(self) -> tuple[str, ...]:
        """Every card in dealing order. Only those now on the field can still be face down."""
        field = self.shown_field
        return (*self.dealt[:-2], field[LEFT], field[RIGHT]) if self.turn > 1 else field


@cache
def _alike(card: str, other: str) -> bool:
    return tracs.colour(card) == tracs.colour(other)


@cache
def _as_shown(field: tuple[str, ...], turned: int | None) -> tuple[str, ...]:
    shown = (MIDDLE, turned)
    return tuple(card if at in shown else tracs.track(card) for at, card in enumerate(field))


class TripView(ContestView, frozen=True, kw_only=True):
    phase: Literal["ready", "choosing", "turned", "over"]
    turn: int
    tally: Tally  # Before the trick on the field is stacked.
    outcome: Tally  # After it is, once a track has been turned.
    wager: int
    turned: int | None
    match: bool
    won: bool
    reach: frozenset[int | None]  # The rungs that it could still end on; None is a loss.
    decided: bool  # It is not over, but its prize can no longer change.
    seen: tuple[str, ...]  # Every card so far, in dealing order.
    choices: tuple[str, ...]


class Trip(Contest[TripTable]):
    table_type = TripTable
    actions = contest.ACTIONS | {"continue", FINISH.action, *SIDES}

    @cached_property
    def scoring(self) -> StraightScoring:
        return SCORINGS[self.name]

    def begin(self, table: TripTable, chance: Chance) -> TripTable:
        field = chance.deal(tracs.DECK, 3)
        start, prizes = self.scoring.start, self._prizes(None)
        return replace(table, dealt=field, field=field, tally=start, prizes=prizes)

    def choices(self, table: TripTable) -> tuple[Offer, ...]:
        offers = self._choosing(table) if table.turned is None else _TURNED
        if not self._is_decided(table):
            return offers
        # No wager can matter now, so Finish takes a button from them.
        return *(each if each.action in _MOVES else _by_touch(each) for each in offers), FINISH

    def step(self, table: TripTable, action: str, chance: Chance) -> Move[TripTable]:
        if action == "continue":
            return Move(self._next_turn(table, chance))
        if action == FINISH.action:
            return self._end(replace(table, choices=(*table.choices, action)))
        if action not in SIDES:
            return Move(replace(table, wager=self.wager_after(table.wager, action)), quiet=True)
        choices = (*table.choices, *self.selections(table), action)
        table = replace(table, turned=SIDES[action], choices=choices)
        if table.turn < TURNS and not self.scoring.bust(self._outcome(table)):
            return Move(table)
        return self._end(table)

    def prize_won(self, table: TripTable) -> int:
        (prize,) = self._prizes_in_reach(table)
        return prize

    def view(self, table: TripTable) -> TripView:
        entry, prize = self.terms(table)
        over = bool(table.dealt) and not table.playing
        tally, reach = table.tally if table.dealt else self.scoring.start, self._reach(table)
        seen = table.shown
        return TripView(
            phase=("choosing" if table.turned is None else "turned")
            if table.playing
            else ("over" if over else "ready"),
            cards=table.shown_field,
            win=table.win,
            entry=entry,
            prize=prize,
            coin_cents=self.coin_cents,
            high_scores=table.high_scores,
            count=counting.unseen(seen) if self.rules.counting_aid else (),
            turn=table.turn,
            tally=tally,
            outcome=self._outcome(table),
            wager=table.wager,
            turned=table.turned,
            match=table.match,
            won=over and None not in reach,
            prizes=self._prizes(table if table.playing else None),
            reach=reach,
            decided=table.playing and self._is_decided(table),
            seen=seen,
            choices=table.choices,
        )

    def screen(self) -> "AnyGameScreen":
        from cabinet.games.trip.screen import SCREENS

        return SCREENS[self.name]

    def analyser(self) -> "AnyAnalyser":
        from cabinet.games.trip.analyser import TripAnalyser

        return TripAnalyser(self)

    def adviser(self) -> "AnyAdviser":
        from cabinet.games.trip.adviser import TripAdviser

        return TripAdviser(self)

    def selections(self, table: TripTable) -> Sequence[str]:
        return self.declare(PLAIN, table.wager) if table.turned is None else ()

    def format1_moves(self, played: Format1Round) -> Sequence[str]:
        moves = [DEAL]
        for choice in played.choices:
            moves += [choice, "continue"] if choice in SIDES else [choice]
        return moves[:-1]

    def wager_after(self, wager: int, action: str) -> int:
        """The wager after an action that turns no card."""
        return wager

    def declare(self, declared: int, wager: int) -> tuple[str, ...]:
        """The presses that change one wager to another."""
        return ()

    def _outcome(self, table: TripTable) -> Tally:
        """With the trick on the field, once a track has been turned."""
        if table.turned is None:
            return table.tally if table.dealt else self.scoring.start
        return scored(self.scoring, table.tally, table.wager, table.match)

    def _reach(self, table: TripTable) -> frozenset[int | None]:
        if not table.dealt:  # The search would say the same, and hold up every launch.
            return frozenset((*range(len(self.scoring.ladder)), None))
        played = max(0, table.turn - (table.turned is None))
        return within_reach(self.scoring, self._outcome(table), TURNS - played)

    def _prizes(self, table: TripTable | None) -> tuple[int, ...]:
        """Those that a trip began with, or else the next one's."""
        if table:
            return table.ladder
        return tuple(coins * self.coin_cents for coins in self.rules.prizes)

    def _prizes_in_reach(self, table: TripTable) -> set[int]:
        prizes = self._prizes(table)
        return {prize_at(prizes, rung) for rung in self._reach(table)}

    def _is_decided(self, table: TripTable) -> bool:
        return len(self._prizes_in_reach(table)) == 1

    def _end(self, table: TripTable) -> Move[TripTable]:
        tally, won = self._outcome(table), None not in self._reach(table)
        ending = RoundEnd(self._result(tally), table.shown, table.choices)
        return self.end(table, won, self.scoring.points(tally), ending)

    def _next_turn(self, table: TripTable, chance: Chance) -> TripTable:
        (left, right) = chance.deal(without(tracs.DECK, table.dealt), 2)
        return replace(
            table,
            dealt=(*table.dealt, left, right),
            field=(left, table.field[RIGHT if table.turned == LEFT else LEFT], right),
            tally=self._outcome(table),
            wager=PLAIN,
            turned=None,
        )

    def _choosing(self, table: TripTable) -> tuple[Offer, ...]:
        return _LEFT, _RIGHT, HELP

    def _result(self, tally: Tally) -> str:
        return phrase("Saves {saves}, strikes {strikes}", saves=tally.kept, strikes=tally.lost)


def _by_touch(offer: Offer) -> Offer:
    return replace(offer, on="touch")


class Straight(Trip):
    name = "straight"
    title = phrase("Straight TRACS")
    rules_type = StraightRules


class Wild(Trip):
    name = "wild"
    title = phrase("Wild TRACS")
    rules_type = WildRules
    actions = Trip.actions | {"cancel", *OPTIONS}

    def _choosing(self, table: TripTable) -> tuple[Offer, ...]:
        wagers = self.scoring.wagers(table.tally)
        spare = Offer("spare", phrase("Spare"), SPARE in wagers, button=1, early=True)
        dare = Offer("dare", phrase("Dare"), DARE in wagers, button=5, early=True)
        if table.wager == PLAIN:
            return spare, _LEFT, _RIGHT, dare, _MIDDLE_HELP
        return spare, _LEFT, _TAKE_BACK, _RIGHT, dare, _by_touch(HELP)

    def wager_after(self, wager: int, action: str) -> int:
        return PLAIN if action == "cancel" or OPTIONS[action] == wager else OPTIONS[action]

    def declare(self, declared: int, wager: int) -> tuple[str, ...]:
        named = {PLAIN: "cancel", SPARE: "spare", DARE: "dare"}
        return () if wager == declared else (named[wager],)


class Booty(Trip):
    name = "booty"
    title = phrase("Booty TRACS")
    rules_type = BootyRules
    actions = Trip.actions | {"bet-less", "bet-more"}

    def _choosing(self, table: TripTable) -> tuple[Offer, ...]:
        wagers = self.scoring.wagers(table.tally)
        less = Offer(
            "bet-less", phrase("Bet less"), table.wager - 1 in wagers, button=1, early=True
        )
        more = Offer(
            "bet-more", phrase("Bet more"), table.wager + 1 in wagers, button=5, early=True
        )
        if table.wager:
            return less, _LEFT, _RIGHT, more, _MIDDLE_HELP
        # Turning a card with nothing bet is a pass, and its buttons say so.
        left = replace(_LEFT, label=phrase("Pass: left"))
        right = replace(_RIGHT, label=phrase("Pass: right"))
        return less, left, right, replace(more, lead=1), _MIDDLE_HELP

    def wager_after(self, wager: int, action: str) -> int:
        return wager + (1 if action == "bet-more" else -1)

    def declare(self, declared: int, wager: int) -> tuple[str, ...]:
        return ("bet-more" if wager > declared else "bet-less",) * abs(wager - declared)

    def _result(self, tally: Tally) -> str:
        return phrase("Booty {booty}, Pot {pot}", booty=tally.kept, pot=tally.lost)
