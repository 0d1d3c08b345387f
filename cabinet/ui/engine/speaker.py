"""Plays the theme's sounds from memory, over its music, and keeps their sum below full scale."""

import logging
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from threading import Event, Lock, Thread
from typing import NamedTuple

import pygame
from pygame import mixer

from cabinet import theme
from cabinet.sound_cards import SoundStatus
from cabinet.theme import default
from cabinet.ui.engine.music import Music
from cabinet.ui.engine.sound_output import VOICES, SoundOutput

TEST_SOUND = "coin"
_LOOK_S = 2  # Between looks at the sound cards.
_WAKING_S = 1  # A television is silent for a moment after sound first reaches it.
_CEILING = 0.92  # Resampling in the sound card can raise a peak a little.
_MUSIC_SHARE = 0.25  # Of full scale. What is left is enough for the loudest fanfare.
_LATE_S = 0.025  # A sound may start this long after it is asked for.
_MAGNITUDES = bytes((*range(128), *range(127, -1, -1)))  # Of a signed byte.


class _Take:
    """One file of a sound."""

    def __init__(self, file: Path) -> None:
        self.sound = mixer.Sound(file)
        # Searching the samples' high bytes is far quicker than `max`, which would hold up a frame.
        levels = self.sound.get_raw()[1::2].translate(_MAGNITUDES)
        sample_s = self.sound.get_length() / max(1, len(levels))
        self._last_heard_s = {n: at * sample_s for n in range(128) if (at := levels.rfind(n)) >= 0}

    def peak(self, from_s: float = 0) -> float:
        """Of the rest of it, as a fraction of full scale, rounded up to a 128th."""
        to_come = (level for level, last_s in self._last_heard_s.items() if last_s >= from_s)
        return (max(to_come, default=0) + 1) / 128


class _Playing(NamedTuple):
    take: _Take
    share: float
    started_s: float

    def peak(self) -> float:
        """A click's long tail takes little room, so each card of a quick deal is as loud."""
        return self.share * self.take.peak(time.monotonic() - self.started_s - _LATE_S)


class Speaker:
    """Its own thread opens a card, and moves to a better one. It is silent while it has none.

    `card` is part of a sound card's name, or "" for the likeliest to be heard.
    """

    def __init__(self, volume_percent: int, opens_after_ms: float = 400, card: str = "") -> None:
        self._lock = Lock()  # Over the next three. Nothing that may wait is done under it.
        self._sounds: dict[str, Iterator[_Take]] = {}
        self._voices: list[mixer.Channel] = []
        self._playing: dict[mixer.Channel, _Playing] = {}  # What each voice last began.
        self._music = Music()
        self._output = SoundOutput(self._load, self._unload)
        self._card, self._test_is_due = card, False
        self._news, self._looked, self._closing = Event(), Event(), Event()
        self.set_volume(volume_percent)
        # Loading the sounds competes for the processor, so let the first frame go ahead of it.
        self._thread = Thread(target=self._run, args=(opens_after_ms,), name="sound", daemon=True)
        self._thread.start()

    @property
    def available(self) -> bool:
        return bool(self._voices)

    @property
    def status(self) -> SoundStatus:
        return self._output.status

    def wait(self) -> None:
        """Return once the cards have been tried for the first time."""
        self._looked.wait()

    def use_card(self, card: str, test: bool = False) -> None:
        """Never waits. A test sound is played once the card can be heard."""
        if card != self._card or test:
            self._card = card
            if test:
                self._test_is_due = True
            self._news.set()

    def set_volume(self, percent: int, music_percent: int = 0) -> None:
        """Music stays under the sounds, so a cabinet that is turned down or muted stays so."""
        self._gain = (percent / 100) ** 2  # So that equal steps sound about equal.
        self._music_gain = _MUSIC_SHARE * min(self._gain, (music_percent / 100) ** 2)

    def play_music(self, names: tuple[str, ...]) -> None:
        """Fade to the first of these that the theme has, at the volume that was last set."""
        self._music.play(names, self._music_gain)

    def play(self, name: str, ducks_music: bool = False) -> None:
        """Start a sound, more softly if it would clip. Cutting another off would click."""
        with self._lock:
            if name in self._sounds and self._gain:
                self._start(next(self._sounds[name]), ducks_music)

    def close(self) -> None:
        self._closing.set()
        self._news.set()
        self._thread.join()

    def _start(self, take: _Take, ducks_music: bool) -> None:
        idle = [voice for voice in self._voices if not voice.get_busy()]
        sounding = sum(each.peak() for voice, each in self._playing.items() if voice not in idle)
        room = min(_CEILING, (_CEILING - self._music_gain) / self._gain)
        share = min(1, (room - sounding) / take.peak())
        if idle and share > 0:
            voice = idle[0]
            take.sound.set_volume(self._gain)
            voice.play(take.sound)
            voice.set_volume(share)  # After `play`, which resets it.
            self._playing[voice] = _Playing(take, share, time.monotonic())
            if ducks_music:
                self._music.duck(take.sound.get_length())

    def _run(self, opens_after_ms: float) -> None:
        try:
            self._closing.wait(opens_after_ms / 1000)
            while not self._closing.is_set():
                self._look()
                self._looked.set()
                self._news.wait(_LOOK_S)
                self._news.clear()
        finally:
            self._looked.set()
            self._output.close()

    def _look(self) -> None:
        if test := self._test_is_due:  # Before the card is read, since it is set after it.
            self._test_is_due = False
        moved = self._output.follow(self._card)
        if test and not self._closing.wait(_WAKING_S if moved else 0):
            self.play(TEST_SOUND)

    def _load(self) -> None:
        """For each card afresh, since a sound is converted to the card's rate as it is loaded."""
        sounds: dict[str, Iterator[_Take]] = {}
        for name, files in theme.sounds().items():
            if takes := _takes(files) or _takes(default.sounds().get(name, [])):
                sounds[name] = cycle(takes)
        with self._lock:
            self._sounds, self._voices = sounds, [mixer.Channel(n) for n in range(VOICES)]
        self._music.start()

    def _unload(self) -> None:
        with self._lock:
            sounds, self._sounds, self._voices, self._playing = self._sounds, {}, [], {}
        sounds.clear()  # Freeing each one waits for the mixer.
        self._music.close()


def _takes(files: list[Path]) -> list[_Take]:
    takes = []
    for file in files:
        try:
            takes.append(_Take(file))
        except (pygame.error, OSError) as error:
            logging.getLogger(__name__).warning("The sound %s will not load: %s", file, error)
    return takes
