"""Plays the theme's sounds from memory, and keeps their sum below full scale."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from threading import Timer

import pygame
from pygame import mixer

from cabinet import theme

_VOICES = 12
_CEILING = 0.92  # Resampling in the sound card can raise a peak a little.
_STDERR = 2


class Speaker:
    """Silent until it has opened, and for ever where there is no sound card."""

    def __init__(self, volume_percent: int, opens_after_ms: float = 400) -> None:
        self._sounds: dict[str, Iterator[tuple[mixer.Sound, float]]] = {}  # With their peaks.
        self._peaks: dict[mixer.Channel, float] = {}  # Of what each voice last began to play.
        self.set_volume(volume_percent)
        # Opening the device holds the interpreter's lock, so let the first frame go ahead of it.
        self._opening = Timer(opens_after_ms / 1000, self._open)
        self._opening.daemon = True
        self._opening.start()

    @property
    def available(self) -> bool:
        return bool(self._peaks)

    def wait(self) -> None:
        """Return once `available` is final."""
        self._opening.join()

    def set_volume(self, percent: int) -> None:
        self._gain = (percent / 100) ** 2  # So that equal steps sound about equal.

    def play(self, name: str) -> None:
        """Start a sound, more softly if it would clip. Cutting another off would click."""
        if name not in self._sounds:
            return
        sound, peak = next(self._sounds[name])
        idle = [voice for voice in self._peaks if not voice.get_busy()]
        sounding = sum(level for voice, level in self._peaks.items() if voice not in idle)
        share = min(1, (_CEILING - sounding) / peak)
        if idle and share > 0:
            voice = idle[0]
            sound.set_volume(self._gain)
            voice.play(sound)
            voice.set_volume(share)  # After `play`, which resets it.
            self._peaks[voice] = peak * share

    def close(self) -> None:
        self._opening.cancel()
        self.wait()
        self._sounds, self._peaks = {}, {}
        mixer.quit()

    def _open(self) -> None:
        try:
            with _stderr_discarded():
                mixer.init(channels=1, buffer=512)
        except pygame.error:
            return
        mixer.set_num_channels(_VOICES)
        self._peaks = {mixer.Channel(number): 0.0 for number in range(_VOICES)}
        for name, files in theme.sounds().items():
            try:
                takes = [mixer.Sound(file) for file in files]
            except (pygame.error, OSError) as error:
                logging.getLogger(__name__).warning("The sound %s will not load: %s", name, error)
            else:
                self._sounds[name] = cycle([(take, _peak(take)) for take in takes])


def _peak(sound: mixer.Sound) -> float:
    """As a fraction of full scale, rounded up to a 128th."""
    # Searching the samples' high bytes is far quicker than `max`, which would hold up a frame.
    high = sound.get_raw()[1::2]
    return (max((n for n in range(128) if n in high or 255 - n in high), default=0) + 1) / 128


@contextmanager
def _stderr_discarded() -> Iterator[None]:
    """ALSA reports a missing card in a page of text, written straight to the descriptor."""
    kept, nowhere = os.dup(_STDERR), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDERR)
    try:
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)
        os.close(nowhere)
