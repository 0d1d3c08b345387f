"""From the words of a command line to an exit status.

A command is the module of its name. It has `run`, which fails by raising a Refusal, and
`add_arguments` if it has any of its own.
"""

import gc
import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from errno import ELOOP, ENAMETOOLONG
from importlib import import_module
from pathlib import Path

from cabinet import __version__
from cabinet.cli import progress_bar, streams
from cabinet.errors import Refusal
from cabinet.translation import phrase, tr

COMMANDS = {
    "run": phrase("Run the cabinet"),
    "play": phrase("Play a script on simulated hardware, with no display"),
    "check": phrase("Validate the configuration and print the largest possible win"),
    "new-words": phrase("Start a catalogue of your own words, or of another language"),
    "new-theme": phrase("Start a theme of your own, in a new folder"),
    "odds": phrase("Print the exact return of each bet under best play"),
    "fit": phrase("Print round pays that give a chosen return, as settings or a reel file"),
    "hint": phrase("Print the best video poker hold"),
    "strategy": phrase("Print a video poker strategy chart, with its exact cost"),
    "simulate": phrase("Play many games by the real rules, and compare the result with theory"),
    "par-sheet": phrase("Print a page of pays, frequencies and volatility for every game"),
    "strips": phrase("Draw a reel slot's strips at true size, to print for real reels"),
    "rng-test": phrase("Test deals, wheels, bonus draws and double-ups for bias"),
    "meters": phrase("Print the lifetime and per-game meters"),
    "timeline": phrase("Print coins, games, payouts and faults in one list, with the credit"),
    "history": phrase("Print finished games, with every card and choice"),
    "mistakes": phrase("Print the video poker holds that were not the best, and their cost"),
    "bonuses": phrase("Print the bonus log"),
    "events": phrase("Print the event log"),
    "audit": phrase("Rebuild every meter from the journal and compare"),
    "days": phrase("Print each day's meters and takings"),
    "periods": phrase("Print the meters of each closed period"),
    "statement": phrase("Print a closed period for the venue, with its count and its share"),
    "route": phrase("Add up the backups of several cabinets"),
    "metrics": phrase("Write the meters, tilts and device health for Prometheus's node exporter"),
    "backup": phrase("Copy the journal and the settings to one file, even during play"),
    "restore": phrase("Verify a backup and put it in place, keeping what it replaces"),
    "reset-pin": phrase("Remove the PIN of the operator's menu"),
    "recover": phrase("Archive a damaged journal and carry its balances into a new one"),
    "doctor": phrase("Check a real cabinet's display, pins, ports, sound, storage and power"),
    "wiring": phrase("Print the pin table, and draw the 40-pin header"),
    "outputs-off": phrase(
        "Drive every output to its safe level, as the service does after any stop"
    ),
}
_LOGS = ("timeline", "history", "bonuses", "events", "periods")  # These share the module `logs`.


def dispatch(words: Sequence[str]) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # It would go to stdout, among the results.
    # The solvers' matrices are small, and threads on a busy machine make them several times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(500_000)  # Loading makes little garbage, and searching for it is slow.
    streams.prepare()
    try:
        with _interrupt_held():
            parser = _parser(words)
        args = parser.parse_args(words)
        _check_paths(args)
        with progress_bar.shown():
            args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # Piped into `head`, say.
        return 1
    except Refusal as refusal:
        streams.say(str(refusal))
        return 1
    except OSError as error:
        message = phrase("{file}: {cause}. Check the path, its disk and its owner.")
        streams.say(tr(message, file=error.filename or tr("The output"), cause=error.strerror))
        return 1
    finally:
        streams.finish()
    return 0


def _parser(words: Sequence[str]) -> ArgumentParser:
    parser = ArgumentParser(prog="cabinet", description=tr("The TRACS arcade cabinet."))
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = choices.add_parser(name, help=tr(summary), description=f"{tr(summary)}.")
        # Only the chosen module is imported, so that no command pays for another's libraries.
        if words and words[0] == name:
            _load(command, "logs" if name in _LOGS else name.replace("-", "_"))
    return parser


def _load(parser: ArgumentParser, module_name: str) -> None:
    module = import_module(f"cabinet.cli.{module_name}")
    if hasattr(module, "add_arguments"):
        module.add_arguments(parser)
    parser.add_argument("--config", type=Path, metavar="FILE", help=tr("the settings to use"))
    data = tr("the data folder; a report also takes a backup")
    parser.add_argument("--data", type=Path, metavar="DIR", help=data)
    parser.set_defaults(run=module.run)


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """A library that is interrupted while it loads may raise some other error, or none."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _check_paths(args: Namespace) -> None:
    """Refuse a path that can lead nowhere. Whether it must exist is for its command to say."""
    for path in (each for each in vars(args).values() if isinstance(each, Path)):
        try:
            Path(os.path.realpath(path)).stat()
        except OSError as error:
            if error.errno == ELOOP:
                raise Refusal(
                    "{path} leads into a loop of symbolic links. Point the link at a real place.",
                    path=path,
                ) from None
            if error.errno == ENAMETOOLONG:
                raise Refusal(
                    "{start}... is too long a name. Shorten it.", start=str(path)[:60]
                ) from None
