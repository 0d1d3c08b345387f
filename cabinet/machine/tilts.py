"""Tilts: the faults that stop play, what each tells the attendant, and how each ends."""

from typing import NamedTuple

from cabinet.machine.events import Fault
from cabinet.machine.state import CURRENCY_CHANGE, OUT_OF_SERVICE, UPDATING, Tilt
from cabinet.machine.step_builder import StepBuilder
from cabinet.translation import phrase


class TiltKind(NamedTuple):
    title: str  # A phrase, like the remedy.
    remedy: str
    latches: bool = False  # Waits for the attendant even after its cause has gone.


TILTS = {
    "journal-damaged": TiltKind(
        phrase("Out of service"),
        phrase("The records are damaged. Stop the cabinet and run: cabinet recover"),
    ),
    "disk-full": TiltKind(
        phrase("Storage is full"), phrase("Free some space. Play goes on by itself.")
    ),
    "disk-failing": TiltKind(
        phrase("Storage is failing"),
        phrase("Do not switch off. Note any amount shown, then check the SD card."),
    ),
    UPDATING: TiltKind(
        phrase("Updating"), phrase("Do not switch off. This can take a few minutes.")
    ),
    "coins-uncertain": TiltKind(
        phrase("Payout interrupted"),
        phrase("Check the tray, then turn the service key."),
        latches=True,
    ),
    "hopper-runaway": TiltKind(
        phrase("Hopper overpaid"),
        phrase("Cut the hopper's power, then check its motor switch."),
        latches=True,
    ),
    "hopper-jam": TiltKind(
        phrase("Hopper jammed"),
        phrase("Clear its exit and put the stuck coin back in the bowl."),
        latches=True,
    ),
    "hopper-empty": TiltKind(
        phrase("Hopper is empty"), phrase("Refill it, then choose Resume."), latches=True
    ),
    "hopper-fault": TiltKind(
        phrase("Hopper fault"), phrase("Check the hopper, then choose Resume."), latches=True
    ),
    "hopper-unplugged": TiltKind(
        phrase("Hopper not answering"), phrase("Check its cable and its power.")
    ),
    "coins-unread": TiltKind(
        phrase("Coins may be uncredited"),
        phrase("Ask the player what went in, and make it good."),
        latches=True,
    ),
    "coin-jam": TiltKind(
        phrase("Coin jam"), phrase("Press the coin return, or clear the acceptor.")
    ),
    "acceptor-fault": TiltKind(phrase("Acceptor fault"), phrase("Check the acceptor.")),
    "acceptor-unplugged": TiltKind(
        phrase("Acceptor not answering"), phrase("Check its cable and its power.")
    ),
    "reel-jam": TiltKind(
        phrase("Reel not turning"),
        phrase("Free it, and check its opto and its motor's power. It tries again by itself."),
    ),
    "reel-stall": TiltKind(
        phrase("Reel out of step"),
        phrase("Check that it turns freely, then choose Resume."),
        latches=True,
    ),
    "reel-nudged": TiltKind(
        phrase("Reel moved at rest"),
        phrase("Check the reel glass, then choose Resume."),
        latches=True,
    ),
    "device-error": TiltKind(
        phrase("Device error"), phrase("Check the device. The system log has the details.")
    ),
    CURRENCY_CHANGE: TiltKind(
        phrase("Currency has changed"),
        phrase("Choose Pay credit to pay out the old one, or change it back."),
    ),
    "redemption-change": TiltKind(
        phrase("Changing to tickets"),
        phrase("Choose Pay credit to pay out what is on the meter, or turn redemption off."),
    ),
    "door-open": TiltKind(phrase("Door open"), phrase("Close the door.")),
    OUT_OF_SERVICE: TiltKind(
        phrase("Out of service"), phrase("The operator's menu puts it back in service.")
    ),
}
# A tilt keeps its name, which scripts and metrics know, whatever the device is called.
_OF_A_DISPENSER = {
    "coins-uncertain": (
        phrase("Payout interrupted"),
        phrase("Count the tickets, then turn the service key."),
    ),
    "hopper-runaway": (
        phrase("Dispenser overpaid"),
        phrase("Cut the dispenser's power, then check its motor switch."),
    ),
    "hopper-jam": (phrase("Dispenser jammed"), phrase("Clear its slot, then choose Resume.")),
    "hopper-empty": (
        phrase("Dispenser is empty"),
        phrase("Load tickets or clear a jam, then choose Resume."),
    ),
    "hopper-fault": (phrase("Dispenser fault"), phrase("Check it, then choose Resume.")),
    "hopper-unplugged": (
        phrase("Dispenser not answering"),
        phrase("Check its cable and its power."),
    ),
}


def described(name: str, has_dispenser: bool) -> TiltKind:
    if has_dispenser and name in _OF_A_DISPENSER:
        return TiltKind(*_OF_A_DISPENSER[name], TILTS[name].latches)
    return TILTS[name]


def most_urgent(tilts: tuple[Tilt, ...]) -> list[Tilt]:
    order = list(TILTS)
    return sorted(tilts, key=lambda tilt: order.index(tilt.name))


def sense(builder: StepBuilder, fault: Fault) -> None:
    known = _find(builder, fault.name, fault.device)
    if fault.present and not (known and known.present and known.detail == fault.detail):
        _raise(builder, Tilt(fault.name, fault.device, str(fault.detail)))
    elif not fault.present and known and (known.present or not TILTS[known.name].latches):
        waiting = Tilt(known.name, known.device, known.detail, present=False)
        _swap(builder, known, waiting if TILTS[known.name].latches else None)
        builder.log(f"{known.name}-cleared", known.device)


def alarm(builder: StepBuilder, name: str, device: str, detail: str = "") -> None:
    known = _find(builder, name, device)
    if not known or known.detail != detail:
        _raise(builder, Tilt(name, device, str(detail), present=bool(known and known.present)))


def acknowledge(builder: StepBuilder) -> None:
    """End every tilt that waits only for the attendant."""
    for tilt in builder.state.tilts:
        if not tilt.present:
            _swap(builder, tilt, None)
            builder.log("tilt-reset", tilt.name)


def forget_removed_devices(builder: StepBuilder) -> None:
    for tilt in builder.state.tilts:
        if tilt.device and tilt.device not in builder.policy.devices:
            sense(builder, Fault(tilt.name, tilt.device, present=False))


def _find(builder: StepBuilder, name: str, device: str) -> Tilt | None:
    return next((t for t in builder.state.tilts if (t.name, t.device) == (name, device)), None)


def _raise(builder: StepBuilder, tilt: Tilt) -> None:
    _swap(builder, _find(builder, tilt.name, tilt.device), tilt)
    builder.log(tilt.name, ": ".join(filter(None, (tilt.device, tilt.detail))))


def _swap(builder: StepBuilder, old: Tilt | None, new: Tilt | None) -> None:
    others = tuple(tilt for tilt in builder.state.tilts if tilt != old)
    builder.set(tilts=(*others, new) if new else others)
