"""What the units in systemd/ run, as root. A release's units must work with every later release."""

import sys

from cabinet import places
from cabinet.update import signed, status
from cabinet.update.computer import Computer
from cabinet.update.steps import Update

update = Update(status.PROGRAM, places.INSTALLED, signed.ENROLLED_KEYS, Computer())
{"begin": update.begin, "try": update.attempt, "finish": update.finish}[sys.argv[1]]()
