"""Pages that ask for one thing: a yes, or a figure or some words dialled a character at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase, ascii_uppercase, digits

from cabinet.errors import Refusal
from cabinet.front.view import Dial
from cabinet.operator.device_tests import NO_PROBE, Probe
from cabinet.operator.menu import Builder, Do, Item, Menu, Sheet, key

LETTERS = f" {ascii_uppercase}{ascii_lowercase}{digits}$€£¥&!?'.,:+-_/#@*()"


def confirm(title: str, note: str, label: str, do: Do, facts: Sequence[Item] = ()) -> Builder:
    keys = {3: key("confirm", label, do, money=True)}
    return lambda _: Sheet(title, facts, note, keys=keys, browsing=False)


def dial(
    title: str,
    note: str,
    wheels: Sequence[str],
    start: str,
    accept: Callable[[str], object],
    *,
    secret: bool = False,
    probe: Probe = NO_PROBE,
) -> Callable[[Menu], Sheet]:
    """Each cell turns through the characters of its wheel. A wheel of one is punctuation."""
    cells = list(start.ljust(len(wheels)))
    cursor = next(at for at, wheel in enumerate(wheels) if len(wheel) > 1)

    def in_use() -> int:
        """Long text has room for a space and a letter beyond its end."""
        reach = max(len("".join(cells).rstrip()) + 2, cursor + 1, 8)
        return min(len(wheels), reach) if " " in wheels[-1] else len(wheels)

    def turn(by: int) -> None:
        wheel = wheels[cursor]
        cells[cursor] = wheel[(wheel.index(cells[cursor]) + by) % len(wheel)]

    def go(at: int) -> None:
        nonlocal cursor
        cursor = at

    def page(menu: Menu) -> Sheet:
        count = in_use()
        movable = [at for at in range(count) if len(wheels[at]) > 1]
        following = next((at for at in movable if at > cursor), movable[0])
        shown = "".join(
            "•" if secret and at != cursor and cell != " " else cell
            for at, cell in enumerate(cells[:count])
        )
        keys = (
            key("plus", "Up", partial(turn, 1)),
            key("minus", "Down", partial(turn, -1)),
            key("next", "Next", partial(go, following)),
            key("ok", "OK", lambda: accept("".join(cells).strip()), money=True),
        )
        return Sheet(
            title,
            note=note,
            figure=Dial(shown, cursor, tuple(wheels)),
            keys=dict(enumerate(keys)),
            touches={f"cell-{at}": partial(go, at) for at in movable},
            probe=probe,
        )

    return page


def text(title: str, note: str, start: str, most: int, accept: Callable[[str], object]) -> Builder:
    wheel = "".join(dict.fromkeys(LETTERS + start))
    return dial(title, note, (wheel,) * most, start, accept)


def figure(
    title: str,
    note: str,
    start: int,
    limits: tuple[int, int],
    accept: Callable[[int], object],
    *,
    cents: bool = False,
    probe: Probe = NO_PROBE,
) -> Builder:
    least, most = limits

    def written(number: int, width: int = 0) -> str:
        return f"{number / 100:0{width}.2f}" if cents else f"{number:0{width}}"

    def read(dialled: str) -> None:
        if not least <= (number := int(dialled.replace(".", ""))) <= most:
            raise Refusal(f"It must be from {written(least)} to {written(most)}.")
        accept(number)

    wheels = [digits if each.isdigit() else each for each in written(most)]
    shown = written(min(max(start, 0), most), len(wheels))
    return dial(title, note, wheels, shown, read, probe=probe)


def opener(menu: Menu, make: Callable[[], Builder]) -> Do:
    """A dial remembers what has been dialled, so each opening makes a new one."""
    return lambda: menu.push(make())
