"""The reel slots' pages: which are on offer, their pays, and their odds as those are edited.

A machine's file is never written. Pays that are changed here go into the settings, over it.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from msgspec import inspect, structs

from cabinet import places
from cabinet.front.view import Gauge, Gauges, Mood
from cabinet.games.registry import GAMES
from cabinet.odds import guard
from cabinet.odds.cache import Cache
from cabinet.odds.model import Bet
from cabinet.odds.spins import SpinOdds
from cabinet.operator import installed
from cabinet.operator.menu import Item, Menu, MenuPage
from cabinet.operator.pages import pays, setup, target_return, titles
from cabinet.operator.settings import MAX_RETURN, lookup
from cabinet.rules import reel_rules
from cabinet.rules.game import AnyGame
from cabinet.rules.reel_design import MOST_PAY, Design, Group, Symbol, prize_name
from cabinet.rules.reel_rules import ReelRules, machine_name
from cabinet.translation import number, tr

PATH = ("games", reel_rules.KEY)
_PAY = inspect.IntType(ge=0, le=MOST_PAY)


def row(menu: Menu) -> Item:
    rules = _rules(menu)
    on_offer = rules.enabled and any(_is_on(rules, machine_name(each)) for each in rules.machines)
    note = tr("Machines with symbols on strips, each defined by a file.")
    return replace(setup.item(menu, PATH), value=titles.on_off(on_offer), note=note, opens=_page)


def _page(menu: Menu) -> MenuPage:
    rules = _rules(menu)
    machines = (
        Item(
            tr(design.title),
            titles.on_off(_is_on(rules, design.name)),
            note=_shape(design),
            opens=partial(_machine, design),
        )
        for design in pays.every_design(menu)
    )
    shared = setup.contents(menu, PATH, leave_out=["pays"])
    return setup.page(menu, tr("Reel slots"), (*machines, *shared))


def _machine(design: Design, menu: Menu) -> MenuPage:
    rules, limit = structs.replace(_rules(menu), designs=(design,)), _limit(menu)
    game = GAMES[design.name].with_rules(rules, setup.edited(menu)["machine"]["coin_cents"])
    on = _is_on(rules, design.name)
    items = [
        Item(
            tr("On offer"),
            titles.on_off(on),
            note=tr("Whether players can choose this game."),
            on_select=partial(_turn, menu, design, not on),
        ),
        Item(tr("Odds"), note=_shape(design), opens=partial(_odds, design, game)),
        target_return.row(menu, game, "", limit, partial(setup.change, menu)),
        *_pay_rows(menu, design, rules),
    ]
    if design.name in rules.pays:
        others = {name: table for name, table in rules.pays.items() if name != design.name}
        undo = partial(setup.change, menu, setup.REEL_PAYS, others)
        items.append(Item(tr("Use its file's pays"), on_select=undo))
    solved = menu.lookups.get(_percent, design.name, rules)
    percent = menu.lookups.last_known(_percent)  # So that the panel does not flicker.
    gauges = () if percent is None else (Gauge(tr(design.title), percent, percent > limit),)
    figure = Gauges(tr("Return"), gauges, limit, stale=solved is None)
    return MenuPage(tr(design.title), items, figure=figure, review=setup.review)


def _pay_rows(menu: Menu, design: Design, rules: ReelRules) -> Iterator[Item]:
    saved = menu.context.settings.saved.games.reels
    was, now = (design.with_pays(each.pays.get(design.name, {})) for each in (saved, rules))
    for (each, count, in_file), (*_, old), (*_, coins) in zip(
        design.prizes, was.prizes, now.prizes, strict=True
    ):
        if isinstance(each, Symbol) and each.scatter:
            note = tr("Times the whole bet. Its file has {pay:,}.", pay=in_file)
        else:
            note = tr("Coins, for each coin on a line. Its file has {pay:,}.", pay=in_file)
        mood: Mood = "" if coins == old else "changed"
        item = Item(tr(prize_name(each, count)), number(coins), note=note, mood=mood)
        put = partial(_put_pay, menu, design, each, count)
        yield setup.editable(menu, item, _PAY, "", coins, put)


def _put_pay(menu: Menu, design: Design, each: Symbol | Group, count: int, coins: object) -> None:
    """Only what differs from the file is kept, so that the rest follows later edits to it."""
    every = _rules(menu).pays
    own = every.get(design.name, {})
    table = {**own.get(each.name, {}), str(count): cast(int, coins)}
    table = {key: pay for key, pay in table.items() if (int(key), pay) not in each.pays}
    own = {name: kept for name, kept in {**own, each.name: table}.items() if kept}
    every = {name: kept for name, kept in {**every, design.name: own}.items() if kept}
    setup.change(menu, setup.REEL_PAYS, every)


def _turn(menu: Menu, design: Design, on: bool) -> None:
    """One that the settings list stays listed, so that its file's path is not lost."""
    rules, saved, name = _rules(menu), menu.context.settings.saved.games.reels, design.name
    key = "turned_off" if name in map(machine_name, saved.machines) else "machines"
    others = [each for each in getattr(rules, key) if machine_name(each) != name]
    entry = installed.entry_for(design) if key == "machines" else name
    setup.change(menu, (*PATH, key), [*others, entry] if on == (key == "machines") else others)


def _odds(design: Design, game: AnyGame, menu: Menu) -> MenuPage:
    title = tr("Odds")
    if (odds := menu.lookups.get(_solve, game.name, game.rules)) is None:
        return MenuPage(title, note=tr("One moment..."))

    def figure(key: str, label: str, value: str, note: str = "") -> Item:
        if key in odds.estimated:
            return Item(
                label, f"~{value}", note=tr("An estimate: the exact figure takes too long.")
            )
        return Item(label, value, note=note)

    top = menu.context.money(odds.top.coins * game.coin_cents)
    items = [
        Item(tr("Return"), "", (number(odds.fraction, ".2%"),)),
        figure("hit_rate", tr("Hit rate"), number(odds.hit_rate, ".2%")),
        figure("variance", tr("Variance"), number(odds.variance, ",.2f")),
        figure("top_prize", tr("Top prize"), top, tr("Of one paid spin, at one coin a line.")),
        *(
            Item(tr(line.name), _one_in(odds.chance(line)), (number(odds.share(line), ".2%"),))
            for line in odds.lines
            if line.pays
        ),
    ]
    return MenuPage(title, items, _shape(design), (tr("Prize"), tr("Chance"), tr("Return")))


def _one_in(chance: float) -> str:
    return tr("1 in {count:,.0f}", count=1 / chance) if chance else "-"


def _shape(design: Design) -> str:
    return tr("Reels: {reels}. Lines: {lines}.", reels=len(design.reels), lines=len(design.lines))


def _rules(menu: Menu) -> ReelRules:
    """With the edits that are not yet saved."""
    edits = {path[-1]: value for path, value in menu.unsaved.items() if path[:-1] == PATH}
    lists = {key: tuple(value) for key, value in edits.items() if isinstance(value, list)}
    return structs.replace(menu.context.settings.saved.games.reels, **edits | lists)


def _limit(menu: Menu) -> float:
    return float(lookup(setup.edited(menu), MAX_RETURN))


def _is_on(rules: ReelRules, name: str) -> bool:
    listed, off = (map(machine_name, each) for each in (rules.machines, rules.turned_off))
    return name in listed and name not in off


def _percent(name: str, rules: ReelRules) -> float:
    with Cache(places.cache()) as cache:
        return guard.percent_of(_bet(name, rules), cache)


def _solve(name: str, rules: ReelRules) -> SpinOdds:
    with Cache(places.cache()) as cache:
        return cast(SpinOdds, _bet(name, rules).solve(cache))


def _bet(name: str, rules: ReelRules) -> Bet:
    (bet,) = GAMES[name].with_rules(rules).analyser().bets()
    return bet
