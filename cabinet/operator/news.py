"""What the cabinet tells by itself, such as how a restore or an update ended.

Anyone at the screen can read it, without the key or the PIN.
"""

from typing import NamedTuple

from cabinet.machine.events import Note


class News(NamedTuple):
    title: str  # A phrase, as each line is.
    lines: tuple[str, ...]
    good: bool = True
    logged: Note | None = None
