"""The `cabinet` command. Each subcommand is a module with `add_arguments` and `run`.

Nothing is loaded until `main` can answer Ctrl-C.
"""

import sys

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


def main(argv: list[str] | None = None) -> int:
    try:
        from cabinet.cli.dispatch import dispatch

        return dispatch(sys.argv[1:] if argv is None else argv, COMMANDS)
    except KeyboardInterrupt:
        return 130
