"""Rows as CSV that is safe to open in a spreadsheet. It streams, so its size costs no memory."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from cabinet.model import Document
from cabinet.translation import phrase


def write(file: TextIO, columns: Sequence[str], rows: Iterable[Document]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)


def plain(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    if isinstance(value, bool):
        return phrase("yes") if value else phrase("no")
    return "" if value is None else str(value)


def _cell(value: object) -> object:
    if type(value) in (int, float):
        return value
    text = value if type(value) is str else plain(value)
    # A spreadsheet would run text that begins like this as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
