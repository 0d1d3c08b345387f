"""Press-to-learn: mapping a button to whichever pin or key is pressed next."""

import re
from functools import partial
from math import ceil

from cabinet.errors import Refusal
from cabinet.front.keys import EXTRAS, HOLDS, LEVER, SERVICE
from cabinet.hardware.driver import InputSample
from cabinet.operator.device_tests import Probe
from cabinet.operator.menu import NO_KEY, Item, Menu, Sheet
from cabinet.operator.pages import setup

LISTEN_MS = 10_000
_BUTTONS = tuple(name.replace("-", "_") for name in (LEVER, *HOLDS, *EXTRAS, SERVICE))
_NEEDED = (LEVER, *HOLDS, SERVICE)


def title(name: str) -> str:
    words = re.sub(r"[._-]|(?<=hold)(?=\d)", " ", name).capitalize()
    return words.replace("Lever", "Arm")


def buttons(menu: Menu) -> Sheet:
    document, items = setup.drafted(menu), []
    for button in _BUTTONS:
        wire, keys = document["switches"][button], document["keys"][button]
        changed = {("switches", button), ("keys", button)} & menu.draft.keys()
        items.append(
            Item(
                title(button),
                f"GPIO {wire['pin']}" if wire else "None",
                (", ".join(keys) or "None",),
                mood="changed" if changed else "",
                do=partial(_listen, menu, button),
            )
        )
    note = f"Select a button, then press it. {setup.AT_NEXT_START}"
    return Sheet("Learn buttons", items, note, ("Button", "Pin", "Key"), review=setup.review)


def _listen(menu: Menu, button: str) -> None:
    desk, until_ms = menu.desk, menu.desk.now_ms + LISTEN_MS
    desk.bench.pressed = None

    def watch() -> None:
        if heard := desk.bench.pressed:
            menu.back()
            (_learn_pin if heard.kind == "pin" else _learn_key)(menu, button, heard)
        elif desk.now_ms >= until_ms:
            menu.back()
            raise Refusal("Nothing was pressed, so nothing has changed.")

    def page(menu: Menu) -> Sheet:
        return Sheet(
            f"Press {title(button)} now",
            [Item("Giving up in", f"{max(0, ceil((until_ms - desk.now_ms) / 1000))} s")],
            "A switch must join its pin to ground. The service key cannot be taken.",
            keys={4: NO_KEY},
            browsing=False,
            probe=Probe(learning=True),
            watch=watch,
        )

    menu.push(page)


def _learn_pin(menu: Menu, button: str, heard: InputSample) -> None:
    """A pin that another button has is swapped with it."""
    pin = int(heard.figure)
    wire = next(
        (w for w in setup.saved(menu)["switches"].values() if w and w["pin"] == pin),
        {"pin": pin, "active": "low"},
    )
    switches = setup.drafted(menu)["switches"]
    for other, theirs in switches.items():
        if theirs and theirs["pin"] == pin:
            if other in _NEEDED and not switches[button]:
                raise Refusal(f"That is {title(other)}, which would be left with no switch.")
            setup.change(menu, ("switches", other), switches[button])
    setup.change(menu, ("switches", button), wire)
    menu.say(f"{title(button)} is GPIO {pin}.")


def _learn_key(menu: Menu, button: str, heard: InputSample) -> None:
    for other, keys in setup.drafted(menu)["keys"].items():
        if isinstance(keys, list):
            kept = [key for key in keys if " ".join(key.lower().split()) != heard.name]
            setup.change(menu, ("keys", other), kept)
    setup.change(menu, ("keys", button), [heard.name])
    menu.say(f'{title(button)} is "{heard.name}".')
