"""Whatever may wait lets other threads run, such as the one that stops the hopper."""

import sys
from contextlib import closing, contextmanager
from random import Random
from threading import Lock, Thread

import pygame
import pytest
from pygame import mixer

from cabinet.app.inputs import Inputs
from cabinet.ui.engine import bands, sdl
from cabinet.ui.engine.display import Display


@contextmanager
def another_thread():
    """A list that it fills as soon as it has Python's lock, which it never gets by its turn."""
    ran, gate, usual_s = [], Lock(), sys.getswitchinterval()
    gate.acquire()
    sys.setswitchinterval(1000)
    thread = Thread(target=lambda: ran.append(gate.acquire()))
    thread.start()
    gate.release()
    try:
        yield ran
    finally:
        sys.setswitchinterval(usual_s)
        thread.join()


def lets_it_run(call, tries):
    with another_thread() as ran:
        return any((call(), ran)[1] for _ in range(tries))


@pytest.fixture
def display():
    with closing(Display((240, 240), title="", cache=None)) as display:
        sdl.wait_for_refresh(display._sdl_renderer)
        yield display


def test_the_wait_for_a_refresh_releases_the_lock_which_pygames_does_not(display):
    assert not lets_it_run(display._renderer.present, tries=3)
    assert lets_it_run(display.present, tries=300)


def test_looking_for_input_devices_releases_the_lock(display):
    inputs = Inputs()
    assert lets_it_run(lambda: list(inputs.poll()), tries=2_000_000)


def test_opening_a_card_releases_the_lock_and_pygame_does_not_open_it_again(monkeypatch):
    monkeypatch.setattr(mixer, "set_num_channels", lambda _: None)  # It releases the lock too.

    def opens_with_it_released():
        released = lets_it_run(lambda: sdl.open_mixer(44_100, 512, 8), tries=1)
        opened = mixer.get_init(), sdl.audio_is_running()
        mixer.quit()
        assert opened == ((44_100, -16, 1), True)
        return released

    assert any(opens_with_it_released() for _ in range(300))  # The other may not be scheduled.
    assert (mixer.get_init(), sdl.audio_is_running()) == (None, False)


@pytest.mark.parametrize("form", ["RGBA", "RGB"])
def test_a_large_surface_is_worked_in_bands_to_the_same_pixels(form):
    size = (701, 450)
    noise = pygame.image.frombytes(Random(1).randbytes(len(form) * 701 * 450), size, form)
    assert [band.height for band in bands.of(noise)] == [185, 185, 80]
    whole, banded = pygame.Surface(size, pygame.SRCALPHA), bands.blank(size)
    assert banded.get_masks() == whole.get_masks()
    for at in ((0, 0), (-30, 200)):
        assert bands.blit(banded, noise, at) == whole.blit(noise, at)
    assert banded.get_buffer().raw == whole.get_buffer().raw
    assert bands.converted(noise).get_buffer().raw == noise.convert(whole).get_buffer().raw
