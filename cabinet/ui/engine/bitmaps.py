"""Rasterised art, trimmed to its ink, and a folder that keeps the slow pieces between launches."""

import os
import struct
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

import pygame
from msgspec import msgpack
from pygame import Surface

from cabinet.ui.engine import raster
from cabinet.ui.engine.art import Art, Text

FOLDER_LIMIT_BYTES = 200_000_000
_WORTH_KEEPING_S = 0.002
_HEADER = struct.Struct("<5I")  # Left, top, width, height, and a checksum of those and the pixels.


@dataclass(frozen=True)
class Print:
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
        letters = sum(len(layer.words) for layer in art.layers if isinstance(layer, Text))
        return letters < 70 and width * height * len(art.layers) < 200_000
    return width * height < 40_000 and len(art.layers) < 12


def likely_bytes(art: Art, scale: float) -> int:
    """Its size once trimmed. Words seldom fill their box."""
    width, height = raster.pixel_size(art, scale)
    return width * height * (1 if _is_lettering(art) else 4)


def make(art: Art, scale: float) -> Print:
    whole, ink = raster.rasterise_bounded(art, scale)
    if art.opaque:
        ink = whole.get_rect()
    elif ink:
        ink = whole.subsurface(ink).get_bounding_rect().move(ink.topleft)
    # A clear pixel all round keeps the edges smooth when it is turned.
    ink = ink.inflate(2, 2).clip(whole.get_rect())
    # In the renderer's own format, so that uploading is a plain copy.
    return Print(whole.subsurface(ink).convert(Surface((1, 1), pygame.SRCALPHA)), ink.x, ink.y)


class PrintFolder:
    """Only ever a short cut: whatever cannot be read or written is simply rasterised again."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        # Pixels depend on the rasteriser as well as on the art.
        self._maker = Path(raster.__file__).read_bytes() + pygame.version.ver.encode()

    def fetch(self, art: Art, scale: float) -> tuple[Print, bool]:
        """The print, and whether it is worth a call to `keep`."""
        if self._folder:
            with suppress(OSError, ValueError, struct.error):
                return _read(self._folder / self._name(art, scale)), False
        started = time.thread_time()
        made = make(art, scale)
        return made, time.thread_time() - started > _WORTH_KEEPING_S

    def keep(self, art: Art, scale: float, made: Print) -> None:
        if not self._folder:
            return
        place = (made.left, made.top, *made.surface.size)
        pixels = memoryview(made.surface.get_buffer())  # type: ignore[arg-type]
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with (self._folder / self._name(art, scale)).open("wb") as file:
                file.write(_HEADER.pack(*place, _checksum(place, pixels)))
                file.write(pixels)

    def stock(self, art: Art, scale: float) -> None:
        """Have a print on file for later, where files can be written."""
        folder = self._folder
        if folder and os.access(folder, os.W_OK):
            with suppress(OSError):
                if not (folder / self._name(art, scale)).exists():
                    self.keep(art, scale, make(art, scale))

    def trim(self) -> None:
        """Delete the oldest files that take the folder over its limit."""
        with suppress(OSError):
            paths = self._folder.glob("*.print") if self._folder else ()
            files, total = [(path.stat(), path) for path in paths], 0
            for stat, path in sorted(files, key=lambda each: -each[0].st_mtime):
                total += stat.st_size
                if total > FOLDER_LIMIT_BYTES:
                    path.unlink()

    def _name(self, art: Art, scale: float) -> str:
        digest = blake2b(self._maker + msgpack.encode((art, scale)), digest_size=16)
        return f"{digest.hexdigest()}.print"


def _is_lettering(art: Art) -> bool:
    return all(isinstance(layer, Text) for layer in art.layers)


def _read(path: Path) -> Print:
    data = memoryview(path.read_bytes())
    left, top, width, height, checksum = _HEADER.unpack_from(data)
    pixels = data[_HEADER.size :]
    if checksum != _checksum((left, top, width, height), pixels):
        raise ValueError(f"{path} is damaged")
    return Print(pygame.image.frombuffer(pixels, (width, height), "BGRA"), left, top)


def _checksum(place: tuple[int, ...], pixels: memoryview) -> int:
    return zlib.crc32(pixels, zlib.crc32(repr(place).encode()))
