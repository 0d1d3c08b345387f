from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill

from cabinet import places, progress
from cabinet.cli import game_options, options, output
from cabinet.errors import Refusal
from cabinet.games.video_poker.chart import Chart, chart_for, notes, page
from cabinet.games.video_poker.chart.exceptions import Exceptions, exceptions_to
from cabinet.games.video_poker.chart.words import runs
from cabinet.games.video_poker.variant import MAX_BET
from cabinet.model import Document
from cabinet.odds.cache import Cache
from cabinet.rules.cards import rank, suit
from cabinet.translation import tr

_WIDTH = 100
_LINE_COLUMNS = ("number", "wilds", "line", "example", "hold")
_EXCEPTION_COLUMNS = ("cards", "hold", "number", "better", "cost", "deals")
_FORMATS: output.Formats = {
    "line": tr,
    "hold": lambda cards: " ".join(cards) or tr("none"),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("named", nargs="?", metavar="VARIANT", help=tr("the same as --variant"))
    game_options.add_variant_and_pays(parser)
    purpose = tr("write the chart here, as a page of HTML to print")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help=purpose)
    purpose = tr("add the deals that the chart gets wrong; in CSV, give just those")
    parser.add_argument("--exceptions", action="store_true", help=purpose)
    output.add_format(parser)
    parser.set_defaults(game="video-poker", format=None)


def run(args: Namespace) -> None:
    if args.output and args.output.suffix.lower() == ".pdf":
        raise Refusal("The chart is HTML. End its name in .html, and print it from a browser.")
    if args.named != args.game:
        args.variant = args.variant or args.named
    config = options.settings(args)
    game, variant = game_options.chosen_game(args, config)
    game_options.say_table(game, variant)
    paytable = game.rules.paytable(variant)
    with Cache(places.cache()) as cache, progress.solving(paytable.name):
        chart = chart_for(variant, paytable.per_coin(MAX_BET), cache)
        groups = exceptions_to(chart) if args.exceptions or args.format == "json" else []
    if args.output:
        html = page.render(
            chart, config.machine.name, paytable.name, groups if args.exceptions else []
        )
        args.output.write_text(html, encoding="utf-8")
    if args.format == "json":
        output.print_json(_document(chart, groups))
    elif args.format == "csv" and args.exceptions:
        output.print_rows("csv", _EXCEPTION_COLUMNS, _exception_rows(groups))
    elif args.format == "csv":
        output.print_rows("csv", _LINE_COLUMNS, _line_rows(chart))
    elif args.format or not args.output:
        _print_text(chart, groups)


def _document(chart: Chart, groups: Sequence[Exceptions]) -> Document:
    return {
        "variant": chart.variant.name,
        "pays": chart.pays,
        "lines": list(_line_rows(chart)),
        "return": chart.own_return,
        "perfect_return": chart.perfect_return,
        "exceptions": list(_exception_rows(groups)),
    }


def _print_text(chart: Chart, groups: Sequence[Exceptions]) -> None:
    columns = [name for name in _LINE_COLUMNS if name != "wilds" or chart.variant.wild_rank]
    print(notes.instruction(chart.variant), end="\n\n")
    output.print_rows("table", columns, _line_rows(chart), _FORMATS)
    print()
    for term, meaning in notes.terms(chart.variant):
        print(fill(f"{term}: {meaning}", _WIDTH, subsequent_indent="  "))
    print(f"\n{notes.cost(chart)}")
    if groups:
        print(f"\n{fill(notes.about_exceptions(), _WIDTH)}")
    for group in groups:
        print(f"\n{notes.exceptions_title(group)}")
        deals = (([*map(_written, cards)], hold) for cards, hold in group.folded())
        rows = ((cards, _held(cards, hold)) for cards, hold in deals)
        output.print_tuples("table", ("cards", "hold"), rows, _FORMATS)


def _line_rows(chart: Chart) -> Iterator[Document]:
    for number, line in enumerate(chart.lines, 1):
        yield {
            "number": number,
            "wilds": line.wilds,
            "line": line.words,
            "example": line.example,
            "hold": _held(line.example, chart.play(line.example)[1]) if line.example else [],
        }


def _exception_rows(groups: Sequence[Exceptions]) -> Iterator[Document]:
    for group in groups:
        for each in group.misplays:
            yield {
                "cards": each.cards,
                "hold": _held(each.cards, each.hold),
                "number": group.line + 1,
                "better": None if group.better is None else group.better + 1,
                "cost": each.cost,
                "deals": each.deals,
            }


def _written(choices: Sequence[str]) -> str:
    if len(choices) == 1:
        return choices[0]
    return f"[{runs([*map(rank, choices)])}]{suit(choices[0])}"


def _held(cards: Sequence[str], hold: int) -> list[str]:
    return [card for at, card in enumerate(cards) if hold >> at & 1]
