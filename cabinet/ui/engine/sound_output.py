"""Keeps the mixer open on the best sound card that there is, as cards come and go."""

import ctypes
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from math import inf

from pygame import mixer

from cabinet import sound_cards
from cabinet.sound_cards import Card, Choice, SoundStatus
from cabinet.ui.engine import sdl

VOICES = 12
_RATE_HZ, _BUFFER_SAMPLES = 44_100, 512
# A new card is listed a moment before this user may open it. One that goes on refusing is tried
# less and less often, since each try interrupts the card that is standing in for it.
_FIRST_RETRY_S, _LAST_RETRY_S = 1, 600


class SoundOutput:
    """Everything here may wait, so it is for one thread that is not the frame's."""

    def __init__(self, opened: Callable[[], None], closing: Callable[[], None]) -> None:
        self.status = SoundStatus()  # Any thread may read it.
        self._opened, self._closing = opened, closing
        self._driver = ""
        self._retry_s, self._retry_at_s = _FIRST_RETRY_S, inf

    def follow(self, wanted: str) -> bool:
        """Look at the cards, and move if there is a better one. Says whether it opened any."""
        if not self._driver:
            _alsa()
            self._driver = sdl.start_audio()
        choice = sound_cards.choice(wanted, self._driver == "alsa")
        before, card = self.status.choice, self.status.in_use
        alive = card is not None and sdl.audio_is_running()
        if alive and card == choice.cards[0]:
            self.status, self._retry_s = SoundStatus(choice, card), _FIRST_RETRY_S
            return False
        if choice.cards != before.cards:
            self._retry_s = _FIRST_RETRY_S
        elif (alive or card is None) and time.monotonic() < self._retry_at_s:
            self.status = SoundStatus(choice, card)
            return False
        self._move(choice)
        self._retry_at_s = time.monotonic() + self._retry_s
        self._retry_s = min(2 * self._retry_s, _LAST_RETRY_S)
        return self.status.in_use is not None

    def close(self) -> None:
        self._close_card()
        self.status = SoundStatus()
        if self._driver:
            sdl.stop_audio()
            self._driver = ""

    def _move(self, choice: Choice) -> None:
        self._close_card()
        card = next(filter(_open, choice.cards), None)
        if card:
            self._opened()
        self.status = SoundStatus(choice, card)

    def _close_card(self) -> None:
        if self.status.in_use:
            self._closing()
            mixer.quit()


def _open(card: Card) -> bool:
    if alsa := _alsa():
        # It reads each kind of card's conversions only once, for the cards that are there then.
        alsa.snd_config_update_free_global()
    with _as_default(card.device):
        return sdl.open_mixer(_RATE_HZ, _BUFFER_SAMPLES, VOICES)


@contextmanager
def _as_default(device: str) -> Iterator[None]:
    """SDL opens no ALSA device by a name that is not in its list, except through AUDIODEV."""
    kept = os.environ.get("AUDIODEV")
    if device:
        os.environ["AUDIODEV"] = device
    try:
        yield
    finally:
        if kept is None:
            os.environ.pop("AUDIODEV", None)
        else:
            os.environ["AUDIODEV"] = kept


@cache
def _alsa() -> ctypes.CDLL | None:
    """The library that SDL uses. It would report each missing card in a page of text."""
    with suppress(OSError):
        alsa = ctypes.CDLL("libasound.so.2")
        alsa.snd_lib_error_set_handler(ctypes.CDLL(None).getpid)  # Any harmless C function.
        return alsa
    return None
