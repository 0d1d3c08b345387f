"""Printing rows as a table, JSON or CSV. JSON and CSV stream, so their size costs no memory."""

import csv
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from cabinet.model import money

Row = Mapping[str, Any]
Formats = Mapping[str, Callable[[Any], str]]


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", type=str.lower, choices=("table", "json", "csv"), default="table"
    )


def print_json(value: object) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)


def print_rows(
    form: str,
    columns: Sequence[str],
    rows: Iterable[Row],
    formats: Formats | None = None,
    amounts: Collection[str] = (),
) -> None:
    """For the table alone, `formats` dress values, and `amounts` get their own row's currency."""
    if form == "json":
        _print_json_list(rows)
    elif form == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([_spreadsheet_cell(row[column]) for column in columns] for row in rows)
    else:
        _print_table(columns, list(rows), formats or {}, amounts)


def _print_json_list(rows: Iterable[Row]) -> None:
    encode, separator = msgspec.json.Encoder().encode, "\n"
    sys.stdout.write("[")
    for row in rows:
        sys.stdout.write(separator + encode(row).decode())
        separator = ",\n"
    sys.stdout.write("\n]\n")


def _plain(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _spreadsheet_cell(value: object) -> str:
    text = _plain(value)
    # A spreadsheet would run text that begins so as a formula.
    runs = not isinstance(value, int | float) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if runs else text


def _print_table(
    columns: Sequence[str], rows: Sequence[Row], formats: Formats, amounts: Collection[str]
) -> None:
    """Plain aligned text: it prints a long log in a moment, and survives a pipe to grep."""

    def cell(row: Row, name: str) -> str:
        if name in amounts:
            return money(row[name], row["currency"])
        return formats.get(name, _plain)(row[name])

    cells = [[cell(row, name) for name in columns] for row in rows]
    lines = [[name.replace("_", " ") for name in columns], *cells]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    numeric = [any(type(row[name]) in (int, float) for row in rows) for name in columns]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        padded = (
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(line, widths, numeric, strict=True)
        )
        print("  ".join(padded).rstrip())
