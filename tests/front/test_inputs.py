import pygame
import pytest

from cabinet.app.inputs import Inputs, KeyEvent, Pointer


@pytest.fixture
def heard():
    pygame.display.init()
    inputs = Inputs()
    list(inputs.poll())

    def heard(kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        return list(inputs.poll())

    return heard


def test_a_joysticks_buttons_axes_and_hat_are_keys(heard):
    assert heard(pygame.JOYBUTTONDOWN, instance_id=7, button=3) == [KeyEvent("joy 3", True)]
    axis = {"instance_id": 7, "axis": 1}
    assert heard(pygame.JOYAXISMOTION, **axis, value=-1) == [KeyEvent("joy axis 1-", True)]
    assert heard(pygame.JOYAXISMOTION, **axis, value=-0.9) == []
    assert heard(pygame.JOYAXISMOTION, **axis, value=0) == [KeyEvent("joy axis 1-", False)]
    assert heard(pygame.JOYHATMOTION, instance_id=7, hat=0, value=(0, 1)) == [
        KeyEvent("joy hat up", True)
    ]


def test_unplugging_an_encoder_lets_go_of_its_keys_and_its_successor_works(heard):
    heard(pygame.JOYBUTTONDOWN, instance_id=7, button=3)
    assert heard(pygame.JOYDEVICEREMOVED, instance_id=7) == [KeyEvent("joy 3", False)]
    assert heard(pygame.JOYDEVICEADDED, device_index=99) == []
    assert heard(pygame.JOYBUTTONDOWN, instance_id=8, button=3) == [KeyEvent("joy 3", True)]


def test_a_touch_counts_once_though_sdl_repeats_it_as_a_click(heard):
    assert heard(pygame.FINGERDOWN, x=0.5, y=0.25) == [Pointer("down", 0.5, 0.25)]
    window = pygame.Window(size=(100, 100))
    click = {"button": 1, "pos": (50, 25), "window": window}
    assert heard(pygame.MOUSEBUTTONDOWN, **click, touch=False)[-1] == Pointer("down", 0.5, 0.25)
    assert heard(pygame.MOUSEBUTTONDOWN, **click, touch=True) == []
    window.destroy()
