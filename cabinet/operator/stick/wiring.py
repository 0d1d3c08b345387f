"""The settings that belong to one cabinet, and that a file from another must not change unasked."""

from cabinet.config.plain_settings import KeyPath
from cabinet.model import Document
from cabinet.operator.settings import VENUE_SHARE, lookup
from cabinet.translation import phrase

Groups = dict[str, tuple[KeyPath, ...]]

_DEVICES = (
    *("pulse_acceptor", "serial_acceptor", "coin_switch", "bill_validator", "hopper", "cctalk"),
    *("counters", "stepper_reels", "signal_output", "light_strip"),
)
WIRING: Groups = {
    phrase("Pins"): (("switches",), ("lamps",)),
    phrase("Devices"): tuple((name,) for name in _DEVICES),
    phrase("Keys"): (("keys",),),
    phrase("Display"): (("display",),),
    phrase("Sound card"): (("machine", "sound_card"),),
}
GROUPS: Groups = {
    phrase("Serial"): (("machine", "serial"),),
    phrase("Name"): (("machine", "name"),),
    phrase("Venue's share"): (VENUE_SHARE,),
    **WIRING,
}


def differing(ours: Document, theirs: Document, groups: Groups = GROUPS) -> list[str]:
    """The groups, of two sets of settings with every default written out."""
    return [
        group
        for group, keys in groups.items()
        if any(lookup(ours, key) != lookup(theirs, key) for key in keys)
    ]
