"""Printing rows as a table, JSON or CSV. JSON and CSV stream, so their size costs no memory."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import chain, repeat

import msgspec

from cabinet.cli.streams import say
from cabinet.model import Document
from cabinet.name_characters import letters_wide
from cabinet.operator import report_csv
from cabinet.operator.report_csv import plain
from cabinet.translation import tr

FORMS = ("table", "json", "csv")
Formats = Mapping[str, Callable[..., str]]  # How a table shows the values of each column.

_encode = msgspec.json.Encoder(enc_hook=str).encode  # The hook gives a phrase's English.


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument("--format", type=str.lower, choices=FORMS, default="table")


def add_bom(parser: ArgumentParser) -> None:
    purpose = tr("mark a CSV as UTF-8, which Excel needs for signs like €")
    parser.add_argument("--bom", action="store_true", help=purpose)


def print_bom(args: Namespace) -> None:
    if args.bom and args.format == "csv":
        print("\ufeff", end="")


def print_json(value: object) -> None:
    print(_encode(value).decode(), flush=True)


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        say(tr("Note: {note}", note=note))


def print_tuples(
    form: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    formats: Formats | None = None,
) -> None:
    print_rows(form, columns, (dict(zip(columns, row, strict=True)) for row in rows), formats)


def print_rows(
    form: str,
    columns: Sequence[str],
    rows: Iterable[Document],
    formats: Formats | None = None,
    of_rows: Formats | None = None,
) -> None:
    """JSON has all of each row. `of_rows` are like `formats`, and are given the whole row."""
    if form == "json":
        _print_json_list(rows)
    elif form == "csv":
        report_csv.write(sys.stdout, columns, rows)
    else:
        _print_table(columns, list(rows), formats or {}, of_rows or {})


def _print_json_list(rows: Iterable[Document]) -> None:
    sys.stdout.write("[")
    for number, row in enumerate(rows):
        sys.stdout.write((",\n" if number else "\n") + _encode(row).decode())
    sys.stdout.write("\n]\n")


def _print_table(
    columns: Sequence[str], rows: Sequence[Document], formats: Formats, of_rows: Formats
) -> None:
    """Plain aligned text: it prints a long log in a moment, and survives a pipe to grep."""

    def cell(row: Document, name: str) -> str:
        value = row[name]
        if name in of_rows:
            return of_rows[name](row)
        if name in formats and value is not None:
            return formats[name](value)
        return tr(plain(value)) if isinstance(value, bool) else plain(value)

    cells = {name: [cell(row, name) for row in rows] for name in columns}
    numeric = [name for name in columns if any(type(row[name]) in (int, float) for row in rows)]
    print_columns(cells, numeric)


def print_columns(cells: Mapping[str, Sequence[str]], numeric: Container[str]) -> None:
    """A table, from the words of each column."""
    columns = []
    for name, words in cells.items():
        head, pad = name.replace("_", " "), str.rjust if name in numeric else str.ljust
        if head.isascii() and "".join(words).isascii():
            width = max(len(head), max(map(len, words), default=0))
            lengths: Iterable[int] = repeat(width)
        else:
            width = max(map(letters_wide, (head, *words)))
            lengths = [width - letters_wide(each) + len(each) for each in (head, "", *words)]
        columns.append(map(pad, chain((head, "-" * width), words), lengths))
    print("\n".join(map(str.rstrip, map("  ".join, zip(*columns, strict=True)))))
