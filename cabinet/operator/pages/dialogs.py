"""Pages that ask for one thing: a yes, or a number or some words dialled a character at a time.

A dial remembers what has been dialled, so a page makes a new one each time that it is drawn.
"""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import partial
from string import ascii_lowercase, ascii_uppercase, digits
from typing import TypeVar

from cabinet.errors import Refusal
from cabinet.front.view import Dial
from cabinet.notation.money import MoneyFormat
from cabinet.operator.device_tests import NO_TEST, TestRequest
from cabinet.operator.menu import Handler, Item, Menu, MenuPage, PageMaker, button
from cabinet.translation import phrase, tr

LETTERS = f" {ascii_uppercase}{ascii_lowercase}{digits}$€£¥&!?'.,:+-_/#@*()"

T = TypeVar("T")
Accept = Callable[[T], Awaitable[None] | None]


def confirm(
    title: str, note: str, label: str, yes: Handler, facts: Sequence[Item] = ()
) -> PageMaker:
    buttons = {3: button("confirm", label, yes, money=True)}
    return lambda _: MenuPage(title, facts, note, buttons=buttons, selectable=False)


def dial(
    title: str,
    note: str,
    alphabets: Sequence[str],
    start: str,
    accept: Accept[str],
    secret: bool = False,
    test: TestRequest = NO_TEST,
    first_cell: int = 0,
) -> PageMaker:
    """Each cell turns through its alphabet. An alphabet of one character is punctuation."""
    cells = list(start.ljust(len(alphabets)))
    cursor = next(
        at for at, alphabet in enumerate(alphabets) if len(alphabet) > 1 and at >= first_cell
    )

    def turn(by: int) -> None:
        alphabet = alphabets[cursor]
        cells[cursor] = alphabet[(alphabet.index(cells[cursor]) + by) % len(alphabet)]

    def move_to(at: int) -> None:
        nonlocal cursor
        cursor = at

    def page(_: Menu) -> MenuPage:
        dialled, count = "".join(cells), len(alphabets)
        if " " in alphabets[-1]:  # Text shows only room for a space and a letter beyond its end.
            count = min(count, max(len(dialled.rstrip()) + 2, cursor + 1, 8))
        movable = [at for at in range(count) if len(alphabets[at]) > 1]
        following = next((at for at in movable if at > cursor), movable[0])
        shown = "".join(
            "•" if secret and at != cursor and cell != " " else cell
            for at, cell in enumerate(cells[:count])
        )
        buttons = {
            0: button("plus", phrase("Up"), partial(turn, 1)),
            1: button("minus", phrase("Down"), partial(turn, -1)),
            2: button("next", phrase("Next"), partial(move_to, following)),
            3: button("ok", phrase("OK"), partial(accept, dialled.strip()), money=True),
        }
        touches = {f"cell-{at}": partial(move_to, at) for at in movable}
        figure = Dial(shown, cursor, tuple(alphabets))
        return MenuPage(title, (), note, figure=figure, buttons=buttons, touches=touches, test=test)

    return page


def digit_alphabets(example: str) -> list[str]:
    return [digits if each.isdigit() else each for each in example]


def text(title: str, note: str, start: str, most: int, accept: Accept[str]) -> PageMaker:
    alphabet = "".join(dict.fromkeys(LETTERS + start))
    return dial(title, note, (alphabet,) * most, start, accept)


def dialled_time(dialled: str) -> datetime:
    try:
        return datetime.fromisoformat(dialled)
    except ValueError:
        raise Refusal("There is no such time. Dial year-month-day hour:minute.") from None


def moment(title: str, near: datetime, accept: Accept[datetime]) -> PageMaker:
    """It starts on the hour, at the day's last digit, since the time wanted is usually recent."""
    start = f"{near:%Y-%m-%d %H}:00"

    def read(dialled: str) -> Awaitable[None] | None:
        return accept(dialled_time(dialled))

    note = tr("Year-month-day hour:minute, as the cabinet's clock showed it.")
    return dial(title, note, digit_alphabets(start), start, read, first_cell=start.index(" ") - 1)


def percent(title: str, note: str, start: float, point: str, accept: Accept[float]) -> PageMaker:
    """It starts at the tens."""
    shown = f"{start:06.2f}".replace(".", point)

    def read(dialled: str) -> Awaitable[None] | None:
        return accept(float(dialled.replace(point, ".")))

    return dial(title, note, digit_alphabets(shown), shown, read, first_cell=1)


def number(
    title: str,
    note: str,
    start: int,
    limits: tuple[int, int],
    accept: Accept[int],
    *,
    money: MoneyFormat | None = None,
    test: TestRequest = NO_TEST,
    at_units: bool = False,
) -> PageMaker:
    """`at_units` suits a `start` that is likely to need only a small change."""
    least, most = limits
    decimals, point = (money.decimals, money.point) if money else (0, "")

    def written(value: int, width: int = 0) -> str:
        whole, fraction = divmod(value, 10**decimals)
        return (f"{whole}{point}{fraction:0{decimals}}" if decimals else str(whole)).zfill(width)

    def read(dialled: str) -> Awaitable[None] | None:
        if least <= (value := int(dialled.replace(point, ""))) <= most:
            return accept(value)
        message = phrase("It must be from {least} to {most}.")
        raise Refusal(message, least=written(least), most=written(most))

    alphabets = digit_alphabets(written(most))
    shown = written(min(max(start, 0), most), len(alphabets))
    first_cell = len(str(most // 10**decimals)) - 1 if at_units else 0
    return dial(title, note, alphabets, shown, read, test=test, first_cell=first_cell)
