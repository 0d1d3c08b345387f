"""Plays the rendered sounds from memory, and keeps their sum below full scale."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from threading import Timer

import pygame
from pygame import mixer

from cabinet.ui.engine.mix import PEAKS, takes

_VOICES = 12
_CEILING = 0.92  # Resampling for the device can raise a peak a little.
_STDERR = 2


class Speaker:
    """Silent until it has opened, and for good where there is no sound card."""

    def __init__(self, volume_percent: int, opens_after_ms: float = 400) -> None:
        self._sounds: dict[str, Iterator[mixer.Sound]] = {}
        self._peaks: dict[mixer.Channel, float] = {}  # Of what each voice last began to play.
        self.set_volume(volume_percent)
        # Opening the device holds the interpreter's lock, so let the first frame go ahead of it.
        self._opening = Timer(opens_after_ms / 1000, self._open)
        self._opening.daemon = True
        self._opening.start()

    @property
    def available(self) -> bool:
        return bool(self._sounds)

    def wait(self) -> None:
        """Return once `available` is final."""
        self._opening.join()

    def set_volume(self, percent: int) -> None:
        self._gain = (percent / 100) ** 2  # So that equal steps sound about equal.

    def play(self, name: str) -> None:
        """Start a sound, more softly if it would clip. Cutting another off would click."""
        peak = PEAKS[name]
        if not self.available:
            return
        idle = [voice for voice in self._peaks if not voice.get_busy()]
        sounding = sum(level for voice, level in self._peaks.items() if voice not in idle)
        share = min(1, (_CEILING - sounding) / peak)
        if idle and share > 0:
            voice, sound = idle[0], next(self._sounds[name])
            sound.set_volume(self._gain)
            voice.play(sound)
            voice.set_volume(share)  # After `play`, which resets it.
            self._peaks[voice] = peak * share

    def close(self) -> None:
        self._opening.cancel()
        self.wait()
        self._sounds = {}
        mixer.quit()

    def _open(self) -> None:
        try:
            with _alsa_hushed():
                mixer.init(channels=1, buffer=512)
        except pygame.error:
            return
        mixer.set_num_channels(_VOICES)
        self._peaks = {mixer.Channel(number): 0.0 for number in range(_VOICES)}
        self._sounds = {name: cycle([mixer.Sound(file) for file in takes(name)]) for name in PEAKS}


@contextmanager
def _alsa_hushed() -> Iterator[None]:
    """ALSA reports a missing card in a page of text, written straight to the descriptor."""
    kept, nowhere = os.dup(_STDERR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDERR)
    try:
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)
        os.close(nowhere)
