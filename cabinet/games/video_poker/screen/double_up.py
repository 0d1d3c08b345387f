"""The panel that takes the paytable's place while the player calls red or black."""

from functools import lru_cache

from cabinet.front.view import Scene
from cabinet.games.video_poker.game import VideoPokerView
from cabinet.games.video_poker.hand import COLOURS, DOUBLE_UP_CARDS
from cabinet.model import money
from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Style, Text
from cabinet.ui.engine.frame import Frame, grey
from cabinet.ui.engine.geometry import Box
from cabinet.ui.widgets import parts, playing_cards, styles

FIGURE = styles.FIGURE.sized(110)
_BUTTON_W, _BUTTON_H = 330, 280
_LOOKS = {"red": ("hd", "#f23b45", "#960b1e"), "black": ("sc", "#4a4758", "#08070c")}


def draw(frame: Frame, scene: Scene, table: VideoPokerView, box: Box) -> None:
    currency = scene.view.currency
    # The buttons flank the figures, or go below them where there is no room.
    reach, y, button_y = (
        (240, box.cy - 165, box.cy + 165) if frame.portrait else (540, box.cy, box.cy)
    )
    frame.put(_panel(box, y))
    title = "Double up" if table.gamble == "double" else "Half double"
    frame.text(title, styles.TITLE.sized(64), Box.around(box.cx, y - 120, 600, 70))
    for way, cents in ((-1, table.at_risk), (1, 2 * table.at_risk)):
        figure = Box.around(box.cx + way * 200, y + 36, 270, 110)
        parts.number(frame, money(cents, currency), FIGURE, figure)
    note = f"Card {len(table.calls) + 1} of {DOUBLE_UP_CARDS}"
    if safe := table.win - table.at_risk:
        note += f"  ·  {money(safe, currency)} is safe"
    frame.text(note, styles.BODY, Box.around(box.cx, y + 132, 680, 44))

    called = scene.pending or (scene.change.action if scene.change else "")
    for way, colour in zip((-1, 1), COLOURS, strict=True):
        button = Box.around(box.cx + way * reach, button_y, _BUTTON_W, _BUTTON_H)
        passed_over = called in COLOURS and called != colour
        drop = 5 if colour in (called, scene.touched) else 0
        frame.draw(_button(colour), button.cx, button.cy + drop, tint=grey(1 - 0.6 * passed_over))
        frame.target(button, colour)


@lru_cache(maxsize=2)
def _panel(box: Box, y: float) -> Art:
    x = box.cx
    ground = svg.radial(x, y, 800, "#1631c4", "#04083a")
    windows = [Box.around(x + way * 200, y + 36, 300, 116) for way in (-1, 1)]
    return Art.over(
        box,
        svg.rect(box.inset(2), ground, radius=8, stroke="#ffe828", width=4),
        *map(parts.bezel, windows),
        svg.group(svg.path("M-32-11H2V-28L34 0L2 28V11H-32Z", styles.BRASS), x=x, y=y + 36),
        *(
            Text(caption, styles.LABEL.sized(44), Box.around(window.cx, y - 48, 300, 44))
            for caption, window in zip(("At risk", "If you are right"), windows, strict=True)
        ),
    )


@lru_cache(maxsize=2)
def _button(colour: str) -> Art:
    suits, top, foot = _LOOKS[colour]
    face = Box.around(0, 0, _BUTTON_W, _BUTTON_H)
    return Art.over(
        face.inset(-14),
        svg.shadow(face, radius=28),
        parts.bezel(face, svg.linear(top, foot), radius=28, rim=8),
        svg.rect(
            Box(face.x + 16, face.y + 15, face.w - 32, 70),
            svg.linear("#ffffff44", "#ffffff00"),
            radius=16,
        ),
        *(
            playing_cards.suit_shape(suit, 112, "@cream", x, -42)
            for suit, x in zip(suits, (-62, 62), strict=True)
        ),
        Text(colour.upper(), Style("slab", 66, shadow=True), Box.around(0, 76, 280, 80)),
    )
