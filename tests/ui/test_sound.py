import time
import wave

import numpy as np
import pytest
from pygame import mixer

from cabinet.bundle import ASSETS
from cabinet.ui.sound import speaker as speaker_module
from cabinet.ui.sound.mix import PEAKS, RATE_HZ, sound_file
from cabinet.ui.sound.recipes import RECIPES, render
from cabinet.ui.sound.speaker import Speaker

FULL_SCALE = 32767


def samples(name):
    with wave.open(str(sound_file(name))) as file:
        assert file.getparams()[:3] == (1, 2, RATE_HZ)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)


def opened(volume_percent):
    speaker = Speaker(volume_percent, opens_after_ms=0)
    speaker.wait()
    return speaker


@pytest.fixture
def loudest(monkeypatch, tmp_path):
    """The peak of what really leaves the mixer when these sounds start together."""
    recording = tmp_path / "out.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(recording))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")

    def record(names, volume_percent=100):
        speaker = opened(volume_percent)
        assert speaker.available
        with monkeypatch.context() as patch:
            patch.setattr(speaker_module, "sound_file", None)  # Playing must not read the disk.
            for name in names:
                speaker.play(name)
        while mixer.get_busy():
            time.sleep(0.005)
        speaker.close()
        return np.abs(np.fromfile(recording, "<i2").astype(float)).max() / FULL_SCALE

    return record


def test_every_sound_has_a_recipe_and_a_file():
    assert set(PEAKS) == set(RECIPES) == {file.stem for file in (ASSETS / "sound").iterdir()}


@pytest.mark.parametrize("name", PEAKS)
def test_the_file_is_what_make_sounds_renders(name):
    # Processors may round a sine differently in its last place.
    np.testing.assert_allclose(samples(name), np.frombuffer(render(name), "<i2"), atol=1)


@pytest.mark.parametrize("name", PEAKS)
def test_a_sound_starts_promptly_and_cleanly(name):
    sound = samples(name)
    assert np.abs(sound).max() / FULL_SCALE == pytest.approx(PEAKS[name], abs=1e-4)
    assert sound[0] == sound[-1] == 0
    assert np.abs(sound[-32:]).max() <= 4
    assert abs(sound.mean()) < 0.5
    assert np.abs(sound[: RATE_HZ // 50]).max() > np.abs(sound).max() / 20


def test_wins_build_by_size():
    wins = [samples(name) for name in ("lose", "win-small", "win-medium", "win-big", "jackpot")]
    for measure in (len, np.linalg.norm):
        assert list(map(measure, wins)) == sorted(map(measure, wins))


def test_a_heap_of_sounds_does_not_clip(loudest):
    assert PEAKS["coin"] < loudest(["coin"] * 20) < 0.99


@pytest.mark.parametrize(("percent", "gain"), [(100, 1), (50, 0.25), (0, 0)])
def test_volume(loudest, percent, gain):
    assert loudest(["hold"], percent) == pytest.approx(PEAKS["hold"] * gain, rel=0.05)


def test_no_sound_card_is_silence_and_no_complaint(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "no-such-card")
    speaker = opened(80)
    speaker.play("coin")
    assert not speaker.available
    speaker.close()
    assert capfd.readouterr().err == ""


def test_a_speaker_can_be_used_and_closed_before_it_opens():
    speaker = Speaker(80, opens_after_ms=60_000)
    speaker.play("coin")
    speaker.close()
    assert not speaker.available
    assert mixer.get_init() is None
