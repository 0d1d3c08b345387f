"""From the words of a command line to an exit status."""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from errno import ELOOP, ENAMETOOLONG
from importlib import import_module
from pathlib import Path

from cabinet.cli import streams
from cabinet.errors import Refusal


def dispatch(words: Sequence[str], commands: Mapping[str, str]) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # It would go to stdout, among the results.
    # The solvers' matrices are small, and threads on a busy machine make them several times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.prepare()
    try:
        with _interrupt_held():
            parser = _parser(words, commands)
        args = parser.parse_args(words)
        _check_paths(args)
        status: int = args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:  # Piped into `head`, say.
        return 1
    except Refusal as refusal:
        streams.say(str(refusal))
        return 1
    except OSError as error:
        what = error.filename or "The output"
        streams.say(f"{what}: {error.strerror}. Check the path, its disk and its owner.")
        return 1
    finally:
        streams.finish()
    return status


def _parser(words: Sequence[str], commands: Mapping[str, str]) -> ArgumentParser:
    parser = ArgumentParser(prog="cabinet", description="The TRACS arcade cabinet.")
    choices = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in commands.items():
        command = choices.add_parser(name, help=summary, description=f"{summary}.")
        # Only the chosen module is imported, so that no command pays for another's libraries.
        if words and words[0] == name:
            module = import_module(f"cabinet.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.add_argument("--config", type=Path, metavar="FILE", help="the settings to use")
            command.add_argument("--data", type=Path, metavar="DIR", help="the data folder")
            command.set_defaults(run=module.run)
    return parser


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
                    f"{path} leads into a loop of symbolic links. Point the link at a real place."
                ) from None
            if error.errno == ENAMETOOLONG:
                raise Refusal(f"{str(path)[:60]}... is too long a name. Shorten it.") from None
