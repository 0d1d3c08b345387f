"""The window. This is the only module that uses pygame's experimental GPU renderer."""

import ctypes
import os
import sys
import time
from dataclasses import dataclass
from math import cos, inf, radians, sin
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame._sdl2.video import SCALEQUALITY_LINEAR, Renderer, Texture

from cabinet.front.view import Scene
from cabinet.ui.engine import bitmaps, raster
from cabinet.ui.engine.frame import Frame, Sprite, Tint
from cabinet.ui.engine.geometry import Box
from cabinet.ui.engine.prerenderer import SKETCH, Key, Prerenderer, sketch_of
from cabinet.ui.engine.screen_saver import Saver

_TEXTURE_LIMIT_SCREENS = 5  # 41 MB at 1080p.
_TEXTURE_LIMIT_COUNT = 1500
_PLANNED_SHARE = 0.92  # Of that limit; the rest is for what no plan foresaw.
_UPLOAD_BYTES_A_TURN = 1_000_000
_RASTER_S_A_FRAME = 0.003
_COPY, _BLEND, _ADD = pygame.BLENDMODE_NONE, pygame.BLENDMODE_BLEND, pygame.BLENDMODE_ADD


@dataclass(slots=True)
class _Stamp:
    """A texture, where its top left corner lies from its art's centre, and how it was last set."""

    texture: Texture
    left: float
    top: float
    width: int
    height: int
    used: int  # The number of the last frame that drew it.
    state: tuple[float, Tint, bool] | None = None


class Display:
    """A window of that size, or with None the whole screen.

    `rotation` turns the picture clockwise by 0, 90, 180 or 270 degrees. `cache` is a folder for
    rasterised art. The environment chooses SDL's video driver.
    """

    def __init__(
        self, size: tuple[int, int] | None, *, title: str, rotation: int = 0, cache: Path | None
    ) -> None:
        # SDL stops batching whenever the environment names a render driver.
        os.environ.setdefault("SDL_RENDER_BATCHING", "1")
        _return_big_blocks_when_freed()
        pygame.display.init()
        raster.load_fonts()
        if size is None:
            desktop = pygame.display.get_desktop_sizes()[0]
            self._window = pygame.Window(title, desktop, fullscreen_desktop=True)
        else:
            self._window = pygame.Window(title, size, resizable=True)
            self._window.minimum_size = (240, 240)
        self._renderer = Renderer(self._window, vsync=pygame.display.get_driver() != "dummy")
        self._rotation = rotation
        self._prerenderer = Prerenderer(cache, self._held_bytes)
        self._saver = Saver()
        self._stamps: dict[Key, _Stamp] = {}
        self._frames = 0
        self._shown_size = (0, 0)
        self._uploaded_bytes = 0  # Since the last turn of the loop.
        self.texture_bytes = 0

    @property
    def size(self) -> tuple[int, int]:
        """The picture's size in pixels, the right way up."""
        width, height = self._window.size
        return (height, width) if self._rotation % 180 else (width, height)

    @property
    def texture_limit_bytes(self) -> int:
        width, height = self.size
        return int(_TEXTURE_LIMIT_SCREENS * 4 * max(width * height, 1920 * 1080))

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the physical screen is in the picture, each from 0 to 1."""
        return {0: (x, y), 90: (y, 1 - x), 180: (1 - x, 1 - y), 270: (1 - y, x)}[self._rotation]

    def warm(self, scene: Scene, size: tuple[int, int] | None = None) -> bool:
        """Prepare, on another thread, the art that may follow a scene composed at `size`.

        It never waits. Call it on every turn of the loop, after any `show`; it says whether there
        is more to do.
        """
        room_bytes = int(self.texture_limit_bytes * _PLANNED_SHARE)
        self._prerenderer.plan(scene, size or self.size, room_bytes)
        allowance = 0 if self._uploaded_bytes else _UPLOAD_BYTES_A_TURN  # The frame comes first.
        while self._uploaded_bytes < allowance and (ready := self._prerenderer.take_any()):
            if ready[0] not in self._stamps:
                with self._prerenderer.ahead_of_need():
                    self._upload(*ready)
        self._uploaded_bytes = 0
        return self._prerenderer.busy

    def show(self, frame: Frame) -> None:
        """Never waits for slow art: it draws without, and brings `frame.next_ms` forward."""
        self._saver.shade(frame)
        self.issue(frame)
        self.present()

    def issue(self, frame: Frame) -> None:
        """Hand a frame's sprites to the renderer, which fills no pixels until it is presented."""
        # Nothing is moving yet on the first frame at a size, so it alone may wait for the disk.
        first, self._shown_size = frame.size != self._shown_size, frame.size
        self._issue(frame, self._rotation, complete=first)

    def holds(self, frame: Frame) -> bool:
        """Whether all of a frame's art is in textures."""
        return all((each.art, each.scale) in self._stamps for each in frame.sprites if each.art)

    def present(self) -> None:
        self._renderer.present()

    def capture(self, frame: Frame) -> pygame.Surface:
        """A frame's pixels, the right way up."""
        self._renderer.target = Texture(self._renderer, frame.size, target=True)
        try:
            self._issue(frame, 0, complete=True)
            return self._renderer.to_surface(pygame.Surface(frame.size, depth=24))
        finally:
            self._renderer.target = None

    def close(self) -> None:
        self._prerenderer.close()
        self._stamps.clear()
        del self._renderer  # Before its window, which would leave it dangling.
        self._window.destroy()

    def _issue(self, frame: Frame, rotation: int, *, complete: bool) -> None:
        self._frames += 1
        self._renderer.draw_color = (0, 0, 0, 255)
        self._renderer.clear()
        until_s = inf if complete else time.thread_time() + _RASTER_S_A_FRAME
        for sprite in frame.sprites:
            art = sprite.art
            if art is None:
                self._fill(sprite, rotation, frame.size)
                continue
            key = (art, sprite.scale)
            stamp = self._stamps.get(key) or self._obtain(key, until_s)
            if stamp is None:
                frame.wake_in(0)
                stamp = self._stamps.get(sketch_of(key))
                if stamp is None:
                    continue
                sprite = replace(sprite, sx=sprite.sx * SKETCH, sy=sprite.sy * SKETCH)
            stamp.used = self._frames
            state = (sprite.alpha, sprite.tint, sprite.glow)
            if state != stamp.state:
                stamp.state, texture = state, stamp.texture
                texture.alpha, texture.color = int(255 * min(1, sprite.alpha)), sprite.tint
                solid = art.opaque and sprite.alpha >= 1
                texture.blend_mode = _ADD if sprite.glow else _COPY if solid else _BLEND
            _draw(stamp, sprite, rotation, frame.size)

    def _fill(self, sprite: Sprite, rotation: int, size: tuple[int, int]) -> None:
        area = pygame.FRect(0, 0, sprite.sx, sprite.sy).move_to(center=(sprite.cx, sprite.cy))
        if clip := sprite.clip:
            area = area.clip(clip.x, clip.y, clip.w, clip.h)
        centre = _turned(*area.center, rotation, size)
        if rotation % 180:
            area.size = area.height, area.width
        self._renderer.draw_blend_mode = _ADD if sprite.glow else _BLEND
        self._renderer.draw_color = (*sprite.tint, int(255 * max(0, min(1, sprite.alpha))))
        self._renderer.fill_rect(area.move_to(center=centre))

    def _obtain(self, key: Key, until_s: float) -> _Stamp | None:
        """The texture of art that is not held, unless it cannot be had by that CPU time."""
        # A figure with one digit missing is another figure, so a glyph is never put off.
        glyph, prerenderer = bitmaps.is_glyph(key[0]), self._prerenderer
        in_time = glyph or time.thread_time() < until_s
        made = prerenderer.take(key) if in_time else None
        if made is None and until_s == inf:
            made = prerenderer.fetch(key)
        elif made is None and (glyph or (in_time and bitmaps.is_quick(*key))):
            made = bitmaps.make(*key)
        elif made is None:
            prerenderer.rush(key)
            return None
        return self._upload(key, made)

    def _upload(self, key: Key, made: bitmaps.Print) -> _Stamp:
        width, height = made.surface.size
        self._make_room(made.size_bytes)
        texture = Texture(
            self._renderer, (width, height), 32, static=True, scale_quality=SCALEQUALITY_LINEAR
        )
        texture.update(made.surface)
        whole_width, whole_height = raster.pixel_size(*key)
        left, top = made.left - whole_width / 2, made.top - whole_height / 2
        stamp = self._stamps[key] = _Stamp(texture, left, top, width, height, self._frames - 1)
        self.texture_bytes += made.size_bytes
        self._uploaded_bytes += made.size_bytes
        return stamp

    def _held_bytes(self, key: Key) -> int:
        stamp = self._stamps.get(key)
        return 4 * stamp.width * stamp.height if stamp else 0

    def _make_room(self, needed_bytes: int) -> None:
        """Drop textures: first those that no plan wants, and of those the longest unused."""
        stamps, wanted = self._stamps, self._prerenderer.wanted

        def crowded(share: float) -> bool:
            return (
                self.texture_bytes + needed_bytes > self.texture_limit_bytes * share
                or len(stamps) >= _TEXTURE_LIMIT_COUNT * share
            )

        if not crowded(1):
            return
        for key in sorted(stamps, key=lambda key: (key in wanted, stamps[key].used)):
            if not crowded(1 if key in wanted else 0.95):
                break
            if stamps[key].used < self._frames:
                self.texture_bytes -= self._held_bytes(key)
                del stamps[key]


def _return_big_blocks_when_freed() -> None:
    """Left to itself, glibc keeps each thread's freed rasters: 60 MB of them at 1080p."""
    if sys.platform == "linux":
        mallopt, mmap_threshold, arena_max = ctypes.CDLL(None).mallopt, -3, -8
        mallopt(mmap_threshold, 1 << 20)
        mallopt(arena_max, 1)


def _draw(stamp: _Stamp, sprite: Sprite, rotation: int, size: tuple[int, int]) -> None:
    sx, sy, angle = sprite.sx, sprite.sy, sprite.angle
    width, height = stamp.width * sx, stamp.height * sy
    source = None
    if angle:
        dx, dy = stamp.left * sx + width / 2, stamp.top * sy + height / 2
        c, s = cos(radians(angle)), sin(radians(angle))
        x = sprite.cx + dx * c - dy * s - width / 2
        y = sprite.cy + dx * s + dy * c - height / 2
    else:
        # On whole pixels, so that art at rest is as sharp as it was rasterised.
        x, y = (sprite.cx + stamp.left * sx + 0.501) // 1, (sprite.cy + stamp.top * sy + 0.501) // 1
        if sprite.clip:
            source = _visible(sprite.clip, x, y, sx, sy).clip(0, 0, stamp.width, stamp.height)
            if not source:
                return
            x, y = x + source.x * sx, y + source.y * sy
            width, height = source.width * sx, source.height * sy
    if rotation:
        x, y = _turned(x + width / 2, y + height / 2, rotation, size)
        x, y = x - width / 2, y - height / 2
    stamp.texture.draw(source, (x, y, width, height), angle + rotation)


def _visible(clip: Box, x: float, y: float, sx: float, sy: float) -> pygame.Rect:
    """A clip in the pixels of a texture that is drawn from (x, y)."""
    left, top = round((clip.x - x) / sx), round((clip.y - y) / sy)
    right, bottom = round((clip.right - x) / sx), round((clip.bottom - y) / sy)
    return pygame.Rect(left, top, right - left, bottom - top)


def _turned(x: float, y: float, rotation: int, size: tuple[int, int]) -> tuple[float, float]:
    """Where a pixel of the picture is on the physical screen."""
    width, height = size
    if rotation == 90:
        return height - y, x
    if rotation == 270:
        return y, width - x
    return (width - x, height - y) if rotation else (x, y)
