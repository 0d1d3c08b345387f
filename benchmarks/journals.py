"""Journals of any length, made by repeating one really played day. Big ones are kept in build/."""

import shutil
import zlib
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random

from msgspec import json
from msgspec.structs import replace

from cabinet.bundle import PROFILES
from cabinet.games.registry import GAMES
from cabinet.journal import lines, schema, snapshot, writing
from cabinet.journal.folder import Folder
from cabinet.journal.sealing_key import SealingKey
from cabinet.machine import events, play
from cabinet.machine.books import Books, Record
from cabinet.machine.state import State
from cabinet.machine.step import step
from cabinet.operator import settings
from cabinet.operator.approval import approved
from cabinet.operator.log_batches import BATCH
from cabinet.rules.chance import Chance

CACHE = Path(__file__).parents[1] / "build" / "journals"
PROFILE = PROFILES / "hopper.toml"
LAST_DAY = datetime(2027, 1, 1, 12, tzinfo=UTC)
DAY = {"slot": 550, "video-poker": 300} | dict.fromkeys(list(GAMES)[2:], 30)
DAY_GAMES = sum(DAY.values())
PULSES = (5,) * 20  # A dollar, from a pulse acceptor. Each pulse is a record.

Coins = tuple[int, ...]


class _Day:
    """Random players at the real machine, with no drivers. The day ends at zero credit."""

    def __init__(self, games: Mapping[str, int], dollar: Coins) -> None:
        config = approved(PROFILE)
        terms = settings.in_force(config, config, frozenset())
        self._policy, self._random = replace(terms.policy, hopper_coin_cents=0), Random(1)
        self.state, self._dollar = State(), dollar
        self.records: list[Record] = []
        self._do(events.Started(), settings.changes_since("", terms.as_json, ""))
        self._do(*[events.PeriodClosed()] * BATCH)  # So that their page is full from the first day.
        self.opening, self.records = self.records, []
        for game, count in games.items():
            self._do(events.Action("games"), events.Action(game))
            for _ in range(count):
                self._play(game)
        self._do(events.Action("cash-out"), events.KeyTurned(), events.Decision("paid"))
        self._do(events.Collected(self.state.books.till.box))

    def _play(self, game: str) -> None:
        while self.state.ledger.credit < 150:
            self._do(events.CoinsIn("coin", self._dollar))
        self._do(events.Action("deal"))
        while self.state.round:
            offers = play.offers(self.state, self._policy)
            if any(offer.action == "collect" for offer in offers):
                offers = offers[:3]  # The others would deal again.
            own = [o.action for o in offers if o.enabled and o.action in GAMES[game].actions]
            self._do(events.Action(self._random.choice(own)))

    def _do(self, *inputs: events.Event) -> None:
        for event in inputs:
            stepped = step(self.state, event, self._policy, Chance(self._random))
            self.state = stepped.state
            self.records += stepped.records


@cache
def _day(games: tuple[tuple[str, int], ...], dollar: Coins) -> _Day:
    return _Day(dict(games), dollar)


def build(path: Path, days: int, games: Mapping[str, int] = DAY, dollar: Coins = PULSES) -> Folder:
    day, folder = _day(tuple(games.items()), dollar), Folder(path)
    path.mkdir(parents=True)
    books, key = Books(), SealingKey()
    with writing.open_draft(folder.journal) as db:
        head = writing.create(db)
        for back in reversed(range(days)):
            records = [*([] if books.seq else day.opening), *day.records]
            for record in records:
                books = books.post(record)
            closed = _closing(books) if back % 7 == 0 else ()
            books = books.post(closed[0]) if closed else books
            state, now = replace(day.state, books=books), LAST_DAY - timedelta(back)
            head = writing.extend(db, head, lines.stamped((*records, *closed), state, now))
        writing.finish(db, json.encode(snapshot.taken(state, head, key, None)))
    key.keep(folder.key)
    folder.assign("sim")
    return folder


def cached(days: int) -> Folder:
    """Made again whenever the stored format, or a day's records, have changed."""
    day = _day(tuple(DAY.items()), PULSES)
    source = json.encode((schema.CREATE, snapshot.Snapshot(), day.opening, day.records, day.state))
    path = CACHE / f"{days}-{zlib.crc32(source):08x}"
    if not Folder(path).backend:
        for stale in CACHE.glob(f"{days}-*"):
            shutil.rmtree(stale)
        build(path, days)
    return Folder(path)


def _closing(books: Books) -> Sequence[Record]:
    return (Record("period", 0, str(books.period), json.encode(books.this_period).decode()),)
