"""The sound cards that Linux has, which of them to play on, and whether it is likely to be heard.

SDL's own list will not do. It has only the raw `hw:` devices, which a Pi's HDMI ports refuse
ordinary samples on, and it does not know which port has a monitor.
"""

import os
import re
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path

from cabinet.model import Value
from cabinet.translation import phrase

ASOUND = Path("/proc/asound")
CONNECTORS = Path("/sys/class/drm")
# The first overrides the second.
ALSA_SETTINGS = (Path(os.environ.get("HOME", "/"), ".asoundrc"), Path("/etc/asound.conf"))

_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_PLAYS = re.compile(r"^(\d+)-00:.* playback \d", re.MULTILINE)
_DEFAULT_CARD = re.compile(r"""\bdefaults\.pcm\.!?card[\s=]+["']?([\w-]+)""")
_DEFAULT_DEVICE = re.compile(r"(?<![\w.])pcm\.!?default\b")
_EDID_BLOCK = 128
_CTA_TAG, _BASIC_AUDIO, _AUDIO_BLOCK = 2, 0x40, 1


class Kind(IntEnum):
    """Likeliest to be heard first. Nobody fits a card that they do not mean to use."""

    USB = 0
    OTHER = 1  # Such as a HAT.
    HDMI = 2
    JACK = 3
    SILENT_HDMI = 4  # It has no monitor, or one that takes no sound.


class Card(Value, frozen=True):
    name: str  # The kernel's, which is what `machine.sound_card` holds.
    title: str  # A phrase.
    kind: Kind
    device: str = ""  # ALSA's name for it, or "" for the system's default.
    aliases: tuple[str, ...] = ()  # Its number and its id, by which ALSA's settings name it.


SYSTEM_DEFAULT = Card("default", phrase("System default"), Kind.OTHER)


class Choice(Value, frozen=True):
    cards: tuple[Card, ...] = ()  # In the order to try them.
    asked_for: str = ""  # By the cabinet's settings, or else by ALSA's.
    found: bool = False  # Whether the first card is that one.


class SoundStatus(Value, frozen=True):
    choice: Choice = Choice()
    in_use: Card | None = None

    @property
    def doubt(self) -> tuple[str, str] | None:
        """Why the cabinet may not be heard, and the remedy. Both are phrases."""
        choice, card = self.choice, self.in_use
        another = phrase("Connect it, or choose another under Machine, Sound card.")
        if card is None:
            remedy = phrase("Connect a monitor with speakers, or a USB sound card.")
            return phrase("No sound card will open."), remedy
        if choice.asked_for and not choice.found:
            return phrase("There is no sound card {name}.", name=choice.asked_for), another
        if card != (first := choice.cards[0]) and first.kind != Kind.SILENT_HDMI:
            remedy = phrase("Stop any other program that uses it, or plug it in again.")
            return phrase("{card} will not open.", card=first.title), remedy
        if silent := next((c for c in (first, card) if c.kind == Kind.SILENT_HDMI), None):
            return phrase("{card} has no monitor that takes sound.", card=silent.title), another
        if card.kind == Kind.JACK and not choice.found:
            remedy = phrase("If the jack has a speaker, choose it under Machine, Sound card.")
            return phrase("No monitor takes sound, so only the headphone jack plays."), remedy
        return None


def choice(wanted: str, on_alsa: bool = True) -> Choice:
    """`wanted` is part of a card's name, or "". A desktop's sound server chooses for itself."""
    cards = sorted(_cards(), key=lambda card: card.kind) if on_alsa else []
    default = _owners_default() if cards else SYSTEM_DEFAULT.name
    if default == SYSTEM_DEFAULT.name:
        cards.insert(0, SYSTEM_DEFAULT)
    named = _named(wanted, cards)
    by_default = next((card for card in cards if default in (card.name, *card.aliases)), None)
    cards.sort(key=lambda card: (card != named, card != by_default))
    return Choice(tuple(cards), wanted or default, bool(named if wanted else by_default))


def _named(wanted: str, cards: list[Card]) -> Card | None:
    def names(card: Card) -> list[str]:
        return [each.casefold() for each in (card.name, card.title, *card.aliases[1:])]

    part = wanted.strip().casefold()
    exactly = [card for card in cards if part in names(card)]
    partly = [card for card in cards if part and any(part in name for name in names(card))]
    return next(iter(exactly + partly), None)


def _cards() -> Iterator[Card]:
    """Those that can play, which a camera's microphone cannot."""
    players = {int(number) for number in _PLAYS.findall(_text(ASOUND / "pcm"))}
    seen = set()
    for number, alsa_id, driver, name in _CARD.findall(_text(ASOUND / "cards")):
        if int(number) not in players or driver in ("Loopback", "Dummy"):
            continue
        if name in seen:  # A second of the same model.
            name = f"{name} ({alsa_id})"
        seen.add(name)
        title, kind = name, Kind.USB if driver == "USB-Audio" else Kind.OTHER
        if driver == "vc4-hdmi":
            port = int(name.endswith("-1"))
            title, kind = f"HDMI {port}", Kind.HDMI if _takes_sound(port) else Kind.SILENT_HDMI
        elif name == "bcm2835 Headphones":
            title, kind = phrase("Headphone jack"), Kind.JACK
        # Unlike `default`, an owner's settings do not replace `sysdefault`. Both convert samples.
        yield Card(name, title, kind, f"sysdefault:CARD={alsa_id}", (number, alsa_id))


def _takes_sound(port: int) -> bool:
    """By what the kernel last read from the monitor, so nothing is sent down the cable."""
    for connector in CONNECTORS.glob(f"card*-HDMI-A-{port + 1}"):
        if _text(connector / "status").strip() == "connected":
            edid = _bytes(connector / "edid")
            starts = range(_EDID_BLOCK, len(edid) - _EDID_BLOCK + 1, _EDID_BLOCK)
            return any(_lists_audio(edid[at : at + _EDID_BLOCK]) for at in starts)
    return False


def _lists_audio(extension: bytes) -> bool:
    """A CTA-861 extension has a flag for plain stereo, and then blocks with a tag and a length."""
    tag, _, blocks_end, flags = extension[:4]
    if tag != _CTA_TAG:
        return False
    at = 4
    while at < min(blocks_end, _EDID_BLOCK):
        if extension[at] >> 5 == _AUDIO_BLOCK:
            return True
        at += 1 + (extension[at] & 0x1F)
    return bool(flags & _BASIC_AUDIO)


def _owners_default() -> str:
    """The number or id of the card that ALSA was told to use; "default" for a device of its own."""
    texts = [re.sub("#.*", "", _text(file)) for file in ALSA_SETTINGS]
    if any(map(_DEFAULT_DEVICE.search, texts)) or os.environ.get("AUDIODEV"):
        return SYSTEM_DEFAULT.name
    cards = [os.environ.get("ALSA_PCM_CARD"), os.environ.get("ALSA_CARD")]
    cards += (card for text in texts for card in reversed(_DEFAULT_CARD.findall(text)))
    return next(filter(None, cards), "")


def _text(file: Path) -> str:
    return _bytes(file).decode(errors="replace")


def _bytes(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError:
        return b""
