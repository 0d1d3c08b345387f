import shutil
import time
import wave
from types import SimpleNamespace

import numpy as np
import pytest
from pygame import mixer

from cabinet import sound_cards, theme
from cabinet.ui.engine import speaker as speaker_module
from cabinet.ui.engine.speaker import Speaker
from tools.sounds.instruments import RATE_HZ
from tools.sounds.recipes import CARD_SOUNDS, PEAKS, RECIPES, render, takes

FULL_SCALE = 32767


TAKES = [(name, path) for name in PEAKS for path in takes(name)]
each_take = pytest.mark.parametrize(("name", "path"), TAKES, ids=[path.stem for _, path in TAKES])


def loudness_db(name):
    """Of its loudest eighth of a second, through a small speaker that gives little below 300 Hz."""
    sound = np.pad(samples(next(iter(takes(name)))), (0, RATE_HZ // 4))
    hz = np.fft.rfftfreq(len(sound), 1 / RATE_HZ)
    energy = np.cumsum(np.fft.irfft(np.fft.rfft(sound) * hz**2 / (hz**2 + 300**2)) ** 2)
    return 10 * np.log10((energy[RATE_HZ // 8 :] - energy[: -RATE_HZ // 8]).max())


def carrying_db(path):
    """Of its loudest eighth of a second from 1 to 5 kHz, above most of a crowd's noise."""
    sound = np.pad(samples(path), (0, RATE_HZ // 4))
    hz = np.fft.rfftfreq(len(sound), 1 / RATE_HZ)
    energy = np.cumsum(np.fft.irfft(np.fft.rfft(sound) * ((hz > 1000) & (hz < 5000))) ** 2)
    return 10 * np.log10((energy[RATE_HZ // 8 :] - energy[: -RATE_HZ // 8]).max())


def samples(path):
    with wave.open(str(path)) as file:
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
            patch.setattr(theme, "sounds", None)  # Playing must not read the disk.
            patch.setattr(mixer, "Sound", None)
            for name in names:
                speaker.play(name)
        while mixer.get_busy():
            time.sleep(0.005)
        speaker.close()
        return np.abs(np.fromfile(recording, "<i2").astype(float)).max() / FULL_SCALE

    return record


def test_every_sound_has_a_recipe_and_a_file():
    assert set(PEAKS) == set(RECIPES)
    assert theme.sounds() == {name: list(takes(name)) for name in RECIPES}


@each_take
def test_the_file_is_what_make_sounds_renders(name, path):
    # Processors may round a sine differently in its last place.
    rendered = np.frombuffer(render(name, takes(name)[path]), "<i2")
    np.testing.assert_allclose(samples(path), rendered, atol=1)


@each_take
def test_a_sound_starts_promptly_and_cleanly(name, path):
    sound = samples(path)
    assert np.abs(sound).max() / FULL_SCALE == pytest.approx(PEAKS[name], abs=1e-4)
    assert sound[0] == sound[-1] == 0
    assert np.abs(sound[-32:]).max() <= 4
    assert abs(sound.mean()) < 0.5
    assert np.abs(sound[: RATE_HZ // 50]).max() > np.abs(sound).max() / 20


def test_wins_build_by_size():
    wins = ["lose", "save", "win-small", "win-medium", "win-big", "win-huge", "jackpot"]
    assert sorted(wins, key=loudness_db) == wins
    assert sorted(wins, key=lambda name: len(render(name, 1))) == wins


def test_each_wheel_is_heard_to_stop_over_the_spin():
    assert loudness_db("reel-stop") > loudness_db("spin") + 3


@pytest.mark.parametrize("name", CARD_SOUNDS)
def test_a_card_carries_nearly_as_well_as_a_small_win(name):
    win_db = carrying_db(next(iter(takes("win-small"))))
    assert all(carrying_db(path) > win_db - 3.5 for path in takes(name))
    assert loudness_db(name) < loudness_db("win-small")


def test_a_quick_deal_leaves_room_for_its_last_card_and_the_fanfare(monkeypatch, tmp_path):
    clock = SimpleNamespace(monotonic=lambda: now_s)
    monkeypatch.setattr(speaker_module, "time", clock)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "100")  # So that every card is still sounding.
    speaker = opened(100)
    for turn, name in enumerate(["deal"] * 5 + ["jackpot"]):
        now_s = 0.08 * turn
        speaker.play(name)
    shares = [mixer.Channel(n).get_volume() * mixer.Channel(n).get_busy() for n in range(6)]
    speaker.close()
    assert shares == [1] * 6


def test_a_heap_of_sounds_does_not_clip(loudest):
    assert PEAKS["coin"] < loudest(["coin"] * 20) < 0.99


@pytest.fixture
def own_sounds(tmp_path):
    """The empty sounds folder of a theme."""
    (tmp_path / "sounds").mkdir()
    yield tmp_path / "sounds"
    theme.use_theme(theme.DEFAULT)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_themes_sound_at_full_scale_does_not_clip(loudest, own_sounds, sign):
    with wave.open(str(own_sounds / "coin.wav"), "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes((sign * FULL_SCALE * np.hanning(RATE_HZ // 4)).astype("<i2").tobytes())
    theme.use_theme(own_sounds.parent)
    assert 0.85 < loudest(["coin"] * 5) < 0.99


def test_a_damaged_sound_is_the_defaults_and_spoils_no_other(loudest, own_sounds, caplog):
    (own_sounds / "coin.wav").write_bytes(b"not a sound")
    shutil.copy(theme.DEFAULT / "sounds" / "hold.wav", own_sounds)
    theme.use_theme(own_sounds.parent)
    assert theme.sounds()["hold"] == [own_sounds / "hold.wav"]
    assert loudest(["coin"]) == pytest.approx(PEAKS["coin"], rel=0.05)
    assert "coin.wav will not load" in caplog.text


@pytest.mark.parametrize(("percent", "gain"), [(100, 1), (50, 0.25), (0, 0)])
def test_volume(loudest, percent, gain):
    assert loudest(["hold"], percent) == pytest.approx(PEAKS["hold"] * gain, rel=0.05)


def test_no_sound_card_is_silence_and_no_complaint(monkeypatch, capfd, tmp_path):
    monkeypatch.setattr(sound_cards, "ASOUND", tmp_path)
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
