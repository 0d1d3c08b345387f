"""What the help pages, lobby tiles and demonstrations of the felt games share."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from cabinet.model import Value
from cabinet.rules import counting
from cabinet.rules.chance import StackedChance
from cabinet.rules.contest import Contest, ContestRules, ContestView
from cabinet.rules.game import AnyGame
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Layer, Place, Style, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import HELP_AREA, TILE, DemoStep
from cabinet.ui.widgets import styles, tracs_cards
from cabinet.ui.widgets.felt import cloth

Script = Sequence[tuple[str, str]]  # Actions, each with its caption.

_PANEL = Box(0, 0, 870, 730)
_ROWS_Y = (215, 385, 555)
_CLUES = {
    "S": "Squares are mostly blue",
    "C": "Circles are half and half",
    "T": "Triangles are mostly red",
}
_WORDS = Style("body", 36, "@cream")


class Step(Value, frozen=True):
    """A row of a help page. Its picture is 300 by 150, about (0, 0)."""

    picture: tuple[Layer, ...]
    words: str


def card(name: str, x: float, y: float = 0, zoom: float = 0.42, angle: float = 0) -> Place:
    return Place(tracs_cards.face(name), x, y, zoom, angle)


def row(cards: str, y: float = 0) -> tuple[Place, ...]:
    names = cards.split()
    return tuple(card(name, (at - (len(names) - 1) / 2) * 99, y) for at, name in enumerate(names))


def help_page(frame: Frame, steps: tuple[Step, Step, Step], goal: str) -> None:
    """The deck on one panel, and how to play on the other."""
    area = HELP_AREA[frame.portrait]
    dx, dy = (0, 375) if frame.portrait else (450, 0)
    frame.draw(_deck_panel(), area.cx - dx, area.cy - dy)
    frame.draw(_steps_panel(steps), area.cx + dx, area.cy + dy)
    with frame.group(area.cx + dx - _PANEL.cx, area.cy + dy - _PANEL.cy):
        frame.text(goal, styles.HEADING, Box(30, 646, 810, 64))


def tile(*layers: Layer) -> Art:
    """A lobby picture, of layers about its centre."""
    face = Box.around(0, 0, TILE.w, TILE.h)
    return Art.over(
        face, svg.rect(face, cloth.green(face)), svg.rays(0, 0, 300, 20, "#ffffff10"), *layers
    )


def demonstrate(game: AnyGame, cards: str, opening: str, script: Script) -> tuple[DemoStep, ...]:
    """Lessons that the real rules play from a stacked deck."""
    chance, table = StackedChance(0, cards.split()), game.table_type()
    credit = game.stake_range()[1] * len(script)
    lessons = [DemoStep(opening, game.view(table), rest_ms=1200)]
    for action, caption in script:
        if not any(each.action == action and each.enabled for each in game.offers(table, credit)):
            raise ValueError(f"The demonstration of {game.name} cannot {action} here.")
        table = game.play(table, action, credit, chance).table
        # Without a caption of its own, a step follows on under the last one.
        rest_ms = 2200 if caption else 700
        lessons.append(DemoStep(caption or lessons[-1].caption, game.view(table), action, rest_ms))
    return tuple(lessons)


def demonstrate_contest(
    game_type: type[Contest[Any]], idle: ContestView, cards: str, opening: str, script: Script
) -> tuple[DemoStep, ...]:
    """A demonstration at the real prices, which ends on the real high scores."""
    game = game_type(ContestRules(coin_cents=1, entry=idle.entry, prize=idle.prize))
    high_scores = idle.high_scores.signed()
    first, *lessons = demonstrate(game, cards, opening, script)
    scored = (
        replace(each, table=replace(each.table, high_scores=high_scores))
        for each in (*lessons, first)
    )
    *played, closing = scored
    best = (
        (replace(closing, caption="Can you beat the best?", rest_ms=4000),)
        if high_scores.scores
        else ()
    )
    return first, *played, *best


def _panel(title: str, *layers: Layer) -> Art:
    face = svg.rect(_PANEL.inset(3), cloth.green(_PANEL), radius=26, stroke=styles.BRASS, width=6)
    return Art.over(
        _PANEL, face, Text(title, styles.TITLE.sized(58), Box(30, 30, 810, 80)), *layers
    )


@cache
def _deck_panel() -> Art:
    layers: list[Layer] = []
    for (shape, clue), y in zip(_CLUES.items(), _ROWS_Y, strict=True):
        reds, blues = counting.red_and_blue(counting.FULL_DECK, shape)
        treads = ["R" + shape] * reds + ["B" + shape] * blues
        layers += [
            card("?" + shape, 95, y, 0.5),
            svg.path(f"M168 {y + 26}h30m-13-14l14 14l-14 14", "", stroke="@gold", width=7),
            Text(clue, _WORDS.sized(40), Box(222, y - 76, 620, 50), "left"),
            *(
                Place(tracs_cards.token(each), 257 + 78 * at, y + 28, 0.72)
                for at, each in enumerate(treads)
            ),
        ]
    foot = Text(
        "The back shows the shape. The front, the colour", styles.HEADING, Box(30, 646, 810, 64)
    )
    return _panel("The shape is a clue", *layers, foot)


@cache
def _steps_panel(steps: tuple[Step, ...]) -> Art:
    layers: list[Layer] = []
    for step, y in zip(steps, _ROWS_Y, strict=True):
        layers.append(Place(Art.centred(330, 170, *step.picture), 190, y))
        layers.append(Text(step.words, _WORDS, Box(370, y - 76, 475, 152), "left", wrap=True))
    return _panel("Your moves", *layers)
