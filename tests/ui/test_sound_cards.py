"""Which card plays, as cards and monitors come and go, and what the menu says of it."""

import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from pygame import mixer

from cabinet import sound_cards, theme
from cabinet.app.soundtrack import Soundtrack
from cabinet.sound_cards import SoundStatus
from cabinet.ui.engine import sdl, sound_output
from cabinet.ui.engine import speaker as speaker_module
from cabinet.ui.engine.sound_output import SoundOutput
from cabinet.ui.engine.speaker import Speaker
from tests.sound_rig import (
    CAMERA,
    DVI,
    HAT,
    NO_SPEAKERS,
    PI_4,
    PI_5,
    STEREO_FLAG_ONLY,
    TELEVISION,
    USB,
    SoundRig,
)
from tests.ui.test_music import settles_at, until

ONLY_THE_JACK = "No monitor takes sound, so only the headphone jack plays."


@pytest.fixture
def rig(tmp_path, monkeypatch):
    rig = SoundRig(tmp_path, monkeypatch)
    rig.fit(*PI_4)
    return rig


def first(wanted=""):
    """The card that would play, and any doubt about it."""
    choice = sound_cards.choice(wanted)
    doubt = SoundStatus(choice, choice.cards[0]).doubt
    return choice.cards[0].title, doubt and doubt[0]


@pytest.mark.parametrize(
    ("cards", "port", "edid", "expected"),
    [
        (PI_4, 0, TELEVISION, ("HDMI 0", None)),
        (PI_4, 1, STEREO_FLAG_ONLY, ("HDMI 1", None)),
        (PI_4, 0, NO_SPEAKERS, ("Headphone jack", ONLY_THE_JACK)),
        (PI_4, 0, DVI, ("Headphone jack", ONLY_THE_JACK)),
        (PI_4, 0, TELEVISION[:140], ("Headphone jack", ONLY_THE_JACK)),
        (PI_5, 0, DVI, ("HDMI 0", "HDMI 0 has no monitor that takes sound.")),
        ((*PI_4, CAMERA), 0, TELEVISION, ("HDMI 0", None)),
        ((*PI_4, HAT), 0, TELEVISION, ("snd_rpi_hifiberry_dac", None)),
        ((*PI_4, HAT, USB), 0, TELEVISION, ("USB PnP Sound Device", None)),
        ((), 0, DVI, ("System default", None)),
    ],
)
def test_the_automatic_choice(rig, cards, port, edid, expected):
    rig.fit(*cards)
    rig.monitor(port, edid)
    assert first() == expected


@pytest.mark.parametrize(
    ("wanted", "alsa_settings", "expected"),
    [
        ("headphone", "", ("Headphone jack", None)),
        ("hdmi", "", ("HDMI 1", None)),
        ("HDMI 0", "", ("HDMI 0", "HDMI 0 has no monitor that takes sound.")),
        ("USB PnP Sound Device (Device_1)", "", ("USB PnP Sound Device (Device_1)", None)),
        ("Yeti", "", ("USB PnP Sound Device", "There is no sound card Yeti.")),
        ("", "defaults.pcm.!card Headphones", ("Headphone jack", None)),
        ("", 'defaults.pcm.!card "vc4hdmi1"', ("HDMI 1", None)),
        ("", "defaults.pcm.card 2\ndefaults.pcm.card 0", ("Headphone jack", None)),
        ("", "# defaults.pcm.card 0", ("USB PnP Sound Device", None)),
        ("", "defaults.pcm.!card X", ("USB PnP Sound Device", "There is no sound card X.")),
        ("", "pcm.!default {\n type plug\n slave.pcm mine\n}", ("System default", None)),
        ("vc4-hdmi-1", "defaults.pcm.!card Headphones", ("HDMI 1", None)),
        ("Yeti", "defaults.pcm.card 0", ("Headphone jack", "There is no sound card Yeti.")),
    ],
)
def test_the_owners_choice(rig, wanted, alsa_settings, expected):
    rig.fit(*PI_4, USB, ("Device_1", *USB[1:]))
    rig.monitor(1, TELEVISION)
    rig.settings.write_text(alsa_settings)
    assert first(wanted) == expected


def test_a_desktops_sound_server_is_left_to_choose(rig):
    assert sound_cards.choice("", on_alsa=False).cards == (sound_cards.SYSTEM_DEFAULT,)


@pytest.fixture
def output(rig, monkeypatch):
    rig.now_s = 0
    monkeypatch.setattr(sound_output, "time", SimpleNamespace(monotonic=lambda: rig.now_s))
    monkeypatch.setattr(sound_output, "_BUFFER_SAMPLES", 64)  # Closing waits for two.
    with closing(SoundOutput(lambda: None, lambda: None)) as output:
        yield output


def test_it_follows_a_late_television_and_a_card_that_comes_and_goes(rig, output):
    for happening in (
        lambda: None,
        lambda: rig.monitor(0, TELEVISION),
        lambda: rig.fit(*PI_4, USB),
        lambda: rig.fit(*PI_4),
        lambda: rig.monitor(0, TELEVISION, "disconnected"),
    ):
        happening()
        assert (output.follow(""), output.follow("")) == (True, False)
    rig.fit(*PI_4, CAMERA)
    assert not output.follow("")
    assert rig.tried == ["Headphones", "vc4hdmi0", "Device", "vc4hdmi0", "Headphones"]


def test_a_card_that_was_replugged_between_two_looks_is_opened_again(rig, output, monkeypatch):
    output.follow("")
    monkeypatch.setattr(sdl, "audio_is_running", lambda: False)
    assert output.follow("")
    assert rig.tried == ["Headphones"] * 2


def test_a_card_that_refuses_is_tried_less_and_less_often_while_another_plays(rig, output):
    rig.fit(*PI_4, USB)
    rig.refusing.add("Device")
    moved_s = []
    for rig.now_s in range(20):
        if output.follow(""):
            moved_s.append(rig.now_s)
    assert moved_s == [0, 1, 3, 7, 15]
    assert output.status.in_use.title == "Headphone jack"
    assert output.status.doubt[0] == "USB PnP Sound Device will not open."
    rig.refusing.clear()
    rig.now_s = 31
    assert output.follow("")
    assert (output.status.in_use.title, output.status.doubt) == ("USB PnP Sound Device", None)


def test_no_frame_waits_for_a_move_and_the_music_and_volume_carry_on(rig, monkeypatch):
    coin = theme.sounds()["coin"]
    monkeypatch.setattr(theme, "sounds", lambda: {"coin": coin})
    monkeypatch.setattr(speaker_module, "_WAKING_S", 0)
    monkeypatch.setattr("cabinet.ui.engine.music._RISE_S", 0.01)
    opening, may_open, open_mixer = threading.Event(), threading.Event(), sdl.open_mixer

    def stalling(*how):
        opening.set()
        may_open.wait(20)
        opening.clear()
        return open_mixer(*how)

    with closing(Speaker(50, opens_after_ms=0)) as speaker:
        speaker.set_volume(50, 50)
        speaker.play_music(("lobby",))
        speaker.wait()
        monkeypatch.setattr(sdl, "open_mixer", stalling)
        speaker.use_card("hdmi 1", test=True)
        assert opening.wait(20)
        speaker.play("coin", ducks_music=True)
        speaker.play_music(("lobby",))
        assert (opening.is_set(), speaker.available) == (True, False)
        may_open.set()
        until(lambda: speaker.available and mixer.Channel(0).get_sound())
        assert mixer.Channel(0).get_sound().get_volume() == 0.25
        settles_at(0.25 / 4)
        assert mixer.music.get_busy()
    assert rig.tried == ["Headphones", "vc4hdmi1"]


class InstantSpeaker:
    tests = 0

    def use_card(self, card, test):
        choice = sound_cards.choice(card)
        self.status, self.tests = SoundStatus(choice, choice.cards[0]), self.tests + test


def test_the_menu_switches_at_once_and_goes_back_unless_that_is_saved(rig, cabinet):
    rig.monitor(0, TELEVISION)
    soundtrack = Soundtrack(cabinet.sim.cabinet, speaker := InstantSpeaker())

    def playing():
        soundtrack.follow_card()
        cabinet.sim.run_for(250)
        return speaker.status.in_use.title, speaker.tests

    assert playing() == ("HDMI 0", 0)
    cabinet.open_menu("Machine", "Sound card", "Headphone jack")
    assert playing() == ("Headphone jack", 1)
    assert cabinet.rows == {
        "Automatic": [],
        "HDMI 0": [],
        "HDMI 1": ["No speakers"],
        "Headphone jack": ["Chosen", "In use"],
    }
    cabinet.press("save")
    assert playing() == ("Headphone jack", 1)
    cabinet.press("discard")
    assert playing() == ("HDMI 0", 1)
    cabinet.pick("HDMI 1")
    assert playing() == ("HDMI 1", 2)
    cabinet.press("resume")
    assert playing() == ("HDMI 0", 2)
    cabinet.open_menu("Machine", "Sound card", "HDMI 1")
    assert cabinet.save() == "Saved."
    assert cabinet.sim.cabinet.config.machine.sound_card == "vc4-hdmi-1"
    cabinet.open_menu("Diagnostics", "Sound")
    assert playing() == ("HDMI 1", 3)
    assert cabinet.rows["Sound card"] == ["HDMI 1"]
    assert "HDMI 1 has no monitor that takes sound." in cabinet.page["note"]
