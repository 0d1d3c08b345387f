"""Bindings for USB arcade encoders, which appear as a keyboard or as a joystick."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from cabinet.config.devices import coin_value
from cabinet.model import Settings
from cabinet.translation import phrase, tr
from cabinet.user_text import shortened

# As SDL names them, and as the cabinet names the parts of a joystick.
_BINDING = re.compile(
    r"[!-~]|f(1[0-2]|[1-9])|\[[-+*/.0-9]\]|(left|right) (ctrl|alt|shift|meta)|page (up|down)"
    r"|space|return|enter|escape|tab|backspace|insert|delete|home|end|pause|up|down|left|right"
    r"|joy \d{1,2}|joy axis \d[+-]|joy hat (up|down|left|right)"
)
_DESCRIPTION = phrase('Keys, such as "left ctrl", "z" or "joy 3".')
Bindings = Annotated[tuple[str, ...], Meta(description=_DESCRIPTION, max_length=8)]


def is_key(name: str) -> bool:
    return _BINDING.fullmatch(name) is not None


class Keys(Settings, frozen=True, kw_only=True):
    """Nothing gives credit, opens the menu or quits unless it is bound here."""

    lever: Bindings = ("space",)
    hold1: Bindings = ("1",)
    hold2: Bindings = ("2",)
    hold3: Bindings = ("3",)
    hold4: Bindings = ("4",)
    hold5: Bindings = ("5",)
    deal: Bindings = ("return",)
    bet_one: Bindings = ("b",)
    bet_max: Bindings = ("m",)
    cash_out: Bindings = ("o",)
    games: Bindings = ("g",)
    service: Bindings = ()
    quit: Bindings = ()
    coin: Bindings = ()
    coin_cents: Annotated[int, coin_value("Coin key", "What a press of `coin` earns.")] = 25

    def bound(self) -> Iterator[tuple[str, str]]:
        """Each key, with the field that binds it."""
        for field, keys in asdict(self).items():
            if isinstance(keys, tuple):
                yield from ((" ".join(key.lower().split()), field) for key in keys)

    def problems(self) -> Iterator[tuple[str, str]]:
        taken: dict[str, str] = {}
        for key, field in self.bound():
            if not is_key(key):
                what = phrase(
                    'has "{key}", which is no key. Use a name such as "z", "space", "left ctrl", '
                    '"joy 3", "joy axis 0+" or "joy hat up".'
                )
                yield field, tr(what, key=shortened(key))
            elif taken.setdefault(key, field) != field:
                what = phrase('has "{key}", as {other} has. Give one of them another key.')
                yield field, tr(what, key=key, other=taken[key])
