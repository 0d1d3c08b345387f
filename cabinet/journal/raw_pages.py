"""Rows read straight from an SQLite file's pages, for when SQLite will not read it.

SQLite gives up on a whole table at one bad page, and on a whole log at one bad frame. Here each
page is read alone. Nothing that is found is believed until it passes its own checksum.
The layout is SQLite's documented file format.
"""

import heapq
import os
import struct
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from cabinet import progress
from cabinet.journal.schema import PAGE_BYTES
from cabinet.journal.wal import FRAME_BYTES, FRAME_HEADER_BYTES, HEADER_BYTES, salt_of
from cabinet.translation import phrase

Values = tuple[int | str | bytes | None, ...]

_INDEX_PAGES = (2, 10)
_PAGE_HEADER = 8
_MOST_LOCAL, _LEAST_LOCAL = PAGE_BYTES - 35, (PAGE_BYTES - 12) * 32 // 255 - 23
_MOST_PAYLOAD = 1 << 20
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_CONTINUING = bytes(range(0x80, 0x100))


class _Place(NamedTuple):
    file: int
    offset: int


class _Cell(NamedTuple):
    rowid: int
    columns: int
    start: int
    size: int


class RawPages:
    def __init__(self, database: Path, wal: Path) -> None:
        self._files = ExitStack()
        self._places: list[_Place] = []  # Every version of every page, oldest first.
        self._newest: dict[int, _Place] = {}
        for path, pages in ((database, _database_pages), (wal, _log_pages)):
            if path.is_file():
                file = self._files.enter_context(path.open("rb")).fileno()
                for number, offset in pages(file):
                    self._newest[number] = _Place(file, offset)
                    self._places.append(self._newest[number])
        self.widths: Counter[int] = Counter()  # How many rows have each number of columns.
        self._firsts: dict[int, list[tuple[int, int]]] = {}
        places = progress.counted(phrase("Searching the pages"), self._places, len(self._places))
        for order, place in enumerate(places):
            self._index(order, list(_cells(_read(place))))

    def rows(self, columns: int) -> Iterator[tuple[int, list[Values]]]:
        """Each rowid in order, with every copy of its row that is so wide, oldest first."""
        for rowid, copies in groupby(self._in_order(columns), itemgetter(0)):
            yield rowid, [values for _, _, _, values in copies]

    def close(self) -> None:
        self._files.close()

    def _index(self, order: int, cells: list[_Cell]) -> None:
        self.widths.update(cell.columns for cell in cells)
        for columns in {cell.columns for cell in cells}:
            first = min(cell.rowid for cell in cells if cell.columns == columns)
            self._firsts.setdefault(columns, []).append((first, order))

    def _in_order(self, columns: int) -> Iterator[tuple[int, int, int, Values]]:
        waiting: list[tuple[int, int, int, Values]] = []
        for first, order in sorted(self._firsts.get(columns, ())):
            while waiting and waiting[0][0] < first:
                yield heapq.heappop(waiting)
            page = _read(self._places[order])
            for at, cell in enumerate(_cells(page)):
                if cell.columns == columns:
                    with suppress(IndexError, KeyError, UnicodeDecodeError):
                        # The first column is the rowid, and is stored as null.
                        values = (cell.rowid, *_values(self._payload(page, cell))[1:])
                        if len(values) == columns:
                            heapq.heappush(waiting, (cell.rowid, order, at, values))
        while waiting:
            yield heapq.heappop(waiting)

    def _payload(self, page: bytes, cell: _Cell) -> bytes:
        if cell.size <= _MOST_LOCAL:
            return page[cell.start : cell.start + cell.size]
        local = _LEAST_LOCAL + (cell.size - _LEAST_LOCAL) % (PAGE_BYTES - 4)
        end = cell.start + (local if local <= _MOST_LOCAL else _LEAST_LOCAL)
        payload, following = page[cell.start : end], page[end : end + 4]
        while len(payload) < cell.size:
            overflow = _read(self._newest[int.from_bytes(following)])
            payload, following = payload + overflow[4:], overflow[:4]
        return payload[: cell.size]


def _database_pages(file: int) -> Iterator[tuple[int, int]]:
    return enumerate(range(0, os.fstat(file).st_size, PAGE_BYTES), 1)


def _log_pages(file: int) -> Iterator[tuple[int, int]]:
    """Those of the log's present run, which share a salt, up to its last commit."""
    offsets = range(HEADER_BYTES, os.fstat(file).st_size, FRAME_BYTES)
    headers = [_read(_Place(file, offset))[:FRAME_HEADER_BYTES] for offset in offsets]
    salt = salt_of(_read(_Place(file, 0)), headers)
    uncommitted = []
    for offset, header in zip(offsets, headers, strict=True):
        if header[8:16] == salt:
            uncommitted.append((int.from_bytes(header[:4]), offset + FRAME_HEADER_BYTES))
            if any(header[4:8]):
                yield from uncommitted
                uncommitted.clear()


def _read(place: _Place) -> bytes:
    try:
        return os.pread(place.file, PAGE_BYTES, place.offset).ljust(PAGE_BYTES, b"\0")
    except OSError:  # A bad sector.
        return bytes(PAGE_BYTES)


def _cells(page: bytes) -> Iterator[_Cell]:
    """The page's own type and count of cells may be what is damaged, so they are only hints."""
    if page[0] in _INDEX_PAGES:
        return
    count = int.from_bytes(page[3:5])
    for number, (at,) in enumerate(struct.iter_unpack(">H", page[_PAGE_HEADER:])):
        if not _PAGE_HEADER + 2 * number < at < PAGE_BYTES:
            if number >= count:
                return
            continue
        with suppress(IndexError):
            size, at = _varint(page, at)
            rowid, at = _varint(page, at)
            if size <= _MOST_PAYLOAD:
                types = page[at + 1 : at + page[at]]
                yield _Cell(rowid, len(types.translate(None, _CONTINUING)), at, size)


def _values(payload: bytes) -> Values:
    body, at = _varint(payload, 0)
    header_end = body
    values: list[int | str | bytes | None] = []
    while at < header_end:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES[kind]
        raw, body = payload[body : body + size], body + size
        if kind < 12:
            values.append(int.from_bytes(raw, signed=True))
        else:
            values.append(raw.decode() if kind % 2 else raw)
    return tuple(values)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where it ends. Nothing here is large enough to need the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise IndexError(at)
