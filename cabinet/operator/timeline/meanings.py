"""What a fault's row means for a player who says that a coin was lost."""

from cabinet.machine.books import HOPPER, Record
from cabinet.machine.tilts import TILTS
from cabinet.translation import phrase

_JAM = phrase(
    "the acceptor was blocked, perhaps by a coin that earned nothing, and the coin gate was shut "
    "from then until it cleared"
)
_TILT = phrase("the coin gate was shut from then until this ended")
_CLEARED = phrase("the cause ended here; this row is not a coin")
_IGNORED = phrase("a signal that earned nothing: a misread coin, or electrical noise")


def of(record: Record) -> str:
    """A phrase, or nothing for a record that needs none."""
    name = record.subject if record.kind == "event" else ""
    if name in TILTS:
        return _JAM if name == "coin-jam" else _TILT
    if name.removesuffix("-cleared") in TILTS:
        return _CLEARED
    return _IGNORED if name == "pulse-ignored" and not record.detail.startswith(HOPPER) else ""
