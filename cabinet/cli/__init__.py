"""The `cabinet` command. Nothing is loaded until `main` can answer Ctrl-C."""

import sys


def main(argv: list[str] | None = None) -> int:
    try:
        from cabinet.cli.dispatch import dispatch

        return dispatch(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return 130
