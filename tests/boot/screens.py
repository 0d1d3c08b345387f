"""What can be told from the emulated cabinet's screen."""

import time

import pygame

from tests.boot.guest import SIZE, until

LOCK_OUT = 27
STILL_S = 3


def pixels(picture, area=(0, 0, *SIZE)):
    return pygame.image.tobytes(picture.subsurface(area), "RGB")


def share(picture, colour):
    return pygame.mask.from_threshold(picture, colour, (45, 45, 70)).count() / (SIZE[0] * SIZE[1])


def shows_video_poker(guest):
    return share(guest.screen(), (12, 34, 190)) > 0.05


def shows_alarm(guest):
    picture = guest.screen()
    return share(picture, (180, 30, 38)) > 0.02 and share(picture, (12, 34, 190)) < 0.05


def in_service(guest):
    until(lambda: guest.pin(LOCK_OUT) == "H", "the lock-out to open")
    until(lambda: guest.service("ActiveState") == "active", "READY")
    until(lambda: shows_video_poker(guest), "the game")


def still(guest, for_s=STILL_S):
    """The picture, once it has stopped changing."""
    seen_s = {}

    def has_stopped():
        picture = guest.screen()
        if (seen := pixels(picture)) not in seen_s:
            seen_s.clear()
        return time.monotonic() - seen_s.setdefault(seen, time.monotonic()) > for_s and picture

    return until(has_stopped, "a still picture", pause_s=0.2)
