"""A match of Poker TRACS. The agents' replies are part of each of the player's moves."""

from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from cabinet.games import contest, counting, tracs
from cabinet.games.base import HELP, Finish, Move, Offer
from cabinet.games.chance import Chance
from cabinet.games.contest import Contest, ContestRules, ContestTable, ContestView
from cabinet.games.poker.agents import AGENTS
from cabinet.games.poker.hand import DISCARDS, HAND_SIZE, LETTERS, SEATS, Hand, ante, replay

PLAYER = 0
HANDS = 8
START_CHIPS = (120,) * SEATS
PLACES = ("1st", "2nd", "3rd", "4th")
_COSTLY = ("fold", *DISCARDS)


class PokerTable(ContestTable, frozen=True, kw_only=True):
    number: int = 0  # Of the hand on the table, from 1.
    chips: tuple[int, ...] = START_CHIPS  # Before its ante.
    dealt: tuple[str, ...] = ()
    letters: str = ""  # Its moves.
    past_cards: str = ""  # The history of the hands before it.
    past_choices: str = ""

    def moments(self) -> list[Hand]:
        return list(replay(self.dealt, self.letters, self.chips, first_seat(self.number)))


class PokerView(ContestView, frozen=True, kw_only=True):
    phase: Literal["ready", "betting", "drawing", "between", "over"]
    number: int = 0
    # The hand after the player's last move, or the deal, and after each agent's move since.
    moments: tuple[Hand, ...] = ()
    standings: tuple[int, ...] = START_CHIPS
    won: bool = False


def first_seat(number: int) -> int:
    return (PLAYER + number - 1) % SEATS


def place(standings: tuple[int, ...], seat: int) -> int:
    """From 0, for a chip leader whether alone or tied."""
    return sum(chips > standings[seat] for chips in standings)


def take(hand: Hand, action: str, chance: Chance) -> Hand:
    return hand.act(action, chance.card(counting.without(hand.dealt)) if action in DISCARDS else "")


def agent_move(hand: Hand, chance: Chance) -> Hand:
    seat = hand.waiting[0]
    return take(hand, AGENTS[seat - 1].choose(hand.seen_from(seat), chance.source), chance)


class Poker(Contest[PokerTable]):
    name = "poker"
    title = "Poker TRACS"
    actions = contest.ACTIONS.union(LETTERS)
    rules_type = ContestRules
    table_type = PokerTable

    def begin(self, table: PokerTable, chance: Chance) -> PokerTable:
        return self.step(table, "deal", chance).table

    def choices(self, table: PokerTable) -> tuple[Offer, ...]:
        hand = table.moments()[-1]
        if hand.over:
            deal = Offer("deal", "Next hand", money=True, hold=1)
            return replace(deal, on="arm"), deal, HELP
        options = hand.options()

        def key(hold: int, action: str, label: str = "") -> Offer:
            offer = Offer(action, label or action.title(), action in options, money=True, hold=hold)
            return replace(offer, confirm="on-repeat") if action in _COSTLY else offer

        # The first button always plays on as things are, so it is safe to press again and again.
        if hand.drawing:
            discards = (key(hold, action, "Discard") for hold, action in enumerate(DISCARDS, 2))
            return key(1, "stand"), *discards, HELP
        if hand.owed:
            return key(4, "fold"), key(1, "call", f"Call {hand.owed}"), key(2, "raise"), HELP
        return key(1, "check"), key(2, "bet"), HELP

    def step(self, table: PokerTable, action: str, chance: Chance) -> Move[PokerTable]:
        if action == "deal":
            table = replace(_archive(table) if table.dealt else table, number=table.number + 1)
            cards, _ = chance.deal(tracs.DECK, SEATS * HAND_SIZE)
            hand = ante(cards, table.chips, first_seat(table.number))
        else:
            hand = take(table.moments()[-1], action, chance)
        while not hand.over and hand.waiting[0] != PLAYER:
            hand = agent_move(hand, chance)
        letters = "".join(LETTERS[step.action] for step in hand.steps)
        table = replace(table, dealt=hand.dealt, letters=letters)
        if not hand.over or table.number < HANDS:
            return Move(table)
        match = _archive(table)
        chips, position = match.chips[PLAYER], place(match.chips, PLAYER)
        result = f"{PLACES[position]} with {chips} chips"
        story = Finish(tuple(match.past_cards.split()), tuple(match.past_choices.split()), result)
        return self.finish(table, position == 0, chips, story)

    def view(self, table: PokerTable) -> PokerView:
        entry, prize = self.terms(table)
        aid = self.rules.counting_aid
        ready = PokerView(
            phase="ready",
            entry=entry,
            prize=prize,
            board=table.board,
            count=counting.FULL_DECK if aid else (),
        )
        if not table.dealt:
            return ready
        moments = table.moments()
        own = [at for at, step in enumerate(moments[-1].steps, 1) if step.seat == PLAYER]
        shown = tuple(hand.seen_from(PLAYER) for hand in moments[max(own, default=0) :])
        hand = shown[-1]
        standings = hand.standings()
        return replace(
            ready,
            phase=("between" if table.playing else "over")
            if hand.over
            else ("drawing" if hand.drawing else "betting"),
            cards=tuple(hand.dealt[at] for at in hand.held),
            win=table.win,
            count=counting.unseen(hand.dealt) if aid else (),
            number=table.number,
            moments=shown,
            standings=standings,
            won=not table.playing and place(standings, PLAYER) == 0,
        )


def _archive(table: PokerTable) -> PokerTable:
    """Add the finished hand to the history, and share out its pot.

    The player's moves are named, and each run of the agents' is its letters in brackets.
    """
    hand = table.moments()[-1]
    choices = ["deal"]
    for own, steps in groupby(hand.steps, lambda step: step.seat == PLAYER):
        actions = [step.action for step in steps]
        choices += actions if own else [f"({''.join(LETTERS[action] for action in actions)})"]
    return replace(
        table,
        chips=hand.standings(),
        past_cards=" ".join((table.past_cards, *hand.seen_from(PLAYER).dealt)),
        past_choices=" ".join((table.past_choices, *choices)),
    )
