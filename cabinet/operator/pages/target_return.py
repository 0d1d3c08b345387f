"""The row that finds a game's pays for a return, as `cabinet fit` does, and leaves them unsaved."""

from collections.abc import Callable, Iterator
from functools import partial

from cabinet import places
from cabinet.config.plain_settings import KeyPath
from cabinet.errors import Refusal
from cabinet.model import Document, script_name
from cabinet.odds import fitting
from cabinet.odds.cache import Cache
from cabinet.odds.fitting import Fitted
from cabinet.operator.menu import Item, Menu
from cabinet.operator.pages import dialogs, pays
from cabinet.operator.settings import MAX_RETURN, lookup
from cabinet.rules.game import AnyGame
from cabinet.translation import tr

_FIRST_TARGET = 95


def rows(
    menu: Menu, document: Document, path: KeyPath, change: Callable[[KeyPath, object], None]
) -> Iterator[Item]:
    """One on a game's own page and on each variant's, and none elsewhere."""
    game, variant = pays.game_of(document, path), script_name("".join(path[2:]))
    if game is None or (variant and variant not in game.variants):
        return
    yield row(menu, game, variant, lookup(document, MAX_RETURN), change)


def row(
    menu: Menu, game: AnyGame, variant: str, limit: float, change: Callable[[KeyPath, object], None]
) -> Item:
    title = tr("Target return")
    if not game.analyser().can_fit:
        return Item(title, tr("Fixed"), note=tr("This game has no pays to change."))

    point = menu.context.settings.saved.machine.money_format.point

    async def fit(target: float) -> None:
        fitting.check_target(target, limit)
        if not (found := await menu.in_background(_fit, game, variant, target)):
            raise Refusal("Nothing in this game is on offer. Turn something on first.")
        for each in found:
            for key, value in each.settings.items():
                change(("games", game.settings_key, *key), value)
        menu.back(tr("The pays now suit {target:g}%. They are not saved yet.", target=target))

    note = tr("Finds round pays that return this percentage, or up to half a point less.")
    dial = dialogs.percent(title, note, min(_FIRST_TARGET, limit), point, fit)
    return Item(title, note=note, on_select=partial(menu.push, dial))


def _fit(game: AnyGame, variant: str, target: float) -> list[Fitted]:
    with Cache(places.cache()) as cache:
        return list(game.analyser().fit(variant, target, cache))
