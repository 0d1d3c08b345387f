"""The window. This is the only module that uses pygame's experimental GPU renderer."""

import ctypes
import os
import sys
import time
from dataclasses import dataclass
from math import inf
from pathlib import Path

import pygame
from pygame._sdl2.video import SCALEQUALITY_LINEAR, Renderer, Texture

from cabinet import theme
from cabinet.ui.engine import bands, bitmaps, modes, pictures, raster, sdl
from cabinet.ui.engine.art import Art
from cabinet.ui.engine.frame import Frame, Sprite, Tint
from cabinet.ui.engine.geometry import Box, turned
from cabinet.ui.engine.prerenderer import PreloadPlan, Prerenderer, ScaledArt
from cabinet.ui.engine.screen_saver import ScreenSaver

_TEXTURE_LIMIT_SCREENS = 5  # 41 MB at 1080p.
_TEXTURE_LIMIT_COUNT = 1500
_PLANNED_SHARE = 0.92  # Of that limit; the rest is for what no plan predicted.
_UPLOAD_BYTES_A_TURN = 1_000_000
_RASTER_S_A_FRAME = 0.003
_COPY, _BLEND, _ADD = pygame.BLENDMODE_NONE, pygame.BLENDMODE_BLEND, pygame.BLENDMODE_ADD


@dataclass(slots=True)
class _Held:
    """A texture, where its top left corner lies from its art's centre, and how it was last set."""

    texture: Texture
    left: float
    top: float
    width: int
    height: int
    last_frame: int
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
        mode = _better_mode() if size is None else None
        if mode:
            self._window = pygame.Window(title, (mode.width, mode.height), fullscreen=True)
        elif size is None:
            desktop = pygame.display.get_desktop_sizes()[0]
            self._window = pygame.Window(title, desktop, fullscreen_desktop=True)
        else:
            self._window = pygame.Window(title, size, resizable=True)
            self._window.minimum_size = (240, 240)
        self._renderer = Renderer(self._window, vsync=pygame.display.get_driver() != "dummy")
        self._sdl_renderer = sdl.renderer_of(self._window)
        if mode:  # A new window keeps the old refresh rate, which at 4K on a Pi 4 is 30 Hz.
            sdl.set_mode(self._window, mode)
        self._rotation, self._cache = rotation, cache
        self._saver = ScreenSaver()
        self._frames = 0
        self._shown_size = (0, 0)
        self._uploaded_bytes = 0  # Since the last turn of the loop.
        self._start_afresh()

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

    def preload(self, plan: PreloadPlan) -> bool:
        """Have another thread prepare a plan's art, and make textures of some that is ready.

        It never waits. Call it on every turn of the loop, after any `show`; it says whether there
        is more to do.
        """
        prerenderer = self._prerenderer
        allowance = 0 if self._uploaded_bytes else _UPLOAD_BYTES_A_TURN  # The frame comes first.
        while self._uploaded_bytes < allowance and prerenderer.ready:
            key, bitmap = prerenderer.ready.popitem()
            if key not in self._held:
                with prerenderer.logging_errors():
                    self._upload(key, bitmap, for_frame=False)
        self._uploaded_bytes = 0
        return prerenderer.follow(plan, int(self.texture_limit_bytes * _PLANNED_SHARE))

    def show(self, frame: Frame) -> None:
        """Never waits for slow art: it draws without, and brings `frame.next_ms` forward."""
        self._saver.shade(frame)
        self.issue(frame)
        self.present()

    def show_whole(self, frame: Frame) -> None:
        """For a page that is drawn while no cabinet runs. It and the next frame count as firsts."""
        self._shown_size = (0, 0)
        self.show(frame)
        self._shown_size = (0, 0)

    def issue(self, frame: Frame) -> None:
        """Hand a frame's sprites to the renderer, which fills no pixels until it is presented."""
        # Nothing is moving yet on the first frame at a size, so it alone may wait for the disk.
        first, self._shown_size = frame.size != self._shown_size, frame.size
        if self._follow_theme() or first:
            self._stand_in_for_pictures(frame)
            first = True
        self._issue(frame, self._rotation, complete=first)

    def holds(self, frame: Frame) -> bool:
        """Whether all of a frame's art is in textures."""
        return all((each.art, each.scale) in self._held for each in frame.sprites if each.art)

    def present(self) -> None:
        """Waits for the monitor's refresh, while other threads run."""
        sdl.present(self._sdl_renderer)

    def capture(self, frame: Frame) -> pygame.Surface:
        """A frame's pixels, the right way up."""
        self._follow_theme()
        self._stand_ins.clear()
        self._renderer.target = Texture(self._renderer, frame.size, target=True)
        try:
            self._issue(frame, 0, complete=True)
            return self._renderer.to_surface(pygame.Surface(frame.size, depth=24))
        finally:
            self._renderer.target = None

    def close(self) -> None:
        self._prerenderer.close()
        self._held.clear()
        del self._sdl_renderer, self._renderer  # Before the window, or they would dangle.
        self._window.destroy()

    def _start_afresh(self) -> None:
        raster.load_fonts()
        theme.load()
        self._disk = bitmaps.DiskCache(self._cache)
        self._prerenderer = Prerenderer(self._disk, self._held_bytes)
        self._held: dict[ScaledArt, _Held] = {}
        self._stand_ins: dict[Art, Art] = {}
        self.texture_bytes = 0

    def _follow_theme(self) -> bool:
        """Says whether it has changed, as when the cabinet starts again in this window."""
        if changed := theme.in_use() is not self._disk.theme:
            self._prerenderer.close()
            self._start_afresh()
        return changed

    def _stand_in_for_pictures(self, frame: Frame) -> None:
        """Decoding them takes seconds, so at a theme's first start play begins without."""
        for art, scale in ((each.art, each.scale) for each in frame.sprites if each.art):
            if any(pictures.files_in(art)) and self._disk.lacks(art, scale):
                self._stand_ins[art] = pictures.left_out(art)

    def _issue(self, frame: Frame, rotation: int, *, complete: bool) -> None:
        self._frames += 1
        self._renderer.draw_color = "black"
        self._renderer.clear()
        until_s = inf if complete else time.thread_time() + _RASTER_S_A_FRAME
        for sprite in frame.sprites:
            art = sprite.art
            if art is None:
                self._fill(sprite, rotation, frame.size)
                continue
            key = (art, sprite.scale)
            if (held := self._held.get(key) or self._obtain(key, until_s)) is None:
                frame.wake_in(0)
                if art not in self._stand_ins:
                    continue
                key = (self._stand_ins[art], sprite.scale)
                if (held := self._held.get(key) or self._obtain(key, until_s)) is None:
                    continue
            held.last_frame = self._frames
            state = (sprite.alpha, sprite.tint, sprite.glow)
            if state != held.state:
                held.state, texture = state, held.texture
                texture.alpha, texture.color = int(255 * min(1, sprite.alpha)), sprite.tint
                solid = art.opaque and sprite.alpha >= 1
                texture.blend_mode = _ADD if sprite.glow else _COPY if solid else _BLEND
            _draw(held, sprite, rotation, frame.size)

    def _fill(self, sprite: Sprite, rotation: int, size: tuple[int, int]) -> None:
        area = pygame.FRect(0, 0, sprite.sx, sprite.sy).move_to(center=(sprite.cx, sprite.cy))
        if clip := sprite.clip:
            area = area.clip(clip.x, clip.y, clip.w, clip.h)
        centre = _on_screen(*area.center, rotation, size)
        if rotation % 180:
            area.size = area.height, area.width
        self._renderer.draw_blend_mode = _ADD if sprite.glow else _BLEND
        self._renderer.draw_color = (*sprite.tint, int(255 * max(0, min(1, sprite.alpha))))
        self._renderer.fill_rect(area.move_to(center=centre))

    def _obtain(self, key: ScaledArt, until_s: float) -> _Held | None:
        """The texture of art that is not held, unless it cannot be had by that CPU time."""
        glyph = bitmaps.is_glyph(key[0])  # Never put off: a number less a digit is another number.
        in_time = glyph or time.thread_time() < until_s
        if in_time and (ready := self._prerenderer.ready.pop(key, None)):
            return self._upload(key, ready)
        if until_s == inf:
            if key[0] in self._stand_ins:
                return None
            return self._upload(key, self._prerenderer.make_now(key, at_launch=self._frames == 1))
        if glyph or (in_time and bitmaps.is_quick(*key)):
            return self._upload(key, bitmaps.make(*key))
        self._prerenderer.request(key)
        return None

    def _upload(self, key: ScaledArt, bitmap: bitmaps.Bitmap, for_frame: bool = True) -> _Held:
        width, height = size = bitmap.surface.size
        self._make_room(bitmap.size_bytes, for_frame)
        texture = Texture(self._renderer, size, 32, static=True, scale_quality=SCALEQUALITY_LINEAR)
        for band in bands.of(bitmap.surface):  # Given a Rect itself, pygame ignores its place.
            texture.update(bitmap.surface.subsurface(band), tuple(band))
        whole_width, whole_height = raster.pixel_size(*key)
        left, top = bitmap.left - whole_width / 2, bitmap.top - whole_height / 2
        held = self._held[key] = _Held(texture, left, top, width, height, self._frames - 1)
        self.texture_bytes += bitmap.size_bytes
        self._uploaded_bytes += bitmap.size_bytes
        return held

    def _held_bytes(self, key: ScaledArt) -> int:
        held = self._held.get(key)
        return 4 * held.width * held.height if held else 0

    def _make_room(self, needed_bytes: int, for_frame: bool) -> None:
        """Drop textures: first the longest unused that no plan wants, then the plan's least likely.

        A frame spares the last one's art, or it would make it again each time that a plan is full.
        """
        held, wanted = self._held, self._prerenderer.wanted

        def crowded(share: float) -> bool:
            too_big = self.texture_bytes + needed_bytes > self.texture_limit_bytes * share
            return too_big or len(held) >= _TEXTURE_LIMIT_COUNT * share

        def worth(key: ScaledArt) -> tuple[bool, bool, int]:
            last_frame = held[key].last_frame
            on_show = for_frame and last_frame >= self._frames - 1
            return (on_show, True, -wanted[key]) if key in wanted else (on_show, False, last_frame)

        if not crowded(1):
            return
        for key in sorted(held, key=worth):
            if not crowded(1 if key in wanted else 0.95):
                break
            if held[key].last_frame < self._frames:
                self.texture_bytes -= self._held_bytes(key)
                del held[key]


def _better_mode() -> sdl.Mode | None:
    """Only where the cabinet drives the monitor itself. A desktop's mode is its owner's affair."""
    if pygame.display.get_driver().lower() != "kmsdrm":
        return None
    desktop = sdl.desktop_mode()
    best = modes.best(desktop, sdl.modes())
    return None if best == desktop else best


def _return_big_blocks_when_freed() -> None:
    """Left to itself, glibc keeps each thread's freed bitmaps: 60 MB of them at 1080p."""
    if sys.platform == "linux":
        mallopt, mmap_threshold, arena_max = ctypes.CDLL(None).mallopt, -3, -8
        mallopt(mmap_threshold, 1 << 20)
        mallopt(arena_max, 1)


def _draw(held: _Held, sprite: Sprite, rotation: int, size: tuple[int, int]) -> None:
    sx, sy, angle = sprite.sx, sprite.sy, sprite.angle
    width, height = held.width * sx, held.height * sy
    source = None
    if angle:
        dx, dy = turned(held.left * sx + width / 2, held.top * sy + height / 2, angle)
        x, y = sprite.cx + dx - width / 2, sprite.cy + dy - height / 2
    else:
        # On whole pixels, so that art at rest is as sharp as it was rasterised.
        x, y = (sprite.cx + held.left * sx + 0.501) // 1, (sprite.cy + held.top * sy + 0.501) // 1
        if sprite.clip:
            source = _visible(sprite.clip, x, y, sx, sy).clip(0, 0, held.width, held.height)
            if not source:
                return
            x, y = x + source.x * sx, y + source.y * sy
            width, height = source.width * sx, source.height * sy
    if rotation:
        x, y = _on_screen(x + width / 2, y + height / 2, rotation, size)
        x, y = x - width / 2, y - height / 2
    held.texture.draw(source, (x, y, width, height), angle + rotation)


def _visible(clip: Box, x: float, y: float, sx: float, sy: float) -> pygame.Rect:
    """A clip in the pixels of a texture that is drawn from (x, y)."""
    left, top = round((clip.x - x) / sx), round((clip.y - y) / sy)
    right, bottom = round((clip.right - x) / sx), round((clip.bottom - y) / sy)
    return pygame.Rect(left, top, right - left, bottom - top)


def _on_screen(x: float, y: float, rotation: int, size: tuple[int, int]) -> tuple[float, float]:
    """Where a pixel of the picture is on the physical screen."""
    width, height = size
    if rotation == 90:
        return height - y, x
    if rotation == 270:
        return y, width - x
    return (width - x, height - y) if rotation else (x, y)
