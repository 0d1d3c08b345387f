from argparse import Namespace
from collections.abc import Mapping

from msgspec.structs import asdict

from cabinet.cli import dates, output, printing, source
from cabinet.journal import days, identity
from cabinet.journal.identity import Identity
from cabinet.machine.books import GAME_METERS, Totals
from cabinet.machine.state import State
from cabinet.model import Document
from cabinet.name_characters import letters_wide
from cabinet.operator import gap_notes, metered_returns, report_tables, reports
from cabinet.translation import tr

add_arguments = dates.add_arguments
_SIMULATOR = Identity(identity.new_serial("sim"))


def run(args: Namespace) -> None:
    span = dates.span(args)
    with source.opened(args) as (reader, whose, _):
        if span == days.ALWAYS:
            within, notes = None, gap_notes.for_meters(reader)
        else:
            within, notes = days.totals(reader.days(span)), gap_notes.for_days(reader, span)
        state = reader.state()
    print_meters(state, args.format, within, whose)
    output.print_notes([*notes, *metered_returns.warnings(state.books).values()])


def print_meters(
    state: State,
    form: str,
    within: Mapping[str, Totals] | None = None,
    whose: Identity = _SIMULATOR,
) -> None:
    meters = reports.meters(state, within)
    if form == "json":
        output.print_json(meters | asdict(whose))
    elif form == "csv":
        printing.print_signed(form, report_tables.meters(meters), whose)
    else:
        _print_tables(meters, state)
        for earlier in meters["earlier_currencies"]:
            print("", tr("Earlier, in {currency}:", currency=earlier["currency"]), "", sep="\n")
            _print_tables(earlier, state)
        print(whose.signature)


def _print_tables(meters: Document, state: State) -> None:
    scopes, money = report_tables.scopes(meters), state.notation.format(meters["currency"])
    whole = next(iter(scopes.values()))
    formats: output.Formats = {
        name: "{:,}".format if name in reports.COUNTS else money.written for name in whole
    }
    rows = []
    for name in whole:
        cells = (formats[name](each[name]) if name in each else "" for each in scopes.values())
        rows.append(
            (name.replace("_", " "), *(" " * (14 - letters_wide(cell)) + cell for cell in cells))
        )
    output.print_tuples("table", ("meter", *scopes), rows)
    if games := report_tables.games(meters):
        print()
        per_game = ({"game": name, **figures} for name, figures in games.items())
        output.print_rows("table", ("game", *GAME_METERS), per_game, formats)
    if prizes := [
        {"prize": name, **counts} for name, counts in report_tables.prizes(meters).items()
    ]:
        print()
        output.print_rows("table", tuple(prizes[0]), prizes)
