"""What a journal holds, as plain values. Each step of an upgrade takes these and gives these."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cabinet.journal.lines import JournalLine
from cabinet.model import Document


class Contents(NamedTuple):
    state: Document  # As its format stored it, tables included. Empty if it is lost.
    lines: Callable[[], Iterator[JournalLine]]  # Each call reads them afresh. Some may be lost.
    metered: bool = True  # Whether the state's meters count those that are lost.
