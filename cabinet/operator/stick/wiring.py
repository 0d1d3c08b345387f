"""The settings that belong to one cabinet, and that a file from another must not change unasked."""

from cabinet.config.plain_settings import KeyPath
from cabinet.model import Document
from cabinet.operator.settings import lookup
from cabinet.translation import phrase

SERIAL = phrase("Serial")
_DEVICES = (
    *("pulse_acceptor", "serial_acceptor", "coin_switch", "bill_validator", "hopper", "cctalk"),
    *("counters", "stepper_reels", "signal_output", "light_strip"),
)
GROUPS: dict[str, tuple[KeyPath, ...]] = {
    SERIAL: (("machine", "serial"),),
    phrase("Pins"): (("switches",), ("lamps",)),
    phrase("Devices"): tuple((name,) for name in _DEVICES),
    phrase("Keys"): (("keys",),),
    phrase("Display"): (("display",),),
    phrase("Sound card"): (("machine", "sound_card"),),
}


def differing(ours: Document, theirs: Document) -> list[str]:
    """The groups, of two sets of settings with every default written out."""
    return [
        group
        for group, keys in GROUPS.items()
        if any(lookup(ours, key) != lookup(theirs, key) for key in keys)
    ]
