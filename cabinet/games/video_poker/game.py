"""Video poker as the machine plays it: the bet between hands, and what each button does."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from msgspec.structs import replace

from cabinet.games.video_poker.hand import (
    BET_ACTIONS,
    BETS,
    COLOURS,
    COLUMN_ACTIONS,
    DOUBLE_UP_CARDS,
    HAND_COUNTS,
    HANDS,
    HOLD_ACTIONS,
    Call,
    Hand,
    Phase,
    Result,
    steps_to,
)
from cabinet.games.video_poker.rules import Paytable, VideoPokerRules
from cabinet.games.video_poker.variant import MAX_BET, Variant
from cabinet.games.video_poker.variants import JACKS_OR_BETTER, VARIANTS
from cabinet.model import Value
from cabinet.rules.cards import DECK, HAND_SIZE, HIDDEN, JOKER
from cabinet.rules.chance import Chance
from cabinet.rules.game import Format1Round, Game, TableView, TopPrize, account_name
from cabinet.rules.moves import Entry, Move, Stake, Win
from cabinet.rules.offers import DEAL, HELP, Offer
from cabinet.translation import phrase

if TYPE_CHECKING:
    from cabinet.odds.adviser import AnyAdviser
    from cabinet.odds.analyser import AnyAnalyser
    from cabinet.odds.teacher import Teacher
    from cabinet.ui.game_screen import AnyGameScreen

T = TypeVar("T")

GAMBLES = ("double", "half-double")
VARIANT_ACTIONS = ("variants", "variant", "variant-back", "variant-ok", *VARIANTS)
NO_LIMIT = 10**12  # In cents, and more than any settings can pay.

_DRAW = Offer(DEAL, phrase("Draw"), money=True, on="arm", final=True)
_HOLDS = tuple(
    Offer(name, phrase("Hold"), button=at, early=True) for at, name in enumerate(HOLD_ACTIONS, 1)
)
_LONG_HELP = replace(HELP, on="long-press")  # All five buttons are cards.
# Neither colour is on a button that leads here, so no number of taps on one can make the call.
_CALLING = (
    Offer("red", phrase("Red"), money=True, button=1, confirm="on-repeat"),
    Offer("black", phrase("Black"), money=True, button=5, confirm="on-repeat"),
    Offer("cancel", phrase("Cancel"), button=3, final=True),
    replace(HELP, on="touch"),  # The buttons reach it by Cancel.
)
_CHOOSE = Offer("variant-ok", phrase("Choose"), button=3, lead=1)
# Next is on the button that opens the chooser, so that one button still steps through them all.
_CHOOSING = (
    replace(_CHOOSE, on="arm"),
    Offer("variant-back", phrase("Previous"), button=1),
    Offer("variant", phrase("Next"), button=2, lead=2),
    _CHOOSE,
)


class VideoPokerTable(Value, frozen=True):
    variant: str = JACKS_OR_BETTER.name
    coin_cents: int = 0  # The smallest size, until the player chooses.
    bet: int = 1
    hand: Hand | None = None
    hands: int = 1
    choosing: bool = False  # The chooser is open.


class Tile(Value, frozen=True):
    """A variant in the chooser."""

    variant: str
    example_pays: int  # For each coin.


class VideoPokerView(TableView, frozen=True, kw_only=True):
    """`cards` is the row on the table: the hand, or the five double-up cards once they are out.

    `hand`, `row` and `hand_name` are the main hand's, and `stake` and `win` the whole deal's.
    """

    phase: Phase
    variant: str
    coin_cents: int
    coin_sizes: tuple[int, ...]
    bet: int
    paytable: tuple[tuple[int, ...], ...]
    double_limit_cents: int
    hands: int = 1
    most_hands: int = 1
    chooser: tuple[Tile, ...] = ()  # Empty unless it is open.
    results: tuple[Result, ...] = ()
    hand: tuple[str, ...] = ()
    held: tuple[bool, ...] = (False,) * HAND_SIZE
    row: int | None = None
    hand_name: str = ""  # A phrase.
    at_risk: int = 0
    gamble: str = ""
    calls: tuple[Call, ...] = ()


class VideoPoker(Game[VideoPokerRules, VideoPokerTable]):
    name = "video-poker"
    title = phrase("Video Poker")
    actions = frozenset((DEAL, HANDS, "collect", "cancel")).union(
        BET_ACTIONS, VARIANT_ACTIONS, HOLD_ACTIONS, GAMBLES, COLOURS
    )
    variants = {name: variant.title for name, variant in VARIANTS.items()}
    deck = (*DECK, JOKER)
    rules_type = VideoPokerRules
    table_type = VideoPokerTable

    def account(self, table: VideoPokerTable) -> str:
        return account_name(self.name, self._allowed(table).variant)

    def shows_next_terms(self, table: VideoPokerTable) -> bool:
        shown, following = table.hand, self._hand(self._allowed(table), ())
        return shown is not None and _terms(shown) == _terms(following)

    def offers(self, table: VideoPokerTable, credit: int) -> tuple[Offer, ...]:
        match table.hand:
            case Hand(phase="holding") as hand:
                pays = VARIANTS[hand.variant].row(hand.cards) is not None
                return replace(_DRAW, needs_pause=pays), *_HOLDS, _LONG_HELP
            case Hand(phase="calling"):
                return _CALLING
            case Hand(phase="won") as hand:
                half = hand.allows("half-double")
                return (
                    Offer("collect", phrase("Collect"), money=True, button=1, lead=3),
                    Offer(
                        "double",
                        phrase("Double"),
                        hand.allows("double"),
                        money=True,
                        button=4,
                        lead=2,
                    ),
                    Offer("half-double", phrase("Half double"), half, money=True, button=3, lead=1),
                )
        table = self._allowed(table)
        names = (Offer(name, "", on="touch") for name in self._offered)
        return *(_CHOOSING if table.choosing else self._betting(table, credit)), *names

    def play(
        self, table: VideoPokerTable, action: str, credit: int, chance: Chance
    ) -> Move[VideoPokerTable]:
        if (hand := table.hand) is None or hand.phase == "over":
            return self._bet(self._allowed(table), action, credit, chance)
        match hand.phase:
            case "holding" if action == DEAL:
                return _advance(table, hand.draw(chance))
            case "holding":
                return _advance(table, hand.toggle(HOLD_ACTIONS.index(action)), quiet=True)
            case "calling" if action == "cancel":
                return _advance(table, replace(hand, phase="won", gamble=""), quiet=True)
            case "calling":
                return _advance(table, hand.call(action, chance))
            case "won" if action in GAMBLES:
                return _advance(table, replace(hand, phase="calling", gamble=action), quiet=True)
        return _advance(table, hand.collect())

    def leave(self, table: VideoPokerTable) -> Move[VideoPokerTable] | None:
        match table.hand:
            case Hand(phase="holding" | "calling"):
                return None
            case Hand(phase="won") as hand:
                return _advance(table, hand.collect())
        return Move(replace(table, choosing=False), quiet=True)

    def on_arrival(self, table: VideoPokerTable) -> VideoPokerTable:
        over = table.hand and table.hand.phase == "over"
        return replace(table, hand=None if over else table.hand, choosing=False)

    def view(self, table: VideoPokerTable) -> VideoPokerView:
        hand = table.hand
        terms = hand if hand and hand.phase != "over" else self._hand(self._allowed(table), ())
        ready = VideoPokerView(
            phase="ready",
            variant=terms.variant,
            coin_cents=terms.coin_cents,
            coin_sizes=self.coin_sizes,
            bet=terms.bet,
            paytable=terms.paytable,
            double_limit_cents=terms.double_limit_cents,
            hands=terms.hands,
            most_hands=self.rules.most_hands,
            chooser=tuple(map(self._tile, self._offered)) if table.choosing else (),
        )
        if hand is None or (hand.variant, hand.hands) != (terms.variant, terms.hands):
            return ready
        variant = VARIANTS[hand.variant]
        opened = tuple(call.card for call in hand.calls)
        double_up = opened + (HIDDEN,) * (DOUBLE_UP_CARDS - len(opened))
        return replace(
            ready,
            phase=hand.phase,
            cards=double_up if opened or hand.gamble else hand.cards,
            win=hand.win,
            hand=hand.cards,
            held=hand.held,
            row=variant.row(hand.cards),
            hand_name=variant.describe(hand.cards),
            results=hand.results,
            stake=hand.stake,
            riding=hand.riding * hand.coin_cents,
            at_risk=hand.at_risk(hand.gamble) * hand.coin_cents if hand.gamble else 0,
            gamble=hand.gamble,
            calls=hand.calls,
        )

    def stake_range(self) -> tuple[int, int]:
        return self.coin_sizes[0], self.coin_sizes[-1] * MAX_BET * self.rules.most_hands

    def largest_win(self) -> int:
        rules = self.rules
        prizes = {coins for name in self._offered for row in self._pays[name] for coins in row}
        return max(
            coin_cents * _most_won(prizes, rules.most_hands, self._double_limit() // coin_cents)
            for coin_cents in self.coin_sizes
        )

    def top_prize(self) -> TopPrize:
        """Of one hand, as the paytable shows it."""
        coin = self.coin_sizes[-1]
        rows = (row for variant in self._offered for row in self._pays[variant])
        return TopPrize.among((coin * row[bet - 1], coin * bet) for row in rows for bet in BETS)

    def players_coin(self, view: TableView) -> int:
        return cast(VideoPokerView, view).coin_cents

    def screen(self) -> "AnyGameScreen":
        from cabinet.games.video_poker.screen import SCREEN

        return SCREEN

    def analyser(self) -> "AnyAnalyser":
        from cabinet.games.video_poker.analyser import VideoPokerAnalyser

        return VideoPokerAnalyser(self)

    def teacher(self) -> "Teacher":
        from cabinet.games.video_poker.teacher import VideoPokerTeacher

        return VideoPokerTeacher()

    def adviser(self) -> "AnyAdviser":
        from cabinet.games.video_poker.adviser import VideoPokerAdviser

        return VideoPokerAdviser(self)

    def selections(self, table: VideoPokerTable) -> Sequence[str]:
        match table.hand:
            case Hand(phase="holding") as hand:
                return hand.holds
            case Hand(phase="calling") as hand:
                return [hand.gamble]
            case Hand(phase="won"):
                return []
        table = self._allowed(table)
        variants = ["variant"] * self._offered.index(table.variant)
        coins = ["coin-up"] * self.coin_sizes.index(table.coin_cents)
        return *variants, *coins, *steps_to(table.hands), COLUMN_ACTIONS[table.bet - 1]

    def format1_moves(self, played: Format1Round) -> Sequence[str]:
        steps = played.choices.count(HANDS)
        hands, (column, *choices) = HAND_COUNTS[steps], played.choices[steps:]
        bet, holds = COLUMN_ACTIONS.index(column) + 1, [c for c in choices if c in HOLD_ACTIONS]
        coin_cents = played.stake // (bet * hands)
        chosen = self.selections(VideoPokerTable(played.variant, coin_cents, bet, hands=hands))
        return *chosen, DEAL, *holds, DEAL, *choices[len(holds) :]

    def _betting(self, table: VideoPokerTable, credit: int) -> tuple[Offer, ...]:
        sizes, coins = self.coin_sizes, _most_coins(table, credit)
        # These wait behind Bet max, where they displace none of the cabinet's own keys.
        options: list[Offer] = []
        if self._offered[1:]:
            options += (
                Offer("variants", phrase("Variant"), button=2),
                Offer("variant", "", on="touch"),
            )
        if self.rules.most_hands > 1:
            options.append(Offer(HANDS, phrase("Hands"), button=2))
        deal = Offer(DEAL, phrase("Deal"), coins >= table.bet, money=True, on="arm")
        return (
            deal,
            Offer("bet-one", phrase("Bet one"), button=1),
            Offer("bet-max", phrase("Bet max"), coins > 0, money=True, button=2),
            replace(deal, on="button", button=3),
            Offer("coin-size", phrase("Coin size"), len(sizes) > 1, button=4),
            *options,
            Offer("coin-down", "", table.coin_cents > sizes[0], on="touch"),
            Offer("coin-up", "", table.coin_cents < sizes[-1], on="touch"),
            *(Offer(action, "", on="touch") for action in COLUMN_ACTIONS),
        )

    def _bet(
        self, table: VideoPokerTable, action: str, credit: int, chance: Chance
    ) -> Move[VideoPokerTable]:
        if action == DEAL:
            return self._deal(table, chance)
        if action == "bet-max":
            return self._deal(replace(table, bet=_most_coins(table, credit)), chance)
        if action not in ("variant", "variant-back"):
            table = replace(table, choosing=action == "variants")
        chosen = self._chosen(table, action)
        # The last result would be read against the new pays.
        return Move(table if chosen == table else replace(chosen, hand=None), quiet=True)

    def _chosen(self, table: VideoPokerTable, action: str) -> VideoPokerTable:
        step = -1 if action in ("coin-down", "variant-back") else 1
        match action:
            case "bet-one":
                return replace(table, bet=_round_from(BETS, table.bet))
            case "coin-size" | "coin-up" | "coin-down":
                return replace(
                    table, coin_cents=_round_from(self.coin_sizes, table.coin_cents, step)
                )
            case "hands":
                counts = [count for count in HAND_COUNTS if count <= self.rules.most_hands]
                return replace(table, hands=_round_from(counts, table.hands))
            case "variant" | "variant-back":
                return replace(table, variant=_round_from(self._offered, table.variant, step))
            case _ if action in VARIANTS:
                return replace(table, variant=action)
            case _ if action in COLUMN_ACTIONS:
                return replace(table, bet=COLUMN_ACTIONS.index(action) + 1)
        return table

    def _deal(self, table: VideoPokerTable, chance: Chance) -> Move[VideoPokerTable]:
        hand = self._hand(table, chance.deal(VARIANTS[table.variant].deck, HAND_SIZE))
        stake = Stake(hand.stake, account_name(self.name, table.variant))
        return Move(replace(table, hand=hand), (stake,))

    def _hand(self, table: VideoPokerTable, cards: tuple[str, ...]) -> Hand:
        pays, limit = self._pays[table.variant], self._double_limit()
        return Hand(
            table.variant, table.coin_cents, table.bet, pays, limit, cards, cards, hands=table.hands
        )

    def _tile(self, name: str) -> Tile:
        variant = VARIANTS[name]
        return Tile(name, self.rules.paytable(name).pays[example_row(variant)])

    def _allowed(self, table: VideoPokerTable) -> VideoPokerTable:
        """The player's choices, less any that the operator has withdrawn since."""
        sizes, variants = self.coin_sizes, self._offered
        return replace(
            table,
            coin_cents=table.coin_cents if table.coin_cents in sizes else sizes[0],
            variant=table.variant if table.variant in variants else variants[0],
            hands=min(table.hands, self.rules.most_hands),
        )

    @cached_property
    def _offered(self) -> tuple[str, ...]:
        return self.rules.variants()

    @cached_property
    def _pays(self) -> dict[str, tuple[tuple[int, ...], ...]]:
        return {name: _by_bet(self.rules.paytable(name)) for name in self._offered}

    def _double_limit(self) -> int:
        if not self.rules.double_up:
            return 0
        return NO_LIMIT if (limit := self.rules.double_limit_cents) is None else limit


def example_row(variant: Variant) -> int:
    row = variant.row(variant.example.split())
    assert row is not None
    return row


def _by_bet(paytable: Paytable) -> tuple[tuple[int, ...], ...]:
    columns = ([bet * pays for pays in paytable.per_coin(bet)] for bet in BETS)
    return tuple(zip(*columns, strict=True))


def _most_coins(table: VideoPokerTable, credit: int) -> int:
    """The highest bet on each hand that the credit affords."""
    return min(MAX_BET, credit // (table.coin_cents * table.hands))


def _round_from(choices: Sequence[T], chosen: T, step: int = 1) -> T:
    return choices[(choices.index(chosen) + step) % len(choices)]


def _terms(hand: Hand) -> tuple[object, ...]:
    return hand.variant, hand.coin_cents, hand.paytable, hand.hands


def _advance(table: VideoPokerTable, hand: Hand, quiet: bool = False) -> Move[VideoPokerTable]:
    """Pay whatever this step of the hand has banked, and close the round if it is over."""
    assert table.hand
    entries: tuple[Entry, ...] = ()
    if banked := hand.banked - table.hand.banked:
        entries += (Win(banked * hand.coin_cents),)
    if hand.phase == "over":
        entries += (hand.ending(),)
    return Move(replace(table, hand=hand), entries, quiet)


def _most_won(prizes: set[int], hands: int, limit: int) -> int:
    """In coins, with doubling."""
    if hands == 1:
        return max(_best_run(coins, 0, DOUBLE_UP_CARDS, limit) for coins in prizes)
    # Several hands can total almost any amount, so take it that doubling can reach the limit.
    dealt = hands * max(prizes)
    return max(dealt, min(dealt << DOUBLE_UP_CARDS, limit))


def _best_run(riding: int, banked: int, calls: int, limit: int) -> int:
    """The most coins that a win can grow to, if every call is right."""
    if (unchecked := (riding << calls) + banked) <= limit:
        return unchecked
    total = riding + banked
    runs = (
        _best_run(2 * stake, total - stake, calls - 1, limit)
        for stake in (riding, riding // 2)
        if calls and stake and total + stake <= limit
    )
    return max(runs, default=total)
