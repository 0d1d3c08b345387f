"""Slot TRACS: spin four wheels, then pick three cards for a flush."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from cabinet.games import tracs
from cabinet.games.base import (
    Bonus,
    Entry,
    Finish,
    Game,
    GameRules,
    Move,
    Offer,
    Stake,
    TableView,
    Win,
)
from cabinet.games.chance import Chance
from cabinet.model import Settings, Value, setting

WHEELS = 4
PICKS = 3
UP_ACTIONS = tuple(f"{up}-up" for up in range(WHEELS))
PICK_ACTIONS = tuple(f"card{number}" for number in range(1, WHEELS + 1))
STANDARD_CHARTS = (
    (216, 108, 72, 54, 36, 27, 24, 18, 12, 8),
    (180, 90, 60, 45, 30, 22, 20, 15, 10, 7),
    (240, 120, 80, 60, 40, 30, 27, 20, 14, 9),
    (216, 108, 72, 54, 36, 27, 24, 18, 12, 8),
)

Chart = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=100_000)], ...],
    setting(
        "Pays",
        "Pays for rareness 1, 2, 3, 4, 6, 8, 9, 12, 18 and 27.",
        unit="coins",
        min_length=len(tracs.RARENESSES),
        max_length=len(tracs.RARENESSES),
    ),
]


class Charts(Settings, frozen=True, kw_only=True):
    """Each game pays by its own list, or else by `all`, or else by its standard chart."""

    all: Chart | None = None
    up0: Chart | None = field(default=None, name="0-up")
    up1: Chart | None = field(default=None, name="1-up")
    up2: Chart | None = field(default=None, name="2-up")
    up3: Chart | None = field(default=None, name="3-up")

    def chart(self, up: int) -> tuple[int, ...]:
        return (self.up0, self.up1, self.up2, self.up3)[up] or self.all or STANDARD_CHARTS[up]

    def problems(self) -> Iterator[tuple[str, str]]:
        if self.all and self.up0 and self.up1 and self.up2 and self.up3:
            yield "all", "has no effect, as every game has its own list. Delete those, or this."


class SlotRules(GameRules, frozen=True, kw_only=True):
    coin_cents: tracs.CoinCents = tracs.COIN_CENTS
    antes: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=1000)], ...],
        setting(
            "Antes",
            "The price of 0-Up to 3-Up.",
            unit="coins",
            min_length=WHEELS,
            max_length=WHEELS,
        ),
    ] = (8, 10, 18, 20)
    bonus_one_in: Annotated[
        int,
        setting(
            "Bonus rate", "One spin in this many pays its ante back; 0 is never.", ge=0, le=1000
        ),
    ] = 8
    pays: Charts = Charts()


class Spin(Value, frozen=True):
    up: int
    coin_cents: int
    ante: int
    chart: tuple[int, ...]
    cards: tuple[str, ...]
    lucky: bool
    picks: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        return len(self.picks) == PICKS

    @property
    def picked(self) -> tuple[str, ...]:
        return tuple(self.cards[wheel] for wheel in self.picks)

    @property
    def win(self) -> int:
        return prize(self.picked, self.chart) * self.coin_cents if self.over else 0

    @property
    def bonus(self) -> int:
        return self.ante * self.coin_cents if self.over and self.lucky else 0


class SlotTable(Value, frozen=True):
    up: int = 0
    spin: Spin | None = None


class SlotView(TableView, frozen=True, kw_only=True):
    phase: Literal["ready", "picking", "over"]
    up: int
    coin_cents: int
    antes: tuple[int, ...]  # In coins, for 0-Up to 3-Up.
    charts: tuple[tuple[int, ...], ...]
    bonus_one_in: int
    picks: tuple[int, ...] = ()
    stake: int = 0  # In cents: what the cards on show cost.
    rareness: int | None = None


def prize(picked: Sequence[str], chart: Sequence[int]) -> int:
    """What three cards pay, in coins."""
    rareness = tracs.rareness(picked)
    return 0 if rareness is None else chart[tracs.RARENESSES.index(rareness)]


class Slot(Game[SlotRules, SlotTable]):
    name = "slot"
    title = "Slot TRACS"
    actions = frozenset(("deal", *UP_ACTIONS, *PICK_ACTIONS))
    rules_type = SlotRules
    table_type = SlotTable

    def offers(self, table: SlotTable, credit: int) -> tuple[Offer, ...]:
        if table.spin and not table.spin.over:
            return tuple(
                Offer(action, "Pick", wheel not in table.spin.picks, hold=wheel + 1, final=True)
                for wheel, action in enumerate(PICK_ACTIONS)
            )
        affordable = credit >= self.rules.antes[table.up] * self.rules.coin_cents
        return (
            Offer("deal", "Spin", enabled=affordable, money=True, on="arm"),
            *(
                Offer(action, action.title(), hold=at, wary=True)  # It was Pick a moment ago.
                for at, action in enumerate(UP_ACTIONS, 1)
            ),
        )

    def play(self, table: SlotTable, action: str, credit: int, chance: Chance) -> Move[SlotTable]:
        if action in UP_ACTIONS:
            return Move(replace(table, up=UP_ACTIONS.index(action)), quiet=True)
        if action == "deal":
            return self._spin(table, chance)
        assert table.spin
        spin = replace(table.spin, picks=(*table.spin.picks, PICK_ACTIONS.index(action)))
        return Move(replace(table, spin=spin), _settle(spin) if spin.over else ())

    def leave(self, table: SlotTable) -> Move[SlotTable] | None:
        return None if table.spin and not table.spin.over else Move(table, quiet=True)

    def view(self, table: SlotTable) -> SlotView:
        rules, spin = self.rules, table.spin
        ready = SlotView(
            phase="ready",
            up=table.up,
            coin_cents=rules.coin_cents,
            antes=rules.antes,
            charts=tuple(rules.pays.chart(up) for up in range(WHEELS)),
            bonus_one_in=rules.bonus_one_in,
        )
        if spin is None:
            return ready
        cards = tuple(
            card if spin.over or wheel < spin.up or wheel in spin.picks else tracs.track(card)
            for wheel, card in enumerate(spin.cards)
        )
        spun = replace(ready, cards=cards, picks=spin.picks, stake=spin.ante * spin.coin_cents)
        if spin.over:
            rareness = tracs.rareness(spin.picked)
            return replace(spun, phase="over", win=spin.win, bonus=spin.bonus, rareness=rareness)
        # The machine's front shows what this spin will pay, even if the rules have changed since.
        return replace(
            spun,
            phase="picking",
            coin_cents=spin.coin_cents,
            antes=(*ready.antes[: spin.up], spin.ante, *ready.antes[spin.up + 1 :]),
            charts=(*ready.charts[: spin.up], spin.chart, *ready.charts[spin.up + 1 :]),
        )

    def stake_range(self) -> tuple[int, int]:
        antes, coin_cents = self.rules.antes, self.rules.coin_cents
        return min(antes) * coin_cents, max(antes) * coin_cents

    def largest_win(self) -> int:
        rules = self.rules
        return rules.coin_cents * max(
            max(rules.pays.chart(up)) + (ante if rules.bonus_one_in else 0)
            for up, ante in enumerate(rules.antes)
        )

    def _spin(self, table: SlotTable, chance: Chance) -> Move[SlotTable]:
        rules = self.rules
        spin = Spin(
            up=table.up,
            coin_cents=rules.coin_cents,
            ante=rules.antes[table.up],
            chart=rules.pays.chart(table.up),
            cards=tuple(chance.card(tracs.DECK) for _ in range(WHEELS)),
            lucky=rules.bonus_one_in > 0 and chance.bonus(rules.bonus_one_in),
        )
        return Move(replace(table, spin=spin), (Stake(spin.ante * spin.coin_cents, self.name),))


def _settle(spin: Spin) -> tuple[Entry, ...]:
    rareness = tracs.rareness(spin.picked)
    choices = (UP_ACTIONS[spin.up], *(PICK_ACTIONS[wheel] for wheel in spin.picks))
    result = f"Flush of rareness {rareness}" if rareness else "No flush"
    return Win(spin.win), Bonus(spin.bonus), Finish(spin.cards, choices, result)
