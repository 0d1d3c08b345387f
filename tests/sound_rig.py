"""A Pi's sound cards and HDMI ports, as the kernel lists them. SDL's dummy driver plays."""

import os

from cabinet import sound_cards
from cabinet.ui.engine import sdl

JACK = ("Headphones", "bcm2835_headpho", "bcm2835 Headphones")
HDMI_0, HDMI_1 = (("vc4hdmi" + n, "vc4-hdmi", "vc4-hdmi-" + n) for n in "01")
USB = ("Device", "USB-Audio", "USB PnP Sound Device")
CAMERA = ("C920", "USB-Audio", "HD Pro Webcam C920")
HAT = ("sndrpihifiberry", "RPi-simple", "snd_rpi_hifiberry_dac")
PI_4, PI_5 = (JACK, HDMI_0, HDMI_1), (HDMI_0, HDMI_1)

TELEVISION = bytes(128) + bytes.fromhex("02030b30 421004 23090701").ljust(128, b"\0")
STEREO_FLAG_ONLY = bytes(128) + bytes.fromhex("02030440").ljust(128, b"\0")
NO_SPEAKERS = bytes(128) + bytes.fromhex("02030730 422120").ljust(128, b"\0")
DVI = bytes(128)


class SoundRig:
    def __init__(self, folder, monkeypatch):
        self._folder, self.settings = folder, folder / "asound.conf"
        self.tried, self.refusing = [], set()  # By ALSA's id.
        monkeypatch.setattr(sound_cards, "ASOUND", folder)
        monkeypatch.setattr(sound_cards, "CONNECTORS", folder)
        monkeypatch.setattr(sound_cards, "ALSA_SETTINGS", (self.settings,))
        for name in ("AUDIODEV", "ALSA_CARD", "ALSA_PCM_CARD"):
            monkeypatch.delenv(name, raising=False)
        start_audio, open_mixer = sdl.start_audio, sdl.open_mixer

        def open_card(*how):
            self.tried.append(os.environ.get("AUDIODEV", "").removeprefix("sysdefault:CARD="))
            return self.tried[-1] not in self.refusing and open_mixer(*how)

        monkeypatch.setattr(sdl, "start_audio", lambda: start_audio() and "alsa")
        monkeypatch.setattr(sdl, "open_mixer", open_card)

    def fit(self, *cards):
        lines = [
            f"{n:2} [{alsa_id:15}]: {driver} - {name}\n{'':22}{name}\n"
            for n, (alsa_id, driver, name) in enumerate(cards)
        ]
        ways = ["capture" if card == CAMERA else "playback" for card in cards]
        devices = [f"{n:02}-00: PCM : PCM : {way} 1\n" for n, way in enumerate(ways)]
        (self._folder / "cards").write_text("".join(lines))
        (self._folder / "pcm").write_text("".join(devices))

    def monitor(self, port, edid, status="connected"):
        (connector := self._folder / f"card1-HDMI-A-{port + 1}").mkdir(exist_ok=True)
        (connector / "edid").write_bytes(edid)
        (connector / "status").write_text(status + "\n")
