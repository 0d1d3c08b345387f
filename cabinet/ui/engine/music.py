"""Streams one loop of the theme's music at a time. Its own thread loads, fades and ducks it."""

import logging
import os
import time
from math import ceil
from pathlib import Path
from threading import Event, Thread

import pygame
from pygame import mixer

from cabinet import theme
from cabinet.theme import default

_FULL_VOLUME = 128  # The mixer has only this many steps.
_STEP_S = 0.015
_FALL_S, _RISE_S = 0.4, 1.2
_DUCKED = 0.3
_LARGEST_COPY_BYTES = 4_000_000


class Music:
    """It can be told what to play before it starts. `play` and `duck` never wait."""

    def __init__(self) -> None:
        self._wanted: tuple[tuple[str, ...], float] = ((), 0)
        self._ducked_until_s = 0.0
        self._closing = False
        self._news = Event()
        self._thread: Thread | None = None

    def start(self) -> None:
        """Call it each time that the mixer has opened. What was playing fades in again."""
        self._closing = False
        self._thread = Thread(target=self._run, name="music", daemon=True)
        self._thread.start()

    def play(self, names: tuple[str, ...], gain: float) -> None:
        """Fade to the first of these that the theme has, or else to silence."""
        if (names, gain) != self._wanted:
            self._wanted = names, gain
            self._news.set()

    def duck(self, seconds: float) -> None:
        self._ducked_until_s = max(self._ducked_until_s, time.monotonic() + seconds)
        self._news.set()

    def close(self) -> None:
        self._closing = True
        self._news.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        own, spare = theme.music(), default.music()
        broken: set[Path | None] = set()
        playing: Path | None = None
        fade = gain = 0.0
        while not self._closing:
            names, wanted_gain = self._wanted
            files = (each[name] for name in names for each in (own, spare) if name in each)
            wanted = next((file for file in files if file not in broken and wanted_gain), None)
            if wanted != playing and not fade and not _switch_to(playing := wanted):
                broken.add(wanted)
                continue
            ducked_s = self._ducked_until_s - time.monotonic()
            goal = 0.0
            if playing and playing == wanted:
                goal, gain = _DUCKED if ducked_s > 0 else 1, wanted_gain
            fade = min(max(goal, fade - _STEP_S / _FALL_S), fade + _STEP_S / _RISE_S)
            mixer.music.set_volume(ceil(_FULL_VOLUME * gain * fade) / _FULL_VOLUME)
            if fade != goal or playing != wanted:
                time.sleep(_STEP_S)
            else:
                self._news.wait(ducked_s if ducked_s > 0 else None)
                self._news.clear()


def _switch_to(file: Path | None) -> bool:
    mixer.music.stop()
    mixer.music.unload()
    mixer.music.set_volume(0)
    if file:
        try:
            _load(file)
            mixer.music.play(loops=-1)
        except (pygame.error, OSError) as error:
            logging.getLogger(__name__).warning("The music %s will not load: %s", file, error)
            return False
    return True


def _load(file: Path) -> None:
    """From a copy in memory, where that is possible.

    The mixer reads music while it holds a lock that starting a sound needs, so a slow disk would
    hold up a frame. A `BytesIO` will not do: to read one, it would wait for the interpreter.
    """
    if hasattr(os, "memfd_create") and file.stat().st_size <= _LARGEST_COPY_BYTES:
        with os.fdopen(os.memfd_create("music"), "wb", buffering=0) as copy:
            copy.write(file.read_bytes())
            mixer.music.load(f"/proc/self/fd/{copy.fileno()}", file.name.lower())
    else:
        mixer.music.load(file)
