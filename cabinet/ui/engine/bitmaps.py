"""Rasterised art, trimmed to its ink, and a folder that keeps the slow pieces between launches."""

import os
import struct
import time
import zlib
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import pygame
from msgspec import msgpack
from pygame import Surface

from cabinet import fonts, theme
from cabinet.model import Value
from cabinet.name_characters import letters_wide
from cabinet.theme import default
from cabinet.ui.engine import bands, pen, pictures, raster, wrapping
from cabinet.ui.engine.art import Art, Text

FOLDER_LIMIT_BYTES = 200_000_000
_WORTH_SAVING_S = 0.002
_IDEOGRAPH_LETTERS = 20  # One takes about as long to set as this many letters.
_HEADER = struct.Struct("<5I")  # Left, top, width, height, and a checksum of those and the pixels.


class Bitmap(Value, frozen=True):
    """The part of a raster that has any ink, and where it lies in the whole."""

    surface: Surface
    left: int
    top: int

    @property
    def size_bytes(self) -> int:
        return 4 * self.surface.width * self.surface.height


def is_glyph(art: Art) -> bool:
    return all(isinstance(layer, Text) and len(layer.words) == 1 for layer in art.layers)


def is_quick(art: Art, scale: float) -> bool:
    """Whether a frame can afford to rasterise it: a few words, or something small and simple."""
    width, height = raster.pixel_size(art, scale)
    if _is_lettering(art):
        letters = len(_words(art)) + _IDEOGRAPH_LETTERS * _ideographs(art)
        return letters < 70 and width * height * len(art.layers) < 200_000
    if width * height >= 40_000 or any(pictures.files_in(art)):
        return False
    return len(list(pictures.chosen(art.layers))) < 12


def likely_bytes(art: Art, scale: float) -> int:
    """Its size once trimmed. Words seldom fill their box."""
    width, height = raster.pixel_size(art, scale)
    return width * height * (1 if _is_lettering(art) else 4)


def make(art: Art, scale: float) -> Bitmap:
    whole, ink = raster.rasterise_bounded(art, scale)
    if art.opaque:
        ink = whole.get_rect()
    elif ink:
        ink = whole.subsurface(ink).get_bounding_rect().move(ink.topleft)
    # A clear pixel all round keeps the edges smooth when it is turned.
    ink = ink.inflate(2, 2).clip(whole.get_rect())
    # In the renderer's own format, so that uploading is a plain copy.
    return Bitmap(bands.converted(whole.subsurface(ink)), ink.x, ink.y)


class DiskCache:
    """Whatever it cannot read or write is simply rasterised again."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        # Pixels depend on the rasteriser, the fonts and the theme as well as on the art.
        self.theme = theme.in_use()
        modules = (raster, pen, wrapping, fonts, pictures)
        code = [Path(str(each.__file__)).read_bytes() for each in modules]
        looks = (default.colours(), self.theme.manifest)
        maker = (code, pygame.version.ver, fonts.installed(), looks)
        self._maker = blake2b(msgpack.encode(maker)).digest()

    def load_or_make(self, art: Art, scale: float, at_launch: bool = False) -> tuple[Bitmap, bool]:
        """The bitmap, and whether it was slow enough to be worth a call to `save`."""
        if self._folder:
            with suppress(OSError, ValueError, struct.error):
                return _read(self._folder / self._name(art, scale)), False
        started = time.thread_time()
        bitmap = make(art, scale)
        # A launch waits for every piece of its first frame, and the quick ones add up.
        slow = at_launch or time.thread_time() - started > _WORTH_SAVING_S
        # Each label in ideographs is nearly that slow, and a screen has dozens.
        return bitmap, slow or _ideographs(art) > 0 or any(pictures.files_in(art))

    def lacks(self, art: Art, scale: float) -> bool:
        return not (self._folder and os.access(self._folder / self._name(art, scale), os.R_OK))

    def save(self, art: Art, scale: float, bitmap: Bitmap) -> None:
        # Not if the theme changed as it was made; nor if a picture failed, which may yet decode.
        if self._folder and theme.in_use() is self.theme and not pictures.have_failed(art):
            with suppress(OSError):
                _write(self._folder / self._name(art, scale), bitmap)

    def save_if_missing(self, art: Art, scale: float) -> None:
        if self._folder and os.access(self._folder, os.W_OK):
            with suppress(OSError):
                if not (self._folder / self._name(art, scale)).exists():
                    self.save(art, scale, make(art, scale))

    def trim(self) -> None:
        """Delete the oldest files that take the folder over its limit."""
        with suppress(OSError):
            paths = self._folder.iterdir() if self._folder else ()
            files, total = [(path.stat(), path) for path in paths], 0
            for stat, path in sorted(files, key=lambda each: -each[0].st_mtime):
                total += stat.st_size
                if total > FOLDER_LIMIT_BYTES:
                    path.unlink()

    def _name(self, art: Art, scale: float) -> str:
        files = [(ascii((each.path, each.written)), each.stamp) for each in pictures.files_in(art)]
        made_of = msgpack.encode((art, scale, files))
        return blake2b(self._maker + made_of, digest_size=16).hexdigest()


def _is_lettering(art: Art) -> bool:
    return all(isinstance(layer, Text) for layer in art.layers)


def _words(art: Art) -> str:
    return "".join(layer.words for layer in art.layers if isinstance(layer, Text))


def _ideographs(art: Art) -> int:
    return letters_wide(words := _words(art)) - len(words)


def _read(path: Path) -> Bitmap:
    data = memoryview(path.read_bytes())
    left, top, width, height, checksum = _HEADER.unpack_from(data)
    pixels = data[_HEADER.size :]
    if checksum != _checksum((left, top, width, height), pixels):
        raise ValueError(f"{path} is damaged")
    return Bitmap(pygame.image.frombuffer(pixels, (width, height), "BGRA"), left, top)


def _write(path: Path, bitmap: Bitmap) -> None:
    place = (bitmap.left, bitmap.top, *bitmap.surface.size)
    pixels = memoryview(bitmap.surface.get_buffer())  # type: ignore[arg-type]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.writelines((_HEADER.pack(*place, _checksum(place, pixels)), pixels))


def _checksum(place: tuple[int, ...], pixels: memoryview) -> int:
    return zlib.crc32(pixels, zlib.crc32(repr(place).encode()))
