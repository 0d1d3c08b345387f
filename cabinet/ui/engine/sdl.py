"""The SDL calls that may wait, made without Python's lock; and those that pygame does not offer.

pygame keeps the lock while it waits for the monitor's refresh or opens a sound card. That stops
every other thread, including the one that stops the hopper. A call through `ctypes` releases it.
"""

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_uint16, c_uint32, c_void_p
from typing import NamedTuple

import pygame
from pygame import mixer

_INIT_AUDIO = 0x10
_S16_LITTLE_ENDIAN = 0x8010
_AUDIO_DEVICE_IDS = range(1, 17)


class Mode(NamedTuple):
    width: int
    height: int
    hz: int  # 0 if it is not known.


class _DisplayMode(ctypes.Structure):
    _fields_ = (
        ("format", c_uint32),
        ("w", c_int),
        ("h", c_int),
        ("refresh_rate", c_int),
        ("driverdata", c_void_p),
    )


# A symbol is also looked for in the libraries that a module was linked to. So these are the very
# SDL and SDL_mixer that pygame loaded, whatever a wheel has renamed them to.
_library = ctypes.CDLL(mixer.__file__)
for _name, _result, _arguments in (
    ("SDL_GetWindowFromID", c_void_p, (c_uint32,)),
    ("SDL_GetRenderer", c_void_p, (c_void_p,)),
    ("SDL_RenderPresent", None, (c_void_p,)),
    ("SDL_RenderSetVSync", c_int, (c_void_p, c_int)),
    ("SDL_PumpEvents", None, ()),
    ("SDL_SetWindowDisplayMode", c_int, (c_void_p, POINTER(_DisplayMode))),
    ("SDL_GetCurrentAudioDriver", c_char_p, ()),
    ("Mix_OpenAudioDevice", c_int, (c_int, c_uint16, c_int, c_int, c_char_p, c_int)),
):
    _function = getattr(_library, _name)
    _function.restype, _function.argtypes = _result, _arguments


def renderer_of(window: pygame.Window) -> int:
    """Its address, which is good until the window's `Renderer` is deleted."""
    return int(_library.SDL_GetRenderer(_library.SDL_GetWindowFromID(window.id)))


def present(renderer: int) -> None:
    _library.SDL_RenderPresent(renderer)


def wait_for_refresh(renderer: int) -> None:
    """Where the driver has no refresh to wait for, SDL then sleeps in `present` as if it had."""
    _library.SDL_RenderSetVSync(renderer, True)


def pump_events() -> None:
    """This is where SDL opens and probes an input device that has just been plugged in."""
    _library.SDL_PumpEvents()


def desktop_mode() -> Mode:
    """The one that the first monitor was in when SDL started."""
    return _mode("SDL_GetDesktopDisplayMode", 0)


def current_mode() -> Mode:
    return _mode("SDL_GetCurrentDisplayMode", 0)


def modes() -> list[Mode]:
    return [_mode("SDL_GetDisplayMode", 0, at) for at in range(_library.SDL_GetNumDisplayModes(0))]


def set_mode(window: pygame.Window, mode: Mode) -> None:
    """For a full-screen window. pygame can ask for a size, but not for a refresh rate."""
    _library.SDL_SetWindowDisplayMode(
        _library.SDL_GetWindowFromID(window.id), _DisplayMode(0, *mode)
    )


def start_audio() -> str:
    """Returns the name of SDL's driver, which `stop_audio` must then end; or "" if none starts."""
    if _library.SDL_InitSubSystem(_INIT_AUDIO):
        return ""
    return str(_library.SDL_GetCurrentAudioDriver().decode())


def stop_audio() -> None:
    _library.SDL_QuitSubSystem(_INIT_AUDIO)


def open_mixer(rate_hz: int, buffer_samples: int, voices: int) -> bool:
    """In mono, on the driver's default device. `mixer.quit` closes it."""
    if not start_audio():
        return False
    changes = pygame.AUDIO_ALLOW_FREQUENCY_CHANGE | pygame.AUDIO_ALLOW_CHANNELS_CHANGE
    if _library.Mix_OpenAudioDevice(rate_hz, _S16_LITTLE_ENDIAN, 1, buffer_samples, None, changes):
        stop_audio()
        return False
    mixer.init()  # It finds the device open, and adopts it.
    mixer.set_num_channels(voices)  # Only now has pygame a record of each.
    return True


def audio_is_running() -> bool:
    """SDL stops a device for good at its first error. The mixer does not say which is its own."""
    return any(map(_library.SDL_GetAudioDeviceStatus, _AUDIO_DEVICE_IDS))


def _mode(function: str, *indexes: int) -> Mode:
    mode = _DisplayMode()
    getattr(_library, function)(*indexes, ctypes.byref(mode))
    return Mode(mode.w, mode.h, mode.refresh_rate)
