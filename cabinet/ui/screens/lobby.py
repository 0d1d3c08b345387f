"""The lobby: a tile for each game on offer."""

from functools import lru_cache
from math import ceil

from cabinet.front.view import Listing, Scene, View
from cabinet.model import money
from cabinet.ui import chrome, marquee, svg, theme, widgets
from cabinet.ui.art import Art, Place, Style, Text
from cabinet.ui.frame import WHITE, Frame, grey
from cabinet.ui.geometry import Box
from cabinet.ui.screens import game_screen, wall
from cabinet.ui.screens.base import TILE, Readout

_SHELF = {False: Box(30, 150, 1860, 684), True: Box(20, 226, 1040, 1340)}
_NAME = Style("slab", 38, "#fffbe0", fade="#f5b53a", shadow=True)
_DETAIL = Style("narrow", 32, theme.CREAM)
_RIM, _GAP = 8, 24
_ROOMY_ZOOM = 1.2  # Tiles as large as this have room for a tagline.


def draw(frame: Frame, scene: Scene) -> None:
    view = scene.view
    draw_games(frame, scene)
    poor = all(view.credit < each.price for each in view.games)
    prompt = chrome.INSERT_COIN if poor and not view.free_play else "Choose a game"
    chrome.draw(frame, scene, Readout(prompt), playing=False)


def draw_games(frame: Frame, scene: Scene) -> None:
    """The wall, the sign and the tiles."""
    view = scene.view
    wall.draw(frame, scene)
    frame.put(_sign(marquee.place(frame), view.name))
    marquee.chase(frame)
    zoom, boxes = _arrange(len(view.games), frame.portrait)
    for listing, box in zip(view.games, boxes, strict=True):
        art = _tile(listing.name, listing.title, _terms(listing, view), zoom >= _ROOMY_ZOOM)
        tint = grey(0.7) if scene.touched == listing.name else WHITE
        frame.draw(art, box.cx, box.cy, zoom=zoom, tint=tint)
        frame.target(box, listing.name)


def _terms(listing: Listing, view: View) -> str:
    price, win = (money(cents, view.currency) for cents in (listing.price, listing.largest_win))
    return f"Play {price}  •  Win up to {win}"


def _card(roomy: bool) -> Box:
    return Box(-_RIM, -_RIM, TILE.w + 2 * _RIM, TILE.h + 2 * _RIM + (122 if roomy else 82))


@lru_cache(maxsize=8)
def _arrange(count: int, portrait: bool) -> tuple[float, tuple[Box, ...]]:
    """The grid that gives the largest tiles, with a short last row centred."""
    shelf = _SHELF[portrait]
    if not count:
        return 1, ()

    def fit(columns: int, card: Box) -> float:
        across, down = shelf.w / columns - _GAP, shelf.h / ceil(count / columns) - _GAP / 2
        return min(1.5, across / card.w, down / card.h)

    columns = max(range(1, count + 1), key=lambda columns: fit(columns, _card(False)))
    zoom = fit(columns, _card(True))
    if zoom < _ROOMY_ZOOM:
        zoom = min(fit(columns, _card(False)), _ROOMY_ZOOM - 0.01)
    card, rows = _card(zoom >= _ROOMY_ZOOM), ceil(count / columns)
    w, h = card.w * zoom, card.h * zoom
    pitch_x, pitch_y = min(shelf.w / columns, w + 70), min(shelf.h / rows, h + 50)
    boxes = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        x = shelf.cx + pitch_x * (column - (in_row - 1) / 2)
        boxes.append(Box.around(x, shelf.cy + pitch_y * (row - (rows - 1) / 2), w, h))
    return zoom, tuple(boxes)


@lru_cache(maxsize=4)
def _sign(box: Box, name: str) -> Art:
    return Art.over(box.inset(-16, -34), *marquee.sign(box, name))


@lru_cache(maxsize=32)
def _tile(game: str, title: str, terms: str, roomy: bool) -> Art:
    screen, card = game_screen(game), _card(roomy)
    words = [
        Text(title, _NAME, Box(12, TILE.h + 6, TILE.w - 24, 42)),
        Text(terms, _DETAIL, Box(12, card.bottom - 42, TILE.w - 24, 32)),
    ]
    if roomy:
        tagline = Box(12, TILE.h + 50, TILE.w - 24, 34)
        words.append(Text(screen.tagline, Style("body", 26, "#d9c9e8"), tagline))
    return Art.over(
        card.inset(-14),
        svg.shadow(card.moved(0, 3), radius=14, spread=10),
        widgets.bezel(card, radius=14, rim=_RIM - 1),
        Place(screen.tile, TILE.cx, TILE.cy),
        svg.rect(Box(0, TILE.h - 2, TILE.w, 4), theme.BRASS),
        *words,
    )
