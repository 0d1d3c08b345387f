"""`cabinet meters`"""

from argparse import Namespace
from functools import partial

from cabinet.cli import dates, options, report
from cabinet.journal import days
from cabinet.journal.reader import reading
from cabinet.machine.books import COUNTERS, GAME_METERS, Totals
from cabinet.machine.state import State
from cabinet.model import money
from cabinet.operator import reports

add_arguments = dates.add_arguments


def run(args: Namespace) -> int:
    span = dates.span(args)
    with reading(options.report_folder(args)) as reader:
        within = None if span == days.ALWAYS else days.totals(reader.db, span)
        print_meters(reader.state(), args.format, within)
    return 0


def print_meters(state: State, form: str, within: Totals | None = None) -> None:
    meters = reports.meters(state, within)
    if form == "json":
        report.print_json(meters)
        return
    whole = {name: value for name, value in meters.items() if isinstance(value, int)}
    scopes = {"lifetime": whole, "period": meters["period"]} if within is None else {"total": whole}
    games = meters["games"] | {f"variant {name}": each for name, each in meters["variants"].items()}
    if within is None and meters["free_play"]["games_played"]:
        games["free play"] = meters["free_play"]
    if form == "csv":
        every = (scopes | games).items()
        rows = ({"scope": s, "meter": m, "value": v} for s, each in every for m, v in each.items())
        report.print_rows(form, ("scope", "meter", "value"), rows)
        return
    formats: report.Formats = {
        name: "{:,}".format if name in COUNTERS else partial(money, currency=state.currency)
        for name in whole
    }
    shown = [
        {"meter": name.replace("_", " ")}
        | {
            s: f"{formats[name](each[name]):>14}" if name in each else ""
            for s, each in scopes.items()
        }
        for name in whole
    ]
    report.print_rows(form, ("meter", *scopes), shown)
    if games:
        print()
        per_game = ({"game": name, **figures} for name, figures in games.items())
        report.print_rows(form, ("game", *GAME_METERS), per_game, formats)
