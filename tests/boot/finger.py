"""Run in the guest: plugs in a touch screen, and taps it once at X Y, each from 0 to 1."""

import fcntl
import struct
import sys
import time
from pathlib import Path

SYN, KEY, ABS, TOUCH, DIRECT = 0, 1, 3, 0x14A, 1
X, Y, SLOT, FINGER_X, FINGER_Y, FINGER_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
CREATE, SET_EVENT, SET_KEY, SET_ABS, SET_PROP = (
    0x5501,
    *(0x40045500 + n for n in (100, 101, 103, 110)),
)
SPAN = 4095
RANGES = {X: SPAN, Y: SPAN, SLOT: 1, FINGER_X: SPAN, FINGER_Y: SPAN, FINGER_ID: SPAN}

x, y = (round(float(word) * SPAN) for word in sys.argv[1:])
with Path("/dev/uinput").open("wb", buffering=0) as screen:
    for request in ((SET_EVENT, KEY), (SET_EVENT, ABS), (SET_KEY, TOUCH), (SET_PROP, DIRECT)):
        fcntl.ioctl(screen, *request)
    for axis in RANGES:
        fcntl.ioctl(screen, SET_ABS, axis)
    most = [RANGES.get(axis, 0) for axis in range(64)]
    screen.write(struct.pack("80s4HI64i768x", b"Touch screen", 3, 1, 1, 1, 0, *most))
    fcntl.ioctl(screen, CREATE)
    time.sleep(8)  # For udev and SDL to find it.
    down = ((ABS, FINGER_ID, 1), (ABS, FINGER_X, x), (ABS, FINGER_Y, y), (KEY, TOUCH, 1))
    for events in (down, ((ABS, FINGER_ID, -1), (KEY, TOUCH, 0))):
        for event in (*events, (SYN, 0, 0)):
            screen.write(struct.pack("16xHHi", *event))
        time.sleep(2)
