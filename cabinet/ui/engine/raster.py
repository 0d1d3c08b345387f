"""Turns art into pixels."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from math import prod
from threading import Lock
from typing import NamedTuple, get_args

import pygame
from pygame import Rect, Surface

from cabinet import fonts, theme
from cabinet.ui.engine import bands, pen, pictures
from cabinet.ui.engine.art import INDENT, Art, Picture, Place, Style, Text
from cabinet.ui.engine.pen import Pen
from cabinet.ui.engine.wrapping import wrapped

_LINE_PITCH = 1.16
_SMALLEST_PX = 2
_FREETYPE = Lock()  # It serves one thread at a time.


class Line(NamedTuple):
    """A line of a text, fitted to its box. All is in pixels."""

    words: str
    px: int  # The em.
    capital: int
    at: tuple[int, int]


def pixel_size(art: Art, scale: float) -> tuple[int, int]:
    return max(1, round(art.w * scale)), max(1, round(art.h * scale))


def rasterise(art: Art, scale: float) -> Surface:
    """The art at `scale` pixels to a unit."""
    return rasterise_bounded(art, scale)[0]


def rasterise_bounded(art: Art, scale: float) -> tuple[Surface, Rect]:
    """With a rectangle outside which it has no ink, which saves searching its margins."""
    size = pixel_size(art, scale)
    canvas: Surface | None = None
    inked: list[Rect] = []
    for is_svg, run in groupby(pictures.chosen(art.layers), lambda layer: isinstance(layer, str)):
        if is_svg:
            shapes = _svg(art, "".join(map(str, run)), size)
            inked.append(bands.blit(canvas, shapes) if canvas else shapes.get_rect())
            canvas = canvas or shapes
            del shapes  # A backdrop's is 8 MB, and the next run makes another.
            continue
        canvas = canvas or bands.blank(size)
        for layer in run:
            if isinstance(layer, Text):
                inked += _text(canvas, layer, art.origin, scale)
            elif isinstance(layer, Place):
                inked.append(_place(canvas, layer, art.origin, scale))
            elif isinstance(layer, Picture):
                if (area := _picture(canvas, layer, art, scale)) is None:
                    return rasterise_bounded(art, scale)  # It has failed, and is now left out.
                inked.append(area)
    canvas = canvas or bands.blank(size)
    return canvas, inked[0].unionall(inked).clip(canvas.get_rect()) if inked else Rect()


def inked_lines(text: Text, origin: tuple[float, float], scale: float) -> list[tuple[Line, Rect]]:
    """Each line as it would be drawn, with the extent of its letters, less outline and shadow."""
    with _FREETYPE:
        lines = list(_set(text, origin, scale))
        drawn = (_pen(text.style, px).render(words, "white") for words, px, *_ in lines)
        inks = [letters.get_bounding_rect(min_alpha=64) for letters in drawn]
    return [(line, ink.move(line.at)) for line, ink in zip(lines, inks, strict=True) if ink]


def load_fonts() -> None:
    """Read the fonts now, so that no frame waits for the disk."""
    pen.reset()
    _rasterise_small.cache_clear()  # The theme may have changed.
    for font in get_args(fonts.Font):
        fonts.content(fonts.typeface(font))


def _svg(art: Art, elements: str, size: tuple[int, int]) -> Surface:
    (x, y), (width, height) = art.origin, size
    place = f"scale({width / art.w} {height / art.h}) translate({-x} {-y})"
    source = f'<svg width="{width}" height="{height}"><g transform="{place}">{elements}</g></svg>'
    return pygame.image.load(BytesIO(theme.painted(source).encode()), "art.svg")


_rasterise_small = lru_cache(maxsize=8)(rasterise)  # Such as a chart's cards, placed many times.


def _place(canvas: Surface, place: Place, origin: tuple[float, float], scale: float) -> Rect:
    small = prod(pixel_size(place.art, scale * place.zoom)) < 110_000
    part = (_rasterise_small if small else rasterise)(place.art, scale * place.zoom)
    if place.angle % 90:
        part = pygame.transform.rotozoom(part, -place.angle, 1)
    else:
        part = pygame.transform.rotate(part, -place.angle)
    part.set_alpha(round(255 * place.alpha))
    x, y = (place.x - origin[0]) * scale, (place.y - origin[1]) * scale
    return bands.blit(canvas, part, (round(x - part.width / 2), round(y - part.height / 2)))


def _picture(canvas: Surface, picture: Picture, art: Art, scale: float) -> Rect | None:
    if (part := pictures.surface(picture, canvas.size, scale)) is None:
        return None
    box = (picture.box or art.box).moved(-art.origin[0], -art.origin[1])
    x = box.x * scale + INDENT[picture.align] * (box.w * scale - part.width)
    at = round(x), round(box.cy * scale - part.height / 2)
    if part.get_bytesize() == 3:  # It has no alpha.
        return bands.blit(canvas, part, at)
    if picture.alone:
        return bands.blit(canvas, pictures.straightened(part), at)
    if picture.box is None:
        for band in bands.of(canvas):
            canvas.fill(theme.rgb("@lobby.wall"), band)
    return bands.blit(canvas, bands.converted(part), at, pygame.BLEND_PREMULTIPLIED)


def _text(canvas: Surface, text: Text, origin: tuple[float, float], scale: float) -> list[Rect]:
    with _FREETYPE:
        return [_line(canvas, line, text.style) for line in _set(text, origin, scale)]


def _set(text: Text, origin: tuple[float, float], scale: float) -> Iterator[Line]:
    box, (px, lines) = text.box, _fit(text, scale)
    font = _pen(text.style, px)
    capital = font.capital
    middle = (box.cy - origin[1]) * scale - (len(lines) - 1) * px * _LINE_PITCH / 2
    for index, words in enumerate(lines):
        if width := font.width(words):
            top = round(middle + index * px * _LINE_PITCH + capital / 2) - font.ascent
            indent = INDENT[text.align] * (box.w * scale - width)
            yield Line(words, px, capital, (round((box.x - origin[0]) * scale + indent), top))


def _fit(text: Text, scale: float) -> tuple[int, list[str]]:
    """The largest size, up to the style's, at which the words fit; and their lines."""
    width, height = text.box.w * scale, text.box.h * scale
    px = max(_SMALLEST_PX, round(text.style.size * scale))
    while True:
        measure = _pen(text.style, px).width
        lines = text.words.split("\n")
        if text.wrap:
            lines = [line for paragraph in lines for line in wrapped(paragraph, measure, width)]
        widest = max(map(measure, lines))
        tall = px * (0.75 + (len(lines) - 1) * _LINE_PITCH)
        if px == _SMALLEST_PX or (widest <= width and tall <= height):
            return px, lines
        shrink = min(0.95, width / widest) if widest else 0.95
        px = max(_SMALLEST_PX, min(px - 1, int(px * shrink)))


def _pen(style: Style, px: int) -> Pen:
    return Pen(fonts.typeface(style.font), px)


def _line(canvas: Surface, line: Line, style: Style) -> Rect:
    words, px, capital, at = line
    font = _pen(style, px)
    letters = font.render(words, "white" if style.fade else theme.painted(style.colour))
    if style.fade:
        wash = Surface(letters.size, pygame.SRCALPHA)
        top, foot = (pygame.Color(theme.painted(each)) for each in (style.colour, style.fade))
        for y in range(letters.height):
            down = (y - font.ascent + capital) / max(1, capital)
            wash.fill(top.lerp(foot, min(1, max(0, down))), (0, y, letters.width, 1))
        letters.blit(wash, special_flags=pygame.BLEND_RGBA_MULT)
    edge = max(1, round(px / 18)) if style.outline else 0
    outline = theme.painted(style.outline)
    body = font.render(words, outline, edge) if edge else letters
    left, top_px, drop = at[0] - edge, at[1] - edge, max(1, round(px / 16))
    if style.shadow:
        shadow = body.copy()
        shadow.fill(theme.painted("@black/8c"), special_flags=pygame.BLEND_RGBA_MULT)
        canvas.blit(shadow, (left, top_px + drop))
    if edge:
        canvas.blit(body, (left, top_px))
    canvas.blit(letters, at)
    return Rect(left, top_px, body.width, body.height + drop)
