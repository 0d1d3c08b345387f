"""Tilts: the faults that stop play, what each tells the attendant, and how each ends."""

from typing import NamedTuple

from cabinet.machine.draft import Draft
from cabinet.machine.events import Fault
from cabinet.machine.state import OUT_OF_SERVICE, Tilt


class Trouble(NamedTuple):
    title: str
    remedy: str
    latches: bool = False  # Waits for the attendant even after its cause has gone.


TILTS = {
    "journal-damaged": Trouble(
        "Out of service", "The records are damaged. Stop the cabinet and run: cabinet recover"
    ),
    "disk-full": Trouble("Storage is full", "Free some space. Play goes on by itself."),
    "disk-failing": Trouble(
        "Storage is failing", "Do not switch off. Note any amount shown, then check the SD card."
    ),
    "coins-uncertain": Trouble(
        "Payout interrupted", "Check the tray, then turn the service key.", latches=True
    ),
    "hopper-runaway": Trouble(
        "Hopper overpaid", "Cut the hopper's power, then check its motor switch.", latches=True
    ),
    "hopper-jam": Trouble(
        "Hopper jammed", "Clear its exit and put the stuck coin back in the bowl.", latches=True
    ),
    "hopper-empty": Trouble("Hopper is empty", "Refill it, then choose Resume.", latches=True),
    "hopper-fault": Trouble("Hopper fault", "Check the hopper, then choose Resume.", latches=True),
    "hopper-unplugged": Trouble("Hopper not answering", "Check its cable and its power."),
    "coins-unread": Trouble(
        "Coins may be uncredited", "Ask the player what went in, and make it good.", latches=True
    ),
    "coin-jam": Trouble("Coin jam", "Press the coin return, or clear the acceptor."),
    "acceptor-fault": Trouble("Acceptor fault", "Check the acceptor."),
    "acceptor-unplugged": Trouble("Acceptor not answering", "Check its cable and its power."),
    "device-error": Trouble("Device error", "Check the device. The system log has the details."),
    "currency-change": Trouble(
        "Currency has changed", "Choose Pay credit to pay out the old one, or change it back."
    ),
    "door-open": Trouble("Door open", "Close the door."),
    OUT_OF_SERVICE: Trouble("Out of service", "The operator's menu puts it back in service."),
}


def most_urgent(tilts: tuple[Tilt, ...]) -> list[Tilt]:
    order = list(TILTS)
    return sorted(tilts, key=lambda tilt: order.index(tilt.name))


def sense(draft: Draft, fault: Fault) -> None:
    known = _find(draft, fault.name, fault.device)
    if fault.present and not (known and known.present and known.detail == fault.detail):
        _raise(draft, Tilt(fault.name, fault.device, fault.detail))
    elif not fault.present and known and (known.present or not TILTS[known.name].latches):
        waiting = Tilt(known.name, known.device, known.detail, present=False)
        _swap(draft, known, waiting if TILTS[known.name].latches else None)
        draft.log(f"{known.name}-cleared", known.device)


def alarm(draft: Draft, name: str, device: str, detail: str = "") -> None:
    known = _find(draft, name, device)
    if not known or known.detail != detail:
        _raise(draft, Tilt(name, device, detail, present=bool(known and known.present)))


def acknowledge(draft: Draft) -> None:
    """End every tilt that waits only for the attendant."""
    for tilt in draft.state.tilts:
        if not tilt.present:
            _swap(draft, tilt, None)
            draft.log("tilt-reset", tilt.name)


def forget_removed_devices(draft: Draft) -> None:
    for tilt in draft.state.tilts:
        if tilt.device and tilt.device not in draft.house.devices:
            sense(draft, Fault(tilt.name, tilt.device, present=False))


def _find(draft: Draft, name: str, device: str) -> Tilt | None:
    return next((t for t in draft.state.tilts if (t.name, t.device) == (name, device)), None)


def _raise(draft: Draft, tilt: Tilt) -> None:
    _swap(draft, _find(draft, tilt.name, tilt.device), tilt)
    draft.log(tilt.name, ": ".join(filter(None, (tilt.device, tilt.detail))))


def _swap(draft: Draft, old: Tilt | None, new: Tilt | None) -> None:
    others = tuple(tilt for tilt in draft.state.tilts if tilt != old)
    draft.set(tilts=(*others, new) if new else others)
