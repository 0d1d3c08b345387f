"""A finished game, played again from its story under the rules that it began with.

A card that the player never saw is stood in for by one of the same shape, and stays face down.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from cabinet.config import formats, snapshots
from cabinet.games import tracs
from cabinet.games.base import Bonus, Game, Move, Stake, TableView, Win
from cabinet.games.black.game import BlackView
from cabinet.games.chance import Chance
from cabinet.games.contest import ContestTable
from cabinet.games.poker import game as poker
from cabinet.games.poker.hand import DISCARDS, HAND_SIZE, LETTERS, SEATS
from cabinet.games.registry import GAMES
from cabinet.games.scores import Board
from cabinet.games.trip.game import SIDES, Trip
from cabinet.games.video_poker.game import VideoPokerTable
from cabinet.games.video_poker.hand import HOLD_ACTIONS
from cabinet.journal.folder import Folder
from cabinet.journal.reader import reading
from cabinet.machine.books import Record, Story, read_story
from cabinet.model import Value
from cabinet.odds.model import CREDIT

AnyGame = Game[Any, Any]
Moves = Iterator[tuple[str, Move[Any]]]


class Moment(Value, frozen=True):
    action: str  # The choice that led to it.
    table: TableView
    credit: int


class _Dealt(Chance):
    def __init__(self, story: Story) -> None:
        super().__init__()
        self._cards, self._lucky = deque(story.cards.split()), story.bonus > 0

    def card(self, *piles: Sequence[str]) -> str:
        card = self._cards.popleft()
        if card != tracs.track(card):
            return card
        (pile,) = piles
        spare = (each for each in pile if pile.count(each) > self._cards.count(each))
        return next(each for each in spare if tracs.track(each) == card)

    def bonus(self, one_in: int) -> bool:
        return self._lucky


def recall(folder: Folder, record: Record) -> tuple[Moment, ...]:
    """Nothing, unless the journal has the game's settings and they give what was really paid."""
    name, story = record.subject.partition("/")[0], read_story(record.detail)
    with reading(folder) as reader:
        settings = reader.settings(story.settings)
    if not settings:
        return ()
    try:
        rules = snapshots.read(settings)["games"][name.replace("-", "_")]
        # The count of a deck belongs to the table as it stood, and that is not kept.
        rules = msgspec.convert(rules | {"counting_aid": False}, GAMES[name].rules_type)
    except (msgspec.DecodeError, formats.UnknownFormat):
        return ()
    game, credit, moments = GAMES[name](rules), story.credit_before, []
    staked = paid = 0
    for action, move in _REPLAYS.get(name, _chosen)(game, record.subject, story):
        staked += sum(each.cents for each in move.entries if isinstance(each, Stake))
        paid += sum(each.cents for each in move.entries if isinstance(each, Win | Bonus))
        table = move.table
        if isinstance(table, ContestTable):
            table = replace(table, board=Board())
        view = game.view(table)
        if isinstance(view, BlackView):  # The hands that came before it are not in its story.
            view = replace(view, hands_left=None)
        moments.append(Moment(action, view, credit - staked + paid))
    if (staked, paid) != (story.stake, story.win + story.bonus):
        return ()
    return *moments[:-1], replace(moments[-1], credit=story.credit_after)


def _play(game: AnyGame, table: Any, story: Story, actions: Sequence[str]) -> Moves:
    chance = _Dealt(story)
    for action in actions:
        if any(offer.action == action for offer in game.offers(table, CREDIT)):
            move = game.play(table, action, CREDIT, chance)
            table = move.table
            yield action, move


def _chosen(game: AnyGame, account: str, story: Story) -> Moves:
    actions = ["deal"]
    for choice in story.choices.split():
        actions += (choice, "continue") if isinstance(game, Trip) and choice in SIDES else (choice,)
    return _play(game, game.table_type(), story, actions)


def _slot(game: AnyGame, account: str, story: Story) -> Moves:
    up, *picks = story.choices.split()
    table = game.play(game.table_type(), up, CREDIT, Chance()).table
    return _play(game, table, story, ("deal", *picks))


def _video_poker(game: AnyGame, account: str, story: Story) -> Moves:
    bet, *choices = story.choices.split()
    coins, holds = int(bet.removeprefix("bet-")), [c for c in choices if c in HOLD_ACTIONS]
    table = VideoPokerTable(account.partition("/")[2], story.stake // coins, coins)
    return _play(game, table, story, ("deal", *holds, "deal", *choices[len(holds) :], "collect"))


def _poker(game: AnyGame, account: str, story: Story) -> Moves:
    """The agents' moves are in the story, so the tables are laid out rather than played."""
    cards, hands = story.cards.split(), story.choices.split("deal")[1:]
    table = poker.PokerTable(playing=True, stake=story.stake, prize=game.largest_win())
    for number, hand in enumerate(hands, 1):
        chips = table.moments()[-1].standings() if table.dealt else table.chips
        table = replace(table, number=number, chips=chips, letters="")
        # Each of the player's moves, with the agents' replies in brackets after it.
        turns = re.findall(r"(\w+)(?: \((\w+)\))?", f"deal{hand}")
        for turn, (action, replies) in enumerate(turns, 1):
            letters = table.letters + LETTERS.get(action, "") + replies
            dealt = SEATS * HAND_SIZE + sum(letters.count(LETTERS[each]) for each in DISCARDS)
            table = replace(table, letters=letters, dealt=tuple(cards[:dealt]))
            if (number, turn) == (1, 1):
                yield action, Move(table, (Stake(story.stake, account),))
            elif (number, turn) == (len(hands), len(turns)):
                yield action, Move(replace(table, playing=False, win=story.win), (Win(story.win),))
            else:
                yield action, Move(table)
        del cards[: len(table.dealt)]


_REPLAYS: dict[str, Callable[[AnyGame, str, Story], Moves]] = {
    "slot": _slot,
    "video-poker": _video_poker,
    "poker": _poker,
}
