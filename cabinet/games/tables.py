"""Every game's table together: how they are stored, and which parts of them are public."""

from collections.abc import Mapping
from typing import Any

import msgspec

from cabinet.games.contest import ContestTable
from cabinet.games.registry import GAMES
from cabinet.games.scores import Board

Versioned = tuple[int, Any]  # The version of a table's shape, from 1, and the table.


def versioned(tables: Mapping[str, object]) -> dict[str, Versioned]:
    return {name: (1 + len(GAMES[name].table_upgrades), table) for name, table in tables.items()}


def decoded(stored: Mapping[str, Versioned]) -> tuple[dict[str, object], dict[str, str]]:
    """The tables in their present shape, and what is wrong with each of the others."""
    tables: dict[str, object] = {}
    problems = {}
    for name, (version, plain) in stored.items():
        if (game := GAMES.get(name)) is None:
            problems[name] = "this release has no such game"
        elif version > 1 + len(game.table_upgrades):
            problems[name] = f"its version, {version}, is newer than this release"
        else:
            for upgrade in game.table_upgrades[version - 1 :]:
                plain = upgrade(plain)
            try:
                tables[name] = msgspec.convert(plain, game.table_type)
            except msgspec.ValidationError as error:
                problems[name] = str(error)
    return tables, problems


def high_scores(tables: Mapping[str, object]) -> dict[str, Board]:
    return {
        name: table.board.signed()
        for name, table in tables.items()
        if isinstance(table, ContestTable)
    }


def with_scores(scores: Mapping[str, Board]) -> dict[str, object]:
    """Tables with no card on them, and these high scores."""
    return {
        name: GAMES[name].table_type(board=board) for name, board in scores.items() if name in GAMES
    }


def cleared(tables: Mapping[str, object]) -> dict[str, object]:
    return with_scores(high_scores(tables))
