"""Bringing an older journal's contents to the present format, one versioned step at a time."""

import sqlite3
from collections.abc import Callable, Mapping

import msgspec
from msgspec import json

from cabinet.journal import format1, game_tables, snapshot, writing
from cabinet.journal.contents import Contents
from cabinet.journal.schema import VERSION
from cabinet.journal.sealing_key import SealingKey
from cabinet.journal.snapshot import Snapshot
from cabinet.machine.state import State

# For each older format: how to read it, and the step from it to the next.
READERS: Mapping[int, Callable[[sqlite3.Connection], Contents]] = {1: format1.read}
STEPS: Mapping[int, Callable[[Contents], Contents]] = {1: format1.to_format2}


def upgraded(contents: Contents, version: int) -> Contents:
    for each in range(version, VERSION):
        contents = STEPS[each](contents)
    return contents


def state_of(contents: Contents) -> tuple[State, dict[str, game_tables.Versioned]]:
    """The state without its tables, and those as they were stored."""
    try:
        state = msgspec.convert(contents.state | {"tables": {}}, State)
    except msgspec.ValidationError as error:
        raise snapshot.undecodable(error) from None
    return state, contents.state["tables"]


def rewrite(
    old: sqlite3.Connection, version: int, new: sqlite3.Connection, key: SealingKey | None
) -> Snapshot:
    """Fill an empty database. With no key to keep them under, unreadable tables do not matter."""
    contents = upgraded(READERS[version](old), version)
    state, stored = state_of(contents)
    if key is None:
        stored = {name: stored[name] for name in game_tables.decoded(stored)[0]}
    state = snapshot.with_tables(state, stored)
    head = writing.create(new, contents.lines())
    written = snapshot.taken(state, head, key or SealingKey(), None)
    writing.write_state(new, json.encode(written))
    return written
