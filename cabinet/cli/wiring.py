"""`cabinet wiring`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cabinet.builder import pins, sheet
from cabinet.cli import options, report
from cabinet.errors import Refusal

COLUMNS = ("header_pin", "gpio", "wire", "through", "active", "setting", "caution")


def add_arguments(parser: ArgumentParser) -> None:
    report.add_format(parser)
    parser.add_argument(
        "--svg", type=Path, metavar="FILE", help="also draw the header, as an A4 sheet to print"
    )
    parser.add_argument(
        "--boot",
        action="store_true",
        help="print instead the config.txt lines that keep the outputs off while the Pi boots",
    )


def run(args: Namespace) -> int:
    config, source = options.settings(args), options.settings_path(args)
    if args.svg:
        try:
            args.svg.write_text(sheet.draw(config, source.name), encoding="utf-8")
        except OSError as error:
            raise Refusal(
                f"{args.svg} cannot be written: {error.strerror}. Name a file in a folder of your "
                "own, and run this without sudo."
            ) from None
        options.say(f"The header is drawn in {args.svg}")
    if args.boot:
        print(*pins.boot_lines(config), sep="\n")
        return 0
    rows = (
        (c.header_pin, c.wire.pin, c.name, c.circuit, c.wire.active, c.key, c.caution)
        for c in pins.connections(config)
    )
    report.print_rows(args.format, COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in rows))
    for key, port in pins.ports(config):
        options.say(f"Not on the header: {key} is {port}")
    options.say(f"This is the wiring of {source}")
    return 0
