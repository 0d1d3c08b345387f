"""How the slot shows itself to someone new: its lobby tile, help page and demonstration."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from cabinet.front.view import Scene
from cabinet.games.slot.game import PICK_ACTIONS, SlotView, prize
from cabinet.games.slot.screen import chart, drums
from cabinet.rules import tracs
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Layer, Place, Style, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box
from cabinet.ui.game_screen import HELP_AREA, TILE, DemoStep
from cabinet.ui.widgets import parts, styles, tracs_cards

_PICTURE = Box.around(0, 0, 540, 420)
_NOTE = Style("narrow", 44, "@cream")
_ARROW = svg.path("M-16-9H2V-19L22 0L2 19V9H-16Z", "@gold")


def _tile() -> Iterator[Layer]:
    yield svg.rect(TILE, svg.radial(200, 130, 280, "#e8323a", "#5a0610"))
    yield svg.rays(200, 130, 300, 24, "#ffd9a022")
    yield parts.bezel(Box(14, 50, 322, 160), "#190306", radius=16)
    for place in range(3):
        yield svg.rect(Box.around(73 + 102 * place, 130, 96, 140), drums.BARREL, radius=4)
    yield svg.rect(Box(336, 148, 34, 22), styles.BRASS, radius=4)
    yield svg.rect(Box(362, 62, 11, 112), svg.linear("#777777", "#ffffff", "#555555", across=True))
    yield svg.circle(367, 56, 21, svg.radial(360, 48, 30, "#fff3bd", "#e9a020", "#7a4e10"))
    for x in range(32, 340, 41):
        yield from (svg.circle(x, y, 7, "#fff3b0", stroke="#ffc44655", width=9) for y in (26, 234))
    for place, card in enumerate(("RS", "RC", "?S")):
        yield Place(tracs_cards.face(card), 73 + 102 * place, 130, 0.4)


TILE_ART = Art.over(TILE, *_tile())


def demo(table: SlotView) -> tuple[DemoStep, ...]:
    cards, up = ("BS", "RT", "RC", "RT"), 0
    ready = SlotView(
        phase="ready",
        up=up,
        coin_cents=table.coin_cents,
        antes=table.antes,
        charts=table.charts,
        bonus_one_in=table.bonus_one_in,
    )

    def picked(*picks: int) -> SlotView:
        shown = tuple(card if n in picks else tracs.track(card) for n, card in enumerate(cards))
        stake = table.antes[up] * table.coin_cents
        return replace(ready, phase="picking", cards=shown, picks=picks, stake=stake)

    over = replace(
        picked(1, 3, 2),
        phase="over",
        cards=cards,
        rareness=tracs.rareness(cards[1:]),
        win=prize(cards[1:], table.charts[up]) * table.coin_cents,
    )
    return (
        DemoStep("Pull the arm to spin four cards", ready),
        DemoStep("Pick three of one colour. The shapes are your clue", picked(), "deal", 3000),
        DemoStep("Triangles are usually red, and squares blue", picked(1), PICK_ACTIONS[1], 3000),
        DemoStep("So try the other triangle", picked(1, 3), PICK_ACTIONS[3]),
        DemoStep("Three reds win. Rarer cards pay more", over, PICK_ACTIONS[2], 3000),
    )


def draw_help(frame: Frame, scene: Scene, table: SlotView) -> None:
    priced = chart.prices(table, scene.view.currency)
    for art in _panels(frame.portrait, priced, table.up, table.bonus_one_in):
        frame.put(art)


@lru_cache(maxsize=8)
def _panels(portrait: bool, priced: chart.Prices, up: int, bonus_one_in: int) -> tuple[Art, ...]:
    bonus = f" One spin in {bonus_one_in} also pays your bet back." if bonus_one_in else ""
    steps = (
        (
            "1  Read the shapes",
            _clues(),
            "A card's back shows its shape, and the shape hints at the colour underneath.",
        ),
        (
            "2  Pick three alike",
            _picks(),
            "Pull the arm, then pick three cards of one colour. 1-Up to 3-Up show that many.",
        ),
        (
            "3  Rare cards pay more",
            _pays(priced, up),
            f"The lower the numbers, the bigger the win.{bonus}",
        ),
    )
    area, panels = HELP_AREA[portrait], []
    for index, (heading, picture, words) in enumerate(steps):
        if portrait:
            box = Box(area.x, area.y + index * area.h / 3, area.w, area.h / 3).inset(0, 8)
            title = Box(box.x + 580, box.y + 30, 380, 70)
            x, y, text = box.x + 290, box.cy, Box(box.x + 580, box.y + 110, 380, 330)
        else:
            box = Box(area.x + index * area.w / 3, area.y, area.w / 3, area.h).inset(8, 0)
            title = Box(box.x + 20, box.y + 14, box.w - 40, 76)
            x, y, text = box.cx, box.y + 306, Box(box.x + 26, box.y + 530, box.w - 52, 196)
        panels.append(
            Art.over(
                box.inset(-2),
                parts.bezel(box, rim=4),
                Text(heading, styles.HEADING, title),
                Place(Art.over(_PICTURE, *picture), x, y),
                Text(words, styles.BODY, text, wrap=True),
            )
        )
    return tuple(panels)


def _clues() -> Iterator[Layer]:
    """Each track, beside the copies of its treads that the deck holds."""
    for y, shape, words in (
        (-140, "T", "Usually red"),
        (0, "C", "Red or blue"),
        (140, "S", "Usually blue"),
    ):
        yield Place(tracs_cards.face(f"?{shape}"), -212, y, 0.42)
        yield svg.group(_ARROW, x=-138, y=y)
        treads = [card for card in tracs.DECK if tracs.shape(card) == shape]
        for place, card in enumerate(treads):
            yield Place(tracs_cards.token(card), -82 + 46 * place, y + 26, 0.43)
        yield Text(words, _NOTE, Box(-104, y - 56, 360, 48), "left")


def _picks() -> Iterator[Layer]:
    rows = (
        (-130, ("RT", "RC", "RT"), "Win"),
        (5, ("BS", "BC", "BT"), "Win"),
        (140, ("RT", "BS", "RC"), "No win"),
    )
    for y, cards, verdict in rows:
        for place, card in enumerate(cards):
            yield Place(tracs_cards.face(card), -190 + 98 * place, y - 5, 0.41)
        yield svg.group(_ARROW, x=88, y=y - 5)
        style = styles.HEADING if tracs.rareness(cards) else _NOTE.coloured("#b0a8a0")
        yield Text(verdict, style, Box(128, y - 35, 130, 60), "left")


def _pays(priced: chart.Prices, up: int) -> Iterator[Layer]:
    ante = priced.written(priced.antes[up])
    yield Text(f"{up}-Up, for a bet of {ante}", _NOTE, Box(-260, -206, 520, 48))
    for y, rareness in ((-92, 1), (28, 8), (148, 27)):
        cards = chart.flush(rareness, "B" if rareness == 8 else "R")
        for place, card in enumerate(cards):
            yield Place(tracs_cards.token(card), -204 + 92 * place, y, 0.86)
        yield svg.group(_ARROW, x=52, y=y)
        pay = priced.written(prize(cards, priced.charts[up]))
        yield Text(pay, styles.FIGURE.sized(68), Box(88, y - 40, 170, 80), "right")
