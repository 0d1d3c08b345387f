"""`cabinet meters`"""

from argparse import Namespace
from functools import partial

from cabinet.cli import options, report
from cabinet.journal.reader import reading
from cabinet.machine.books import COUNTERS, GAME_METERS, METERS
from cabinet.machine.state import State
from cabinet.model import money
from cabinet.operator import reports

add_arguments = report.add_format


def run(args: Namespace) -> int:
    with reading(options.report_folder(args)) as reader:
        print_meters(reader.state(), args.format)
    return 0


def print_meters(state: State, form: str) -> None:
    meters = reports.meters(state)
    if form == "json":
        report.print_json(meters)
        return
    lifetime = {name: meters[name] for name in ("credit", *METERS)}
    games = meters["games"] | {f"variant {name}": each for name, each in meters["variants"].items()}
    if meters["free_play"]["games_played"]:
        games["free play"] = meters["free_play"]
    if form == "csv":
        scopes = {"lifetime": lifetime, **games}.items()
        rows = ({"scope": s, "meter": m, "value": v} for s, each in scopes for m, v in each.items())
        report.print_rows(form, ("scope", "meter", "value"), rows)
        return
    formats: report.Formats = {
        name: "{:,}".format if name in COUNTERS else partial(money, currency=state.currency)
        for name in lifetime
    }
    shown = [
        {"meter": name.replace("_", " "), "lifetime": f"{formats[name](value):>14}"}
        for name, value in lifetime.items()
    ]
    report.print_rows(form, ("meter", "lifetime"), shown)
    if games:
        print()
        per_game = ({"game": name, **figures} for name, figures in games.items())
        report.print_rows(form, ("game", *GAME_METERS), per_game, formats)
