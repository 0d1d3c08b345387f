"""Rows as CSV that is safe to open in a spreadsheet. It streams, so its size costs no memory."""

import csv
from collections.abc import Iterable, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, TextIO

from cabinet.model import Document
from cabinet.translation import phrase

_BATCH_ROWS = 500
_FORMULA_SIGNS = frozenset("=+-@")  # A spreadsheet would run text that begins with one.
_first_letter = itemgetter(slice(1))


def write(file: TextIO, columns: Sequence[str], rows: Iterable[Document]) -> None:
    csv.writer(file, lineterminator="\n").writerow(columns)
    write_rows(file, columns, rows)


def write_rows(file: TextIO, columns: Sequence[str], rows: Iterable[Document]) -> None:
    """A column at a time, since most columns need nothing done to any cell."""
    writer, rest = csv.writer(file, lineterminator="\n"), iter(rows)
    while batch := list(islice(rest, _BATCH_ROWS)):
        cells = (_cells(list(map(itemgetter(column), batch))) for column in columns)
        writer.writerows(zip(*cells, strict=True))


def plain(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    if isinstance(value, bool):
        return phrase("yes") if value else phrase("no")
    return "" if value is None else str(value)


def _cells(values: list[Any]) -> Iterable[object]:
    kinds = set(map(type, values))
    if kinds <= {int, float, type(None)}:
        return values
    if kinds == {bool}:
        return map({each: plain(each) for each in (False, True)}.get, values)
    if kinds == {str} and _FORMULA_SIGNS.isdisjoint(map(_first_letter, map(str.lstrip, values))):
        return values
    return map(_cell, values)


def _cell(value: object) -> object:
    if type(value) in (int, float):
        return value
    text = plain(value)
    return f"'{text}" if _first_letter(text.lstrip()) in _FORMULA_SIGNS else text
