"""The `cabinet` command. Each subcommand is a module with `add_arguments` and `run`."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from cabinet.errors import Refusal

# Only the chosen module is imported, so that no command pays for another's libraries.
COMMANDS = {
    "run": "Run the cabinet",
    "play": "Play a script on simulated hardware, with no display",
    "check": "Validate the configuration and print the largest possible win",
    "odds": "Print the exact return of each bet under best play",
    "hint": "Print the best video poker hold",
    "simulate": "Play many games by the real rules, and compare the result with theory",
    "par-sheet": "Print a page of pays, frequencies and volatility for every game",
    "rng-test": "Test deals, wheels, bonus draws and double-ups for bias",
    "meters": "Print the lifetime and per-game meters",
    "history": "Print finished games, with every card and choice",
    "bonuses": "Print the bonus log",
    "events": "Print the event log",
    "audit": "Rebuild every meter from the journal and compare",
    "days": "Print each day's meters and takings",
    "periods": "Print the meters of each closed period",
    "metrics": "Write the meters, tilts and device health for Prometheus's node exporter",
    "backup": "Copy the journal and the settings to one file, even during play",
    "restore": "Verify a backup and put it in place, keeping what it replaces",
    "reset-pin": "Remove the PIN of the operator's menu",
    "recover": "Archive a damaged journal and carry its balances into a new one",
    "doctor": "Check a real cabinet's display, pins, ports, sound, storage and power",
    "wiring": "Print the pin table, and draw the 40-pin header",
    "outputs-off": "Drive every output to its safe level, as the service does after any stop",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # It would go to stdout, among the results.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal may have no sign for the currency.
    parser = ArgumentParser(prog="cabinet", description="The TRACS arcade cabinet.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
        if words and words[0] == name:
            module = import_module(f"{__name__}.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.add_argument("--config", type=Path, metavar="FILE", help="the settings to use")
            command.add_argument("--data", type=Path, metavar="DIR", help="the data folder")
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # Piped into `head`, say.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except OSError as error:
        what = error.filename or "The output"
        print(f"{what}: {error.strerror}. Check the path, its disk and its owner.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status
