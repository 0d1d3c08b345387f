import os
from argparse import ArgumentParser, Namespace

from cabinet.building import pins
from cabinet.cli import options
from cabinet.cli.streams import say
from cabinet.hardware import pi
from cabinet.translation import tr


def add_arguments(parser: ArgumentParser) -> None:
    parser.set_defaults(backend="pi")


def run(args: Namespace) -> None:
    after_service = "SERVICE_RESULT" in os.environ
    with pi.scratch_folder() as scratch:
        wires = pi.noted_outputs(scratch) if after_service else pins.outputs(options.settings(args))
        if wires:
            pi.drive_off(scratch, wires)
    say(tr("{count} outputs have been driven off.", count=len(wires)))
