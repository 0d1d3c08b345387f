"""The trainer's marks, on whatever a screen has made touchable for the advised actions."""

from cabinet.ui.engine import svg
from cabinet.ui.engine.art import Art, Style, Text
from cabinet.ui.engine.frame import Frame
from cabinet.ui.engine.geometry import Box

_TAG = Box.around(0, 0, 150, 52)
_BEST = Art.centred(
    160,
    100,
    svg.path("M-22 22H22L0 46Z", "#2fc45c", stroke="#04240e", width=4),
    svg.rect(_TAG, svg.linear("#b6ffca", "#2fc45c"), radius=26, stroke="#04240e", width=4),
    Text("Best", Style("narrow", 46, "@ink"), _TAG.inset(6)),
)


def draw(frame: Frame, actions: tuple[str, ...]) -> None:
    for action in dict.fromkeys(actions):
        targets = [box for box, each in frame.targets if each == action]
        if targets:
            box = max(targets, key=lambda box: box.h)
            on_card = box.h > 0.9 * box.w
            box = box if on_card else targets[-1]  # Its soft key, which is drawn last.
            x, y = frame.bounds.x + box.cx / frame.scale, frame.bounds.y + box.y / frame.scale
            frame.draw(_BEST, x, y + (48 if on_card else -20) + 8 * (frame.beat() % 2))
