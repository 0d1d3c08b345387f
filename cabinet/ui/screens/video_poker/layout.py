"""Where everything is, in each shape of screen."""

from cabinet.model import Value
from cabinet.ui import chrome, playing_cards
from cabinet.ui.geometry import Box


class Layout(Value, frozen=True):
    paytable: Box  # The double-up and the big wins take its place.
    sign: Box
    verdict: Box
    advice: Box  # Kept clear for a line of advice about the hand.
    cards: tuple[Box, ...]
    zoom: float
    coin_down: Box
    coin: Box
    coin_up: Box
    deal: Box


def _cards(portrait: bool, y: float, zoom: float) -> tuple[Box, ...]:
    w, h = playing_cards.W * zoom, playing_cards.H * zoom
    return tuple(Box.around(x, y, w, h) for x in chrome.KEY_X[portrait])


LAYOUTS = {  # By `frame.portrait`.
    False: Layout(
        paytable=Box(24, 8, 1470, 346),
        sign=Box(1510, 8, 386, 346),
        verdict=Box(460, 356, 1000, 48),
        advice=Box(30, 786, 1180, 48),
        cards=_cards(False, 584, 1),
        zoom=1,
        coin_down=Box(1240, 780, 96, 56),
        coin=Box(1342, 780, 210, 56),
        coin_up=Box(1558, 780, 96, 56),
        deal=Box(1684, 780, 206, 56),
    ),
    True: Layout(
        paytable=Box(24, 262, 1032, 690),
        sign=Box(24, 20, 1032, 226),
        verdict=Box(24, 968, 1032, 84),
        advice=Box(24, 1060, 1032, 54),
        cards=_cards(True, 1272, 0.75),
        zoom=0.75,
        coin_down=Box(556, 1462, 116, 96),
        coin=Box(682, 1462, 248, 96),
        coin_up=Box(940, 1462, 116, 96),
        deal=Box(24, 1462, 406, 96),
    ),
}
