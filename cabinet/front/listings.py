"""The games on offer, as the lobby, the help pages and attract mode describe them."""

from collections.abc import Mapping

from cabinet.front.view import Listing
from cabinet.machine.state import Policy, State


class Listings:
    """Looks at a table again only when it has changed."""

    def __init__(self, policy: Policy, returns: Mapping[str, str]) -> None:
        self._games = [(game, game.largest_win()) for game in policy.open_games]
        self._returns = returns
        self._tables: dict[str, object] = {}
        self._listings: dict[str, Listing] = {}

    def at(self, state: State) -> tuple[Listing, ...]:
        for game, largest_win in self._games:
            stored = state.tables.get(game.name)
            if game.name not in self._tables or stored is not self._tables[game.name]:
                self._tables[game.name], table = stored, state.table(game)
                price, returns = game.stake_range()[0], self._returns.get(game.account(table), "")
                self._listings[game.name] = Listing(
                    game.name, game.title, price, largest_win, game.view(table), returns
                )
        return tuple(self._listings.values())
