"""`cabinet outputs-off`"""

import os
from argparse import ArgumentParser, Namespace

from cabinet.builder import pins
from cabinet.cli import options
from cabinet.hardware import pi


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(backend="pi")


def run(args: Namespace) -> int:
    after_service = "SERVICE_RESULT" in os.environ
    with pi.scratch_folder() as scratch:
        wires = pi.noted_outputs(scratch) if after_service else pins.outputs(options.settings(args))
        if wires:
            pi.drive_off(scratch, wires)
    options.say(f"{len(wires)} outputs have been driven off.")
    return 0
